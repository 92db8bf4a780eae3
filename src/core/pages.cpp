#include "commeval/core/pages.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <new>
#include <vector>

namespace commeval {
namespace {

constexpr size_t kHugePage = size_t{2} << 20;

// The address sanitizer checks only what comes from malloc.
#ifdef COMMEVAL_SANITIZED
constexpr size_t kMappedFrom = SIZE_MAX;
#else
constexpr size_t kMappedFrom = kHugePage / 2;
#endif

size_t whole_huge_pages(size_t bytes) { return (bytes + kHugePage - 1) / kHugePage * kHugePage; }

/// Maps `bytes` bytes at an address that huge pages can start at.
Pages map_pages(size_t bytes) {
  void* mapped = mmap(nullptr, bytes + kHugePage, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) throw std::bad_alloc();
  const auto address = reinterpret_cast<uintptr_t>(mapped);
  const size_t lead = whole_huge_pages(address) - address;
  char* start = static_cast<char*>(mapped) + lead;
  if (lead != 0) munmap(mapped, lead);
  munmap(start + bytes, kHugePage - lead);
  madvise(start, bytes, MADV_HUGEPAGE);
  return {start, bytes};
}

/// Released blocks, oldest first.
class Pool {
 public:
  Pool() { idle_.reserve(kMaxBlocks); }

  /// The smallest idle block that fits without much waste. If there is none, as many idle bytes are unmapped as the
  /// caller is about to map, so that recycling does not raise the peak of memory.
  Pages take(size_t bytes) {
    const std::lock_guard lock(mutex_);
    auto best = idle_.end();
    for (auto block = idle_.begin(); block != idle_.end(); ++block) {
      const bool fits = block->bytes >= bytes && block->bytes <= bytes + bytes / 2;
      if (fits && (best == idle_.end() || block->bytes <= best->bytes)) best = block;
    }
    if (best == idle_.end()) {
      unmap_oldest(bytes);
      return {};
    }
    const Pages found = *best;
    idle_.erase(best);
    return found;
  }

  void give(Pages pages) {
    const std::lock_guard lock(mutex_);
    if (idle_.size() == kMaxBlocks) unmap_oldest(1);
    idle_.push_back(pages);
  }

  void trim(size_t bytes) {
    const std::lock_guard lock(mutex_);
    unmap_oldest(bytes);
  }

 private:
  static constexpr size_t kMaxBlocks = 1024;

  void unmap_oldest(size_t bytes) {
    auto block = idle_.begin();
    for (size_t freed = 0; freed < bytes && block != idle_.end(); ++block) {
      munmap(block->start, block->bytes);
      freed += block->bytes;
    }
    idle_.erase(idle_.begin(), block);
  }

  std::mutex mutex_;
  std::vector<Pages> idle_;
};

Pool& pool() {
  static Pool& instance = *new Pool;  // Never destroyed, so that static buffers may outlive it.
  return instance;
}

}  // namespace

Pages acquire_pages(size_t bytes) {
  if (bytes < kMappedFrom) {
    void* start = std::malloc(std::max<size_t>(bytes, 1));
    if (start == nullptr) throw std::bad_alloc();
    return {start, bytes};
  }
  if (bytes > SIZE_MAX / 2) throw std::bad_alloc();
  const Pages recycled = pool().take(whole_huge_pages(bytes));
  return recycled.start != nullptr ? recycled : map_pages(whole_huge_pages(bytes));
}

Pages grow_pages(Pages pages, size_t used, size_t bytes) {
  const Pages grown = acquire_pages(bytes);
  if (used != 0) std::memcpy(grown.start, pages.start, used);
  release_pages(pages);
  return grown;
}

void release_pages(Pages pages) noexcept {
  if (pages.bytes < kMappedFrom) {
    std::free(pages.start);
  } else {
    pool().give(pages);
  }
}

void trim_pages() noexcept { pool().trim(SIZE_MAX); }

}  // namespace commeval
