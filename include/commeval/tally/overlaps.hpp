#pragma once

#include "commeval/core/accumulate.hpp"
#include "commeval/model/labels.hpp"
#include "commeval/model/summary.hpp"

namespace commeval::tally {

/// The sparse table of overlaps between a rank's truth communities y and all candidate communities x. It is never
/// stored: a row is counted in one slot for each x, with no hashing or sorting, visited, and cleared.
class OverlapTable {
 public:
  /// `members` lists each y's nodes as slots of `labels`.
  OverlapTable(const Buckets<Index>& members, const Labels& labels, size_t communities)
      : members_(members), labels_(labels), communities_(communities) {}

  [[nodiscard]] size_t rows() const { return members_.size(); }

  struct Row {
    size_t y;  ///< Among this rank's.
    u32 size;
    std::span<const Index> met;  ///< The x that overlap y.
    const u32* overlaps;         ///< By x; 0 for all others.
  };

  /// One value for each x, as commeval::accumulate. Each thread calls `start(values)` once, and the function that this
  /// returns for each of its rows, in ascending order.
  template <typename T, typename Start, typename Merge>
  [[nodiscard]] Buffer<T> accumulate(const Start& start, const Merge& merge, const T& blank = {}) const {
    const auto walk = [&](Range members, T* values) {
      auto visit = start(values);
      Counter counter(*this);
      for (size_t y = first_row_from(members.begin), end = first_row_from(members.end); y < end; ++y) {
        visit(counter.count(y));
      }
    };
    return commeval::accumulate<T>(communities_, members_.values.size(), walk, merge, blank);
  }

 private:
  class Counter {
   public:
    explicit Counter(const OverlapTable& table);

    /// Valid until the next call.
    [[nodiscard]] Row count(size_t y);

   private:
    const OverlapTable& table_;
    Buffer<u32> overlaps_;
    Buffer<Index> met_;
    size_t met_count_ = 0;
  };

  [[nodiscard]] size_t first_row_from(size_t member) const;

  const Buckets<Index>& members_;
  const Labels& labels_;
  size_t communities_;
};

/// A candidate community's match, packed so that the larger value is the better match: more overlap, then lower y.
struct Match {
  [[nodiscard]] static constexpr u64 pack(u32 overlap, Index y) { return u64{overlap} << 32 | ~y; }
  [[nodiscard]] static constexpr u32 overlap(u64 match) { return static_cast<u32>(match >> 32); }
  [[nodiscard]] static constexpr Index truth(u64 match) { return ~static_cast<Index>(match); }
};

struct BestMatches {
  Buffer<u64> matches;      ///< By x; 0 for none.
  SizeCounts cells;         ///< If asked for.
  u64 largest_in_rows = 0;  ///< The sum of each row's largest overlap, if cells were asked for.
};

/// `first_y` is the number of this rank's first truth community.
[[nodiscard]] BestMatches best_matches(const OverlapTable& table, Index first_y, bool count_cells);

}  // namespace commeval::tally
