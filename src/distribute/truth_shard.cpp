#include "distribute/truth_shard.hpp"

namespace commeval::distribute {
namespace {

/// The communities that have members, by size and then by number.
Buffer<Index> by_size(const Buffer<u64>& sizes) {
  constexpr u64 kLarge = 1024;
  Buckets<Index> sorted = sort_into_buckets<Index>(kLarge + 1, 1, [&](size_t, auto emit) {
    for (Index community = 0; community < sizes.size(); ++community) {
      if (sizes[community] != 0) emit(std::min(sizes[community], kLarge), community);
    }
  });
  std::ranges::sort(sorted[kLarge], {}, [&](Index community) { return std::pair(sizes[community], community); });
  return std::move(sorted.values);
}

}  // namespace

TruthShard build_truth_shard(const Communicator& group, const Labelling& labelling,
                             std::vector<std::string> community_names) {
  const Labels& labels = *labelling.labels;
  TruthShard truth;
  truth.labels = labelling.labels;
  truth.labelled_communities = labelling.communities.size();
  truth.nodes = labelling.nodes;
  truth.community_names = std::move(community_names);
  truth.in_truth = tabulate(labels.nodes(), [&](size_t node) { return static_cast<u8>(!labels.of(node).empty()); });

  const Buffer<u64> sizes = community_sizes(group, labels, labelling.communities.size());
  const Buffer<Key> keys = concatenate(group, labelling.communities.owned().keys());
  const Buffer<Index> order = by_size(sizes);
  truth.sizes = tabulate(order.size(), [&](size_t y) { return static_cast<u32>(sizes[order[y]]); });
  truth.keys = tabulate(order.size(), [&](size_t y) { return keys[order[y]]; });
  SizeCounter counter;
  Buffer<Index> numbers(sizes.size());
  for (Index y = 0; y < order.size(); ++y) {
    numbers[order[y]] = y;
    counter.add(truth.sizes[y]);
  }
  truth.size_counts = counter.counts();

  const Buffer<u64> weights = tabulate(order.size(), [&](size_t y) { return u64{truth.sizes[y]}; });
  const auto renumber = [&](size_t i) { return labels.ids[i] == kNone ? kNone : numbers[labels.ids[i]]; };
  const Labels by_y{.ids = tabulate(labels.ids.size(), renumber),
                    .offsets = Buffer<u64>::copy_of(labels.offsets.span())};
  truth.lists = list_members(group, by_y, weights.span());
  return truth;
}

}  // namespace commeval::distribute
