#pragma once

#include "commeval/core/types.hpp"

namespace commeval {

/// Uninitialised memory. Large blocks lie on huge pages and are recycled, so that a sweep
/// does not pay the kernel for zeroing fresh pages at every candidate.
struct Pages {
  void* start = nullptr;
  size_t bytes = 0;
};

/// At least `bytes` bytes. Throws std::bad_alloc.
[[nodiscard]] Pages acquire_pages(size_t bytes);

/// Grows `pages` to at least `bytes` bytes, keeping the first `used`.
[[nodiscard]] Pages grow_pages(Pages pages, size_t used, size_t bytes);

void release_pages(Pages pages) noexcept;

}  // namespace commeval
