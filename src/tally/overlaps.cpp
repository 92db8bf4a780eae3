#include "commeval/tally/overlaps.hpp"

#include <list>
#include <mutex>

namespace commeval::tally {

// The slot after the last community takes the nodes that a partition leaves out, which saves a branch.
OverlapTable::Counter::Counter(const OverlapTable& table)
    : table_(table), overlaps_(table.communities_ + 1, 0), met_(table.communities_ + 1) {}

OverlapTable::Row OverlapTable::Counter::count(size_t y) {
  u32* overlaps = overlaps_.data();
  Index* met = met_.data();
  for (size_t i = 0; i < met_count_; ++i) overlaps[met[i]] = 0;
  const auto nowhere = static_cast<Index>(table_.communities_);
  overlaps[nowhere] = 1;

  size_t found = 0;
  const auto add = [&](Index x) {
    met[found] = x;
    found += static_cast<size_t>(overlaps[x]++ == 0);
  };
  const std::span<const Index> members = table_.members_[y];
  const Index* last = table_.members_.values.end() - 1;
  const Index* ids = table_.labels_.ids.data();
  constexpr std::ptrdiff_t kAhead = 48;
  const auto ahead = [&](const Index& member, std::ptrdiff_t by) { return (&member)[std::min(by, last - &member)]; };
  if (table_.labels_.is_cover()) {
    const u64* offsets = table_.labels_.offsets.data();
    for (const Index& member : members) {
      __builtin_prefetch(offsets + ahead(member, kAhead));
      __builtin_prefetch(ids + offsets[ahead(member, kAhead / 2)]);
      for (u64 at = offsets[member], end = offsets[member + 1]; at < end; ++at) add(ids[at]);
    }
  } else {
    for (const Index& member : members) {
      __builtin_prefetch(ids + ahead(member, kAhead));
      add(std::min(ids[member], nowhere));
    }
  }
  met_count_ = found;
  return {y, static_cast<u32>(members.size()), {met, found}, overlaps};
}

size_t OverlapTable::first_row_from(size_t member) const {
  const Buffer<u64>& offsets = members_.offsets;
  return static_cast<size_t>(std::lower_bound(offsets.begin(), offsets.end(), member) - offsets.begin());
}

BestMatches best_matches(const OverlapTable& table, Index first_y, bool count_cells) {
  struct alignas(64) Cells {
    SizeCounter sizes;
    u64 largest = 0;
  };
  std::list<Cells> by_thread;
  std::mutex mutex;
  const auto start = [&](u64* matches) {
    const std::lock_guard lock(mutex);
    return [=, &cells = by_thread.emplace_back()](const OverlapTable::Row& row) {
      const auto y = static_cast<Index>(first_y + row.y);
      for (const Index x : row.met) matches[x] = std::max(matches[x], Match::pack(row.overlaps[x], y));
      if (!count_cells) return;
      u32 largest = 1;  // A member without a community is a singleton.
      for (const Index x : row.met) {
        cells.sizes.add(row.overlaps[x]);
        largest = std::max(largest, row.overlaps[x]);
      }
      cells.largest += largest;
    };
  };
  BestMatches best;
  best.matches = table.accumulate<u64>(start, kLarger);
  if (!count_cells) return best;
  SizeCounter sizes;
  for (const Cells& cells : by_thread) {
    sizes.add(cells.sizes.counts());
    best.largest_in_rows += cells.largest;
  }
  best.cells = sizes.counts();
  return best;
}

}  // namespace commeval::tally
