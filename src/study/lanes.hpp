#pragma once

#include <atomic>

#include "commeval/core/parallel.hpp"

namespace commeval::study {

/// Calls `step(item, lane)` for each item below `items`, on up to `lanes` threads. With one lane, the calling thread
/// takes the items in order, and each step has all threads to itself.
inline void in_lanes(size_t items, size_t lanes, const std::function<void(size_t item, size_t lane)>& step) {
  std::atomic<size_t> next = 0;
  parallel_for(std::min(lanes, items), [&](size_t lane) {
    for (size_t item = next++; item < items; item = next++) step(item, lane);
  });
}

}  // namespace commeval::study
