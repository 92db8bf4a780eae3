#pragma once

#include <functional>
#include <vector>

#include "commeval/core/buffer.hpp"
#include "commeval/core/parallel.hpp"

namespace commeval {

/// The `+=` of `part(range)` over slices of [0, items), in parallel. The sum must not depend on the slicing.
template <typename T, typename Part>
[[nodiscard]] T parallel_sum(size_t items, const Part& part) {
  std::vector<T> sums(threads_for(items));
  parallel_for(sums.size(), [&](size_t thread) { sums[thread] = part(slice(items, sums.size(), thread)); });
  for (size_t thread = 1; thread < sums.size(); ++thread) sums[0] += sums[thread];
  return std::move(sums[0]);
}

/// How many threads may each keep `slots` values for `items` steps: few enough that the copies cost no more than the
/// steps.
[[nodiscard]] inline size_t threads_with_copies(size_t slots, size_t items) {
  return std::min(threads_for(items), std::max<size_t>(2, items / std::max<size_t>(slots, 1)));
}

/// Runs `add(range, slots)` on slices of [0, items), each thread on its own array of `slots` copies of `blank`, and
/// joins the arrays with `merge(a, b)`.
template <typename T, typename Add, typename Merge = std::plus<>>
[[nodiscard]] Buffer<T> accumulate(size_t slots, size_t items, const Add& add, const Merge& merge = {},
                                   const T& blank = {}) {
  std::vector<Buffer<T>> copies(threads_with_copies(slots, items));
  parallel_for(copies.size(), [&](size_t thread) {
    copies[thread] = Buffer<T>(slots, blank);
    add(slice(items, copies.size(), thread), copies[thread].data());
  });
  if (copies.size() > 1) {
    parallel_ranges(slots, [&](Range range) {
      T* total = copies[0].data();
      for (size_t thread = 1; thread < copies.size(); ++thread) {
        const T* part = copies[thread].data();
        for (size_t slot = range.begin; slot < range.end; ++slot) total[slot] = merge(total[slot], part[slot]);
      }
    });
  }
  return std::move(copies[0]);
}

/// The array of `value(i)` for i in [0, size), in parallel.
template <typename Value>
[[nodiscard]] auto tabulate(size_t size, const Value& value) {
  Buffer<std::decay_t<decltype(value(size))>> table(size);
  parallel_ranges(size, [&, values = table.data()](Range range) {
    for (size_t i = range.begin; i < range.end; ++i) values[i] = value(i);
  });
  return table;
}

inline constexpr auto kLarger = [](auto a, auto b) { return std::max(a, b); };
inline constexpr auto kSmaller = [](auto a, auto b) { return std::min(a, b); };

}  // namespace commeval
