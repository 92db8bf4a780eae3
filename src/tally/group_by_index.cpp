#include "commeval/tally/group_by_index.hpp"

#include <atomic>
#include <functional>
#include <numeric>

namespace commeval::tally {
namespace {

/// Removes the repeats from lists that are sorted.
void drop_repeats(Buckets<Index>& lists) {
  Index* kept = lists.values.data();
  const Index* begin = kept;
  for (size_t list = 0; list < lists.size(); ++list) {
    const Index* end = lists.values.data() + lists.offsets[list + 1];
    for (const Index* value = begin; value != end; ++value) {
      if (value == begin || *value != kept[-1]) *kept++ = *value;
    }
    begin = end;
    lists.offsets[list + 1] = static_cast<u64>(kept - lists.values.data());
  }
  lists.values.resize(lists.offsets.back());
}

}  // namespace

Buckets<Index> split_coarse_buckets(const Buckets<Entry>& coarse, size_t indices, int shift) {
  Buckets<Index> lists;
  lists.values.resize(coarse.values.size());
  lists.offsets.resize(indices + 1);
  std::atomic<bool> has_repeats = false;
  parallel_for(coarse.size(), [&](size_t bucket) {
    // Each list's cursor lies where its end belongs, and arrives there as the list fills.
    u64* cursors = lists.offsets.data() + 1;
    const size_t first = bucket << shift;
    const size_t last = std::min((bucket + 1) << shift, indices);
    std::fill(cursors + first, cursors + last, 0);
    Buffer<Index> lowest_next(last - first, 0);
    bool ascending = true;
    for (const Entry& entry : coarse[bucket]) {
      ++cursors[entry.index];
      ascending &= std::exchange(lowest_next[entry.index - first], entry.value + 1) <= entry.value;
    }
    std::exclusive_scan(cursors + first, cursors + last, cursors + first, coarse.offsets[bucket]);
    Index* values = lists.values.data();
    for (const Entry& entry : coarse[bucket]) values[cursors[entry.index]++] = entry.value;

    if (ascending) return;
    Index* begin = values + coarse.offsets[bucket];
    for (size_t index = first; index < last; ++index) {
      Index* end = values + cursors[index];
      if (std::adjacent_find(begin, end, std::greater_equal()) != end) {
        std::sort(begin, end);
        if (std::adjacent_find(begin, end) != end) has_repeats = true;
      }
      begin = end;
    }
  });
  if (has_repeats) drop_repeats(lists);
  return lists;
}

}  // namespace commeval::tally
