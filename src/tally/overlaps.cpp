#include "commeval/tally/overlaps.hpp"

#include "tally/member_walk.hpp"

namespace commeval::tally {

// The slot after the last community takes the nodes that a partition leaves out. It is never 0, so it is never met.
OverlapTable::Counter::Counter(const OverlapTable& table)
    : table_(table), overlaps_(table.communities_ + 1, 0), met_(table.communities_ + 1) {}

OverlapTable::Row OverlapTable::Counter::count(size_t y) {
  u32* overlaps = overlaps_.data();
  Index* met = met_.data();
  for (const Index x : std::span(met, met_count_)) overlaps[x] = 0;
  overlaps_.back() = 1;
  size_t found = 0;
  const auto add = [&](Index x) {
    met[found] = x;
    found += static_cast<size_t>(overlaps[x]++ == 0);
  };
  const Range row{table_.members_.offsets[y], table_.members_.offsets[y + 1]};
  const MembersAhead members{table_.members_.values.span()};
  const Labels& labels = table_.labels_;
  if (labels.is_cover()) {
    CoverWalk{members, labels.ids.span(), labels.offsets.data()}(row, overlaps, add);
  } else {
    PartitionWalk<Index>{members, labels.ids.data(), static_cast<Index>(table_.communities_)}(row, overlaps, add);
  }
  met_count_ = found;
  return {y, static_cast<u32>(row.size()), {met, found}, overlaps};
}

}  // namespace commeval::tally
