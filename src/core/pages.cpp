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

/// Maps `bytes` bytes at an address that huge pages can start at. Mappings grow downward, so taking the upper end
/// makes successive blocks adjacent.
Pages map_pages(size_t bytes) {
  void* mapped = mmap(nullptr, bytes + kHugePage, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) throw std::bad_alloc();
  const size_t lead = kHugePage - reinterpret_cast<uintptr_t>(mapped) % kHugePage;
  char* start = static_cast<char*>(mapped) + lead;
  munmap(mapped, lead);
  if (lead != kHugePage) munmap(start + bytes, kHugePage - lead);
  madvise(start, bytes, MADV_HUGEPAGE);
  return {start, bytes};
}

char* end_of(const Pages& pages) { return static_cast<char*>(pages.start) + pages.bytes; }

/// Released blocks in order of address. Neighbours are joined, so the pages of a parsed file serve what comes after it.
class Pool {
 public:
  Pool() { idle_.reserve(kMaxBlocks); }

  /// Cuts `bytes` from the smallest idle block that has them. If there is none, as many idle bytes are unmapped as the
  /// caller is about to map, so that recycling does not raise the peak of memory.
  Pages take(size_t bytes) {
    const std::lock_guard lock(mutex_);
    // The difference wraps around for a block that is too small.
    const auto best = std::ranges::min_element(idle_, {}, [&](const Pages& block) { return block.bytes - bytes; });
    if (best != idle_.end() && best->bytes >= bytes) return cut(best, bytes);
    while (bytes != 0 && !idle_.empty()) bytes -= unmap_smallest(bytes);
    return {};
  }

  void give(Pages pages) {
    const std::lock_guard lock(mutex_);
    if (idle_.size() == kMaxBlocks) unmap_smallest(SIZE_MAX);
    auto next = std::ranges::lower_bound(idle_, pages.start, {}, &Pages::start);
    if (next != idle_.end() && next->start == end_of(pages)) {
      pages.bytes += next->bytes;
      next = idle_.erase(next);
    }
    if (next != idle_.begin() && end_of(next[-1]) == pages.start) {
      next[-1].bytes += pages.bytes;
    } else {
      idle_.insert(next, pages);
    }
  }

 private:
  static constexpr size_t kMaxBlocks = 1024;

  Pages cut(std::vector<Pages>::iterator block, size_t bytes) {
    const Pages front{block->start, bytes};
    *block = {end_of(front), block->bytes - bytes};
    if (block->bytes == 0) idle_.erase(block);
    return front;
  }

  /// Unmaps up to `bytes` bytes of the smallest idle block, and returns how many.
  size_t unmap_smallest(size_t bytes) {
    const auto block = std::ranges::min_element(idle_, {}, &Pages::bytes);
    const Pages pages = cut(block, std::min(bytes, block->bytes));
    munmap(pages.start, pages.bytes);
    return pages.bytes;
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

}  // namespace commeval
