#include "commeval/tally/best_matches.hpp"

#include <mutex>

#include "commeval/core/accumulate.hpp"
#include "tally/member_walk.hpp"
#include "tally/narrow_labels.hpp"

namespace commeval::tally {
namespace {

struct MatchSlot {
  /// The start of the last y that met x, in members, plus their overlap so far. Older values are below the start of the
  /// present y, so nothing needs clearing between one y and the next.
  u64 counter = 0;
  u64 match = 0;
};

struct Cells {
  Buffer<u64> reaching;  ///< By size: the overlaps that have at least that many nodes.
  u64 largest = 0;
};

template <bool kCells, typename Walk>
void match_rows(const Buckets<Index>& members, Range rows, Index first_y, Walk walk, size_t communities,
                MatchSlot* slots, Cells& cells) {
  u64* reaching = cells.reaching.data();
  for (size_t row = rows.begin; row < rows.end; ++row) {
    const Range range{members.offsets[row], members.offsets[row + 1]};
    const auto y = static_cast<Index>(first_y + row);
    u64 largest = 1;
    walk(range, slots, [&](Index x) {
      MatchSlot& slot = slots[x];
      slot.counter = std::max<u64>(slot.counter, range.begin) + 1;
      const u64 overlap = slot.counter - range.begin;
      slot.match = std::max(slot.match, Match::pack(static_cast<u32>(overlap), y));
      if constexpr (kCells) {
        const u64 size = overlap * u64{x != communities};
        ++reaching[size];
        largest = std::max(largest, size);
      }
    });
    cells.largest += largest;
  }
}

template <typename Walk>
BestMatches match_all(const Buckets<Index>& members, Index first_y, Walk walk, size_t communities, bool count_cells) {
  const auto kernel = count_cells ? match_rows<true, Walk> : match_rows<false, Walk>;
  BestMatches best;
  SizeCounter sizes;
  std::mutex mutex;
  const auto match = [&](Range share, MatchSlot* slots) {
    const Range rows = members.starting_in(share);
    size_t longest = 0;
    for (size_t row = rows.begin; count_cells && row < rows.end; ++row)
      longest = std::max(longest, members[row].size());
    Cells cells{.reaching = Buffer<u64>(longest + 2, 0)};
    kernel(members, rows, first_y, walk, communities, slots, cells);
    const std::lock_guard lock(mutex);
    for (size_t size = 1; cells.reaching[size] != 0; ++size) {
      if (const u64 count = cells.reaching[size] - cells.reaching[size + 1]; count != 0) sizes.add(size, count);
    }
    best.largest_in_rows += cells.largest;
  };
  const auto better = [](const MatchSlot& a, const MatchSlot& b) { return MatchSlot{0, std::max(a.match, b.match)}; };
  const Buffer<MatchSlot> slots = accumulate<MatchSlot>(communities + 1, members.values.size(), match, better);
  best.matches = tabulate(communities, [&](size_t x) { return slots[x].match; });
  if (count_cells) best.cells = sizes.counts();
  return best;
}

}  // namespace

BestMatches best_matches(const Buckets<Index>& members, Index first_y, const Labels& labels, size_t communities,
                         bool count_cells) {
  const auto match = [&](auto walk) { return match_all(members, first_y, walk, communities, count_cells); };
  const MembersAhead ahead{members.values.span()};
  if (labels.is_cover()) return match(CoverWalk{ahead, labels.ids.span(), labels.offsets.data()});
  return with_narrow_labels(labels.ids.span(), communities, [&]<typename Label>(std::span<const Label> ids) {
    return match(PartitionWalk<Label>{ahead, ids.data(), static_cast<Index>(communities)});
  });
}

}  // namespace commeval::tally
