#include <atomic>
#include <mutex>

#include "commeval/core/accumulate.hpp"
#include "commeval/tally/inside_edges.hpp"
#include "commeval/tally/key_index.hpp"
#include "tally/common_labels.hpp"
#include "tally/edge_walk.hpp"

namespace commeval::tally {
namespace {

/// Disjoint sets that threads join without locks. A parent is never above its child, so there can be no cycle.
class DisjointSets {
 public:
  explicit DisjointSets(size_t size) : parents_(tabulate(size, [](size_t i) { return u64{i}; })) {}

  /// Whether the two were apart.
  bool join(u64 a, u64 b) {
    while ((a = root(a)) != (b = root(b))) {
      if (a < b) std::swap(a, b);
      if (u64 expected = a; parent(a).compare_exchange_strong(expected, b)) return true;
    }
    return false;
  }

 private:
  std::atomic_ref<u64> parent(u64 element) { return std::atomic_ref(parents_[element]); }

  u64 root(u64 element) {
    for (;;) {
      const u64 above = parent(element).load(std::memory_order_relaxed);
      const u64 two_above = parent(above).load(std::memory_order_relaxed);
      if (above == two_above) return above;
      parent(element).store(two_above, std::memory_order_relaxed);
      element = two_above;
    }
  }

  Buffer<u64> parents_;
};

/// Runs `offer(range, keep)` on slices of [0, items), and returns the links that `keep(link, a, b)` found to join two
/// of the `elements`.
template <typename Offer>
Buffer<Link> forest(size_t elements, size_t items, const Offer& offer) {
  DisjointSets sets(elements);
  Buffer<Link> all;
  std::mutex mutex;
  parallel_ranges(items, [&](Range range) {
    Buffer<Link> kept;
    offer(range, [&](const Link& link, u64 a, u64 b) {
      if (sets.join(a, b)) kept.push_back(link);
    });
    const std::lock_guard lock(mutex);
    all.append(kept.span());
  });
  return all;
}

}  // namespace

Buffer<Link> spanning_links(const EdgeTiles& edges, const Labels& labels) {
  const auto membership = [&](const Index* label) { return static_cast<u64>(label - labels.ids.data()); };
  const InsidePicker picker(edges, labels);
  return forest(labels.ids.size(), edges.size(), [&](Range range, const auto& keep) {
    picker.for_each_batch(range, [&](std::span<const InsidePicker::Picked> picks) {
      for (const InsidePicker::Picked& pick : picks) {
        for_each_common(labels.of(pick.u), labels.of(pick.v), [&](const Index* of_u, const Index* of_v) {
          keep({*of_u, pick.u, pick.v}, membership(of_u), membership(of_v));
        });
      }
    });
  });
}

Buffer<Link> spanning_links(std::span<const Link> links) {
  const KeyColumn ends{
      .low = tabulate(2 * links.size(), [&](size_t i) { return i % 2 == 0 ? links[i / 2].u : links[i / 2].v; }),
      .high = tabulate(2 * links.size(), [&](size_t i) { return links[i / 2].community; })};
  const KeyIndex memberships({&ends});
  return forest(memberships.size(), links.size(), [&](Range range, const auto& keep) {
    for (size_t i = range.begin; i < range.end; ++i) {
      keep(links[i], memberships.find(ends[2 * i]), memberships.find(ends[2 * i + 1]));
    }
  });
}

}  // namespace commeval::tally
