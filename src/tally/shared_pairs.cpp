#include "commeval/tally/shared_pairs.hpp"

#include <atomic>
#include <mutex>

#include "commeval/core/accumulate.hpp"
#include "commeval/model/summary.hpp"
#include "tally/common_labels.hpp"

namespace commeval::tally {
namespace {

void record(RepeatedPairs& found, u64 pairs, size_t shared, size_t shared_by_other) {
  if (found.by_count.size() <= shared) found.by_count.resize(shared + 1);
  found.by_count[shared] += pairs;
  if (shared == shared_by_other) found.agreeing += pairs;
  if (shared_by_other == 0) return;
  RepeatedPairs::Part& part = shared_by_other == 1 ? found.other_once : found.other_repeatedly;
  part.pairs += pairs;
  part.products += u128{pairs} * shared * shared_by_other;
}

void add(RepeatedPairs& total, const RepeatedPairs& part) {
  total.by_count.resize(std::max(total.by_count.size(), part.by_count.size()));
  for (size_t shared = 0; shared < part.by_count.size(); ++shared) total.by_count[shared] += part.by_count[shared];
  total.agreeing += part.agreeing;
  total.other_once += part.other_once;
  total.other_repeatedly += part.other_repeatedly;
}

}  // namespace

/// One thread's work on one community at a time. Its members fall into classes with equal communities on both sides.
class RepeatedPairFinder::Worker {
 public:
  explicit Worker(const RepeatedPairFinder& finder) : finder_(finder) {}

  /// Calls `work(worker)` with each community loaded, largest number first, then `finish(worker)` under a lock.
  template <typename Work, typename Finish>
  static void run(const RepeatedPairFinder& finder, const Work& work, const Finish& finish) {
    std::atomic<size_t> taken = 0;
    std::mutex mutex;
    parallel_for(thread_count(), [&](size_t) {
      Worker worker(finder);
      for (size_t at = 0; (at = taken++) < finder.members_.size();) {
        worker.load(finder.members_.size() - 1 - at);
        work(worker);
      }
      const std::lock_guard lock(mutex);
      finish(worker);
    });
  }

  void count_steps() {
    for (const Index community : neighbours_) steps += pairs_among(cursors_[community]);
  }

  void find_pairs() {
    list_classes_by_neighbour();
    shared_.assign(classes_.size(), 0);
    for (size_t at = 0; at < classes_.size(); ++at) pair_with_earlier(at);
  }

  u128 steps = 0;
  RepeatedPairs found;

 private:
  struct Class {
    Index node;
    u64 size;
  };

  /// Set in a count of shared communities if one of them is lower than the loaded one.
  static constexpr u32 kCountedEarlier = 1U << 31;

  /// Forms the classes, and counts in `cursors_` how many of them each neighbouring community holds.
  void load(size_t local) {
    community_ = static_cast<Index>(finder_.first_ + local);
    nodes_.clear();
    for (const Index node : finder_.members_[local]) {
      if (finder_.side_.of(node).size() > 1) nodes_.push_back(node);
    }
    std::ranges::sort(nodes_, {}, [&](Index node) { return finder_.signatures_[node]; });
    classes_.clear();
    for (const Index node : nodes_) {
      if (classes_.empty() || !alike(classes_.back().node, node)) classes_.push_back({node, 0});
      ++classes_.back().size;
    }
    for (const Index neighbour : neighbours_) cursors_[neighbour] = 0;
    neighbours_.clear();
    for (const Class& members : classes_) {
      const std::span<const Index> own = finder_.side_.of(members.node);
      if (cursors_.size() <= own.back()) cursors_.resize(own.back() + size_t{1});
      for (const Index neighbour : own) {
        if (neighbour != community_ && cursors_[neighbour]++ == 0) neighbours_.push_back(neighbour);
      }
    }
  }

  [[nodiscard]] bool alike(Index a, Index b) const {
    return std::ranges::equal(finder_.side_.of(a), finder_.side_.of(b)) &&
           std::ranges::equal(finder_.other_.of(a), finder_.other_.of(b));
  }

  /// Lays out one empty list for each neighbour in `lists_`, after a kNone that ends a backward walk.
  void list_classes_by_neighbour() {
    lists_.clear();
    for (const Index neighbour : neighbours_) {
      lists_.push_back(kNone);
      const u64 length = std::exchange(cursors_[neighbour], lists_.size());
      lists_.resize(lists_.size() + length);
    }
  }

  void pair_with_earlier(size_t at) {
    const Class& members = classes_[at];
    const std::span<const Index> own = finder_.side_.of(members.node);
    const std::span<const Index> other = finder_.other_.of(members.node);
    if (own.front() == community_) record(found, pairs_among(members.size), own.size(), other.size());
    met_.clear();
    for (const Index neighbour : own) {
      if (neighbour == community_) continue;
      const u32 mark = neighbour < community_ ? kCountedEarlier : 0;
      for (const Index* earlier = &lists_[cursors_[neighbour] - 1]; *earlier != kNone; --earlier) {
        if (shared_[*earlier] == 0) met_.push_back(*earlier);
        shared_[*earlier] = (shared_[*earlier] + 1) | mark;
      }
      lists_[cursors_[neighbour]++] = static_cast<Index>(at);
    }
    for (const Index earlier : met_) {
      const u32 shared = std::exchange(shared_[earlier], 0);
      if (shared >= kCountedEarlier) continue;
      const Class& partners = classes_[earlier];
      record(found, members.size * partners.size, shared + 1, count_common(other, finder_.other_.of(partners.node)));
    }
  }

  const RepeatedPairFinder& finder_;
  Index community_ = 0;
  std::vector<Index> nodes_;
  std::vector<Class> classes_;
  std::vector<Index> neighbours_;  ///< The other communities of the members.
  std::vector<u64> cursors_;       ///< By community.
  Buffer<Index> lists_;
  std::vector<u32> shared_;  ///< By class.
  std::vector<Index> met_;
};

RepeatedPairFinder::RepeatedPairFinder(const Buckets<Index>& members, Index first, const Labels& side,
                                       const Labels& other)
    : members_(members),
      first_(first),
      side_(side),
      other_(other),
      signatures_(tabulate(side.nodes(), [&](size_t node) {
        u64 signature = side.of(node).size();
        for (const Labels* labels : {&side, &other}) {
          for (const Index community : labels->of(node)) signature = mix(signature) + community;
        }
        return signature;
      })) {}

u128 RepeatedPairFinder::steps() const {
  u128 total = 0;
  Worker::run(
      *this, [](Worker& worker) { worker.count_steps(); }, [&](const Worker& worker) { total += worker.steps; });
  return total;
}

RepeatedPairs RepeatedPairFinder::find() const {
  RepeatedPairs total;
  Worker::run(
      *this, [](Worker& worker) { worker.find_pairs(); }, [&](const Worker& worker) { add(total, worker.found); });
  return total;
}

}  // namespace commeval::tally
