#pragma once

#include <algorithm>
#include <functional>

#include "commeval/core/types.hpp"

namespace commeval {

/// The threads that a parallel loop started here would have: 1 inside another parallel loop.
[[nodiscard]] size_t thread_count();
void set_thread_count(size_t threads);

/// Runs `body(task)` for every task below `tasks`, dealt to the threads in ascending order as they fall idle.
/// If tasks throw, the exception of the lowest one is rethrown here.
void parallel_for(size_t tasks, const std::function<void(size_t task)>& body);

struct Range {
  size_t begin = 0;
  size_t end = 0;

  [[nodiscard]] size_t size() const { return end - begin; }
};

/// The `part`-th of `parts` nearly equal slices of [0, size).
[[nodiscard]] constexpr Range slice(size_t size, size_t parts, size_t part) {
  return {static_cast<size_t>(u128{size} * part / parts), static_cast<size_t>(u128{size} * (part + 1) / parts)};
}

/// How many threads are worth waking for `items` cheap steps.
[[nodiscard]] size_t threads_for(size_t items);

/// Runs `body(range)` on slices of [0, size), one for each thread worth waking.
void parallel_ranges(size_t size, const std::function<void(Range)>& body);

}  // namespace commeval
