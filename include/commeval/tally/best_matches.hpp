#pragma once

#include "commeval/model/labels.hpp"
#include "commeval/model/summary.hpp"

namespace commeval::tally {

/// A candidate community's match, packed so that the larger value is the better match: more overlap, then lower y.
struct Match {
  [[nodiscard]] static constexpr u64 pack(u32 overlap, Index y) { return u64{overlap} << 32 | ~y; }
  [[nodiscard]] static constexpr u32 overlap(u64 match) { return static_cast<u32>(match >> 32); }
  [[nodiscard]] static constexpr Index truth(u64 match) { return ~static_cast<Index>(match); }
};

struct BestMatches {
  Buffer<u64> matches;      ///< By x; 0 for none.
  SizeCounts cells;         ///< The sizes of all overlaps, if asked for.
  u64 largest_in_rows = 0;  ///< The sum of each y's largest overlap, or of 1 if it has none; with `cells`.
};

/// Matches each candidate community x with one of a rank's truth communities y, which are numbered from `first_y`.
/// `members` lists each y's nodes as slots of `labels`. One pass over them, with no hashing or sorting.
[[nodiscard]] BestMatches best_matches(const Buckets<Index>& members, Index first_y, const Labels& labels,
                                       size_t communities, bool count_cells);

}  // namespace commeval::tally
