#pragma once

#include "commeval/core/accumulate.hpp"
#include "commeval/model/labels.hpp"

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
      const Range rows = members_.starting_in(members);
      for (size_t y = rows.begin; y < rows.end; ++y) visit(counter.count(y));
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

  const Buckets<Index>& members_;
  const Labels& labels_;
  size_t communities_;
};

}  // namespace commeval::tally
