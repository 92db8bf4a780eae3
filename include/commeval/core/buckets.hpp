#pragma once

#include <vector>

#include "commeval/core/buffer.hpp"
#include "commeval/core/parallel.hpp"

namespace commeval {

/// Lists laid end to end: list b is values[offsets[b], offsets[b + 1]).
template <typename T>
struct Buckets {
  Buffer<T> values;
  Buffer<u64> offsets{0};

  [[nodiscard]] size_t size() const { return offsets.size() - 1; }
  [[nodiscard]] std::span<T> operator[](size_t b) {
    return {values.data() + offsets[b], values.data() + offsets[b + 1]};
  }
  [[nodiscard]] std::span<const T> operator[](size_t b) const {
    return {values.data() + offsets[b], values.data() + offsets[b + 1]};
  }

  /// The lists that start within a range of values.
  [[nodiscard]] Range starting_in(Range range) const {
    const auto first_from = [&](size_t value) {
      return static_cast<size_t>(std::lower_bound(offsets.begin(), offsets.end(), value) - offsets.begin());
    };
    return {first_from(range.begin), first_from(range.end)};
  }
  /// Ends the current list after the values appended so far.
  void close() { offsets.push_back(values.size()); }
};

/// A stable, parallel counting sort. `produce(part, emit)` calls `emit(bucket, value)` for each value of a part.
/// It runs twice for every part, to count and to place, and must emit the same both times.
template <typename T, typename Produce>
[[nodiscard]] Buckets<T> sort_into_buckets(size_t buckets, size_t parts, const Produce& produce) {
  const size_t threads = std::min(parts, thread_count());
  std::vector<Buffer<u64>> cursors(threads);
  const auto run = [&](size_t thread, const auto& emit) {
    const Range mine = slice(parts, threads, thread);
    for (size_t part = mine.begin; part < mine.end; ++part) produce(part, emit);
  };
  parallel_for(threads, [&](size_t thread) {
    cursors[thread] = Buffer<u64>(buckets, 0);
    run(thread, [counts = cursors[thread].data()](size_t bucket, const T&) { ++counts[bucket]; });
  });

  Buckets<T> sorted;
  sorted.offsets.resize(buckets + 1);
  u64 total = 0;
  for (size_t bucket = 0; bucket < buckets; ++bucket) {
    for (Buffer<u64>& cursor : cursors) total += std::exchange(cursor[bucket], total);
    sorted.offsets[bucket + 1] = total;
  }
  sorted.values.resize(total);
  parallel_for(threads, [&](size_t thread) {
    run(thread, [next = cursors[thread].data(), values = sorted.values.data()](size_t bucket, const T& value) {
      values[next[bucket]++] = value;
    });
  });
  return sorted;
}

}  // namespace commeval
