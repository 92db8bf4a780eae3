// Omega needs the node pairs by how many communities they share on each side. Only pairs that share two or more are
// visited; the others follow from the sizes of the communities and of their overlaps.

#include <fmt/core.h>

#include <numeric>

#include "commeval/tally/shared_pairs.hpp"
#include "distribute/truth_pass.hpp"

namespace commeval::distribute {
namespace {

using tally::RepeatedPairs;

/// About half an hour of one core. The limit is on the work, not the time, so that every layout gives the same result.
constexpr double kMaxSteps = 1e12;

/// Labels for `nodes` nodes, of which those past the end of `labels` or failing `keep` have no community.
template <typename Keep>
SharedLabels select_nodes(const Labels& labels, size_t nodes, const Keep& keep) {
  Buckets<Index> lists;
  lists.values.reserve(labels.ids.size());
  lists.offsets.reserve(nodes + 1);
  for (size_t node = 0; node < nodes; ++node) {
    if (node < labels.nodes() && keep(node)) lists.values.append(labels.of(node));
    lists.close();
  }
  return std::make_shared<Labels>(Labels{.ids = std::move(lists.values), .offsets = std::move(lists.offsets)});
}

/// One side's communities on their ranks, with the labels of their members on both sides.
class Side {
 public:
  Side(const Communicator& group, const SharedLabels& own, size_t communities, const SharedLabels& other)
      : group_(group),
        lists_(list_overlapping_members(group, *own, communities)),
        own_(lists_.halo.fetch(own)),
        other_(lists_.halo.fetch(other)),
        finder_(lists_.members, static_cast<Index>(lists_.communities.mine().begin), *own_, *other_) {}

  [[nodiscard]] u128 steps() const { return group_.sum(finder_.steps()); }

  [[nodiscard]] RepeatedPairs find() const {
    RepeatedPairs found = finder_.find();
    found.by_count.resize(group_.max(std::max<size_t>(found.by_count.size(), 2)));
    group_.sum_each(found.by_count);
    found.agreeing = group_.sum(found.agreeing);
    found.other_once = group_.sum(found.other_once);
    found.other_repeatedly = group_.sum(found.other_repeatedly);
    return found;
  }

 private:
  static MemberLists list_overlapping_members(const Communicator& group, const Labels& labels, size_t communities) {
    const SharedLabels overlapping =
        select_nodes(labels, labels.nodes(), [&](size_t node) { return labels.of(node).size() > 1; });
    return list_members(group, *overlapping, community_sizes(group, *overlapping, communities).span());
  }

  const Communicator& group_;
  MemberLists lists_;
  SharedLabels own_;
  SharedLabels other_;
  tally::RepeatedPairFinder finder_;
};

/// Completes the counts of repeated pairs with the pairs that share one community and none.
std::vector<u64> all_counts(std::vector<u64> by_count, u128 inside_pairs, u64 all_pairs) {
  for (size_t shared = 2; shared < by_count.size(); ++shared) inside_pairs -= u128{by_count[shared]} * shared;
  by_count[1] = static_cast<u64>(inside_pairs);
  by_count[0] = all_pairs - std::accumulate(by_count.begin() + 1, by_count.end(), u64{0});
  return by_count;
}

}  // namespace

std::optional<SharedPairs> TruthPass::shared_pairs(Result& result) const {
  const size_t nodes = candidate_.labels().nodes();
  const auto counts = [&](size_t node) {
    return !restricted_ || (node < truth_.in_truth.size() && truth_.in_truth[node] != 0);
  };
  const SharedLabels x_labels = select_nodes(candidate_.labels(), nodes, counts);
  const SharedLabels y_labels = select_nodes(*truth_.labels, nodes, [](size_t) { return true; });
  const Side x_side(group_, x_labels, candidate_.communities(), y_labels);
  const Side y_side(group_, y_labels, truth_.labelled_communities, x_labels);
  if (const auto steps = static_cast<double>(x_side.steps() + y_side.steps()); steps > kMaxSteps) {
    result.warnings.push_back(
        fmt::format("omega is left undefined: so many node pairs share several communities that it "
                    "would take {:.1e} steps, and the limit is {:.0e}",
                    steps, kMaxSteps));
    return std::nullopt;
  }
  const RepeatedPairs x = x_side.find();
  const RepeatedPairs y = y_side.find();

  u128 inside_x = 0;
  for (size_t community = 0; community < candidate_.tallies.size(); ++community)
    inside_x += pairs_among(size_of(community));
  const u64 all = pairs_among(union_size());
  SharedPairs pairs;
  pairs.by_count = {all_counts(x.by_count, group_.sum(inside_x), all),
                    all_counts(y.by_count, pairs_inside(truth_.size_counts), all)};

  // A pair lies in as many overlaps as the product of its two counts.
  const auto once_in_both = static_cast<u64>(pairs_inside(best_.cells) - x.other_once.products -
                                             x.other_repeatedly.products - y.other_once.products);
  const u64 in_both = once_in_both + x.other_once.pairs + x.other_repeatedly.pairs + y.other_once.pairs;
  const u64 in_neither = pairs.by_count.candidate[0] + pairs.by_count.truth[0] + in_both - all;
  pairs.agreeing = in_neither + once_in_both + x.agreeing;
  return pairs;
}

}  // namespace commeval::distribute
