#pragma once

#include <bit>

#include "commeval/core/buckets.hpp"

namespace commeval::tally {

struct Entry {
  Index index = 0;
  Index value = 0;
};

/// The second half of group_by_index: `coarse[b]` holds the entries whose index >> shift is b.
[[nodiscard]] Buckets<Index> split_coarse_buckets(const Buckets<Entry>& coarse, size_t indices, int shift);

/// For each index below `indices`, the distinct values that were emitted for it, in ascending order.
/// `produce(part, emit)` calls `emit(index, value)`, and runs twice for each part. Two counting sorts, each with few
/// enough buckets for the cache, take the place of atomic updates at random addresses.
template <typename Produce>
[[nodiscard]] Buckets<Index> group_by_index(size_t indices, size_t parts, const Produce& produce) {
  const int shift = std::max(static_cast<int>(std::bit_width(indices)) - 10, 8);
  const Buckets<Entry> coarse = sort_into_buckets<Entry>((indices >> shift) + 1, parts, [&](size_t part, auto emit) {
    produce(part, [shift, emit](Index index, Index value) { emit(index >> shift, Entry{index, value}); });
  });
  return split_coarse_buckets(coarse, indices, shift);
}

}  // namespace commeval::tally
