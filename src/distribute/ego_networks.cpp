#include "distribute/ego_networks.hpp"

#include "distribute/route.hpp"

namespace commeval::distribute {

Labelling ego_networks(const NodeSet& nodes, const GraphShard& graph) {
  const Ownership& owners = nodes.base.ownership();
  const Buffer<Index> numbers = graph.halo.numbers();
  const size_t parts = threads_for(graph.edges.size() + owners.mine().size());
  // Being a neighbour is mutual, so a node's communities are those of itself and its neighbours.
  Buckets<Index> lists = group_on_owners(nodes.group, owners, parts, [&](size_t part, auto emit) {
    graph.edges.for_each_edge(slice(graph.edges.size(), parts, part), [&](size_t, Index u, Index v) {
      emit(numbers[u], numbers[v]);
      emit(numbers[v], numbers[u]);
    });
    const Range own = slice(owners.mine().size(), parts, part);
    for (size_t node = owners.mine().begin + own.begin; node < owners.mine().begin + own.end; ++node) {
      emit(static_cast<Index>(node), static_cast<Index>(node));
    }
  });
  while (lists.size() < nodes.owned()) lists.close();
  return {.labels = to_labels(nodes.group, std::move(lists)),
          .communities = nodes.base,
          .unknown = {},
          .nodes = nodes.base.size(),
          .base_nodes = nodes.base.size()};
}

}  // namespace commeval::distribute
