#include "commeval/tally/community_tallies.hpp"

#include "commeval/core/accumulate.hpp"

namespace commeval::tally {
namespace {

/// For each of the first `nodes` nodes, adds `value(node, its number of communities)` to each of those.
template <typename T, typename Value>
Buffer<T> add_to_communities(const Labels& labels, size_t communities, size_t nodes, const Value& value) {
  return accumulate<T>(communities, nodes, [&](Range range, T* sums) {
    if (labels.is_cover()) {
      for (size_t node = range.begin; node < range.end; ++node) {
        const std::span<const Index> own = labels.of(node);
        if (own.empty()) continue;
        const T share = value(node, own.size());
        for (const Index community : own) sums[community] = sums[community] + share;
      }
      return;
    }
    const Index* ids = labels.ids.data();
    for (size_t node = range.begin; node < range.end; ++node) {
      if (ids[node] != kNone) sums[ids[node]] = sums[ids[node]] + value(node, 1);
    }
  });
}

}  // namespace

Buffer<Tally> tally_communities(const Labels& labels, size_t communities, std::span<const Weight> degrees,
                                std::span<const u8> in_truth) {
  return add_to_communities<Tally>(labels, communities, labels.nodes(), [=](size_t node, size_t memberships) {
    const bool in_graph = node < degrees.size();
    return Tally{in_graph ? degrees[node] / memberships : 0, 1, in_graph, node < in_truth.size() ? in_truth[node] : 0U};
  });
}

Buffer<Shares> tally_shares(const Labels& labels, size_t communities, size_t nodes) {
  return add_to_communities<Shares>(labels, communities, nodes, [](size_t, size_t memberships) {
    const double share = 1 / static_cast<double>(memberships);
    Shares shares;
    shares.sum += share;
    shares.squares += share * share;
    return shares;
  });
}

}  // namespace commeval::tally
