#include "tally/distinct_keys.hpp"

#include <atomic>
#include <bit>

#include "commeval/core/accumulate.hpp"

namespace commeval::tally {
namespace {

/// A hash set that threads fill together. One key, `blank`, marks free slots and is never stored.
class SharedSet {
 public:
  SharedSet(size_t slots, Key blank) : blank_(blank), slots_(tabulate(slots, [=](size_t) { return blank; })) {}

  /// Adds `key(i)` for i in the range, and calls `fresh(key)` for each that was new.
  template <typename Keys, typename Fresh>
  void insert(const Keys& keys, Range range, const Fresh& fresh) {
    std::array<Index, Chunk::kRows> runs;  // NOLINT(*-member-init): never read.
    for (size_t first = range.begin; first < range.end; first += Chunk::kRows) {
      probe_runs(keys, {first, std::min(first + Chunk::kRows, range.end)}, slots_.span(), runs.data(),
                 [&](size_t, Key key, size_t home) {
                   if (insert(key, home)) fresh(key);
                 });
    }
  }

 private:
  bool insert(Key key, size_t home) {
    for (size_t at = home;; at = next_slot(at, slots_.size())) {
      const std::atomic_ref slot(slots_[at]);
      Key held = slot.load(std::memory_order_relaxed);
      if (held == key) return false;
      if (held != blank_) continue;
      if (slot.compare_exchange_strong(held, key, std::memory_order_relaxed)) return true;
      if (held == key) return false;
    }
  }

  Key blank_;
  Buffer<Key> slots_;
};

/// Buckets by the leading bits, then sorts each bucket.
Buffer<Key> sorted(const std::vector<Buffer<Key>>& lists, Key highest) {
  size_t total = 0;
  for (const Buffer<Key>& list : lists) total += list.size();
  const int bucket_bits = std::min(static_cast<int>(std::bit_width(total / 8)) + 1, 18);
  const int shift = std::max(static_cast<int>(std::bit_width(highest)) - bucket_bits, 0);
  Buckets<Key> buckets = sort_into_buckets<Key>((highest >> shift) + 1, lists.size(), [&](size_t list, auto emit) {
    for (const Key key : lists[list]) emit(key >> shift, key);
  });
  constexpr size_t kTasks = 64;
  parallel_for(kTasks, [&](size_t task) {
    const Range range = slice(buckets.size(), kTasks, task);
    for (size_t bucket = range.begin; bucket < range.end; ++bucket) std::ranges::sort(buckets[bucket]);
  });
  return std::move(buckets.values);
}

}  // namespace

Buffer<Key> distinct_keys(const Columns& columns, const std::vector<Chunk>& chunks, Key highest) {
  const size_t threads = threads_for(chunks.size() * Chunk::kRows);
  std::vector<Buffer<Key>> found(threads);
  std::atomic<size_t> next_chunk = 0;
  std::atomic<size_t> count = 0;
  // The number of keys is not known, so each round fills a set by half and the next starts with a larger one.
  for (size_t slots = 4 * threads * Chunk::kRows; next_chunk < chunks.size(); slots *= 3) {
    SharedSet set(slots, highest);
    parallel_for(threads, [&](size_t thread) { set.insert(found[thread], {0, found[thread].size()}, [](Key) {}); });
    parallel_for(threads, [&](size_t thread) {
      Buffer<Key> mine = std::move(found[thread]);
      for (size_t at = 0; count < slots / 2 && (at = next_chunk++) < chunks.size();) {
        const size_t before = mine.size();
        set.insert(*columns[chunks[at].block], chunks[at].rows, [&](Key key) { mine.push_back(key); });
        count += mine.size() - before;
      }
      found[thread] = std::move(mine);
    });
  }
  found[0].push_back(highest);
  return sorted(found, highest);
}

}  // namespace commeval::tally
