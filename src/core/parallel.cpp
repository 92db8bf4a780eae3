#include "commeval/core/parallel.hpp"

#include <omp.h>

#include <exception>

namespace commeval {

size_t thread_count() { return omp_in_parallel() != 0 ? 1 : static_cast<size_t>(omp_get_max_threads()); }

void set_thread_count(size_t threads) { omp_set_num_threads(static_cast<int>(threads)); }

void parallel_for(size_t tasks, const std::function<void(size_t task)>& body) {
  const size_t threads = std::min(tasks, thread_count());
  if (threads <= 1) {
    for (size_t task = 0; task < tasks; ++task) body(task);
    return;
  }
  std::exception_ptr failure;
  size_t failed_task = tasks;
#pragma omp parallel for schedule(dynamic) num_threads(threads)
  for (size_t task = 0; task < tasks; ++task) {
    try {
      body(task);
    } catch (...) {
#pragma omp critical(commeval_parallel_for)
      if (task < failed_task) {
        failed_task = task;
        failure = std::current_exception();
      }
    }
  }
  if (failure) std::rethrow_exception(failure);
}

size_t threads_for(size_t items) {
  constexpr size_t kItemsPerThread = 8192;
  return std::clamp<size_t>(items / kItemsPerThread, 1, thread_count());
}

void parallel_ranges(size_t size, const std::function<void(Range)>& body) {
  const size_t parts = threads_for(size);
  parallel_for(parts, [&](size_t part) { body(slice(size, parts, part)); });
}

}  // namespace commeval
