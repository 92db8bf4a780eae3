#pragma once

#include "commeval/tally/inside_edges.hpp"
#include "distribute/candidate.hpp"
#include "distribute/graph_shard.hpp"

namespace commeval::distribute {

/// Sets a candidate against the graph. Each rank passes over its edges with the labels of their ends, and sums go to
/// the owners of the communities. Graph nodes without a community are singletons. All functions are collective.
class GraphPass {
 public:
  GraphPass(const GraphShard& graph, const Candidate& candidate);

  [[nodiscard]] EdgeTotals edge_totals() const;
  [[nodiscard]] Holdout holdout(const HiddenEdges& hidden) const;
  [[nodiscard]] u64 disconnected_communities() const;

  /// A row for each of this rank's communities, with the values that come from the graph.
  [[nodiscard]] Buffer<CommunityRow> community_rows() const;
  [[nodiscard]] Profiles profiles(const Buffer<CommunityRow>& rows) const;

 private:
  /// The node pairs inside one of this rank's communities.
  [[nodiscard]] double pairs_in(size_t community) const;

  /// The sum of `add(sum, node)` over the graph nodes that the candidate leaves out.
  template <typename T, typename Add>
  [[nodiscard]] T sum_left_out(const Add& add) const;

  const GraphShard& graph_;
  const Candidate& candidate_;
  const Communicator& group_;
  SharedLabels slot_labels_;
  Buffer<tally::Shares> shares_;  ///< Of this rank's communities, if they overlap.
};

}  // namespace commeval::distribute
