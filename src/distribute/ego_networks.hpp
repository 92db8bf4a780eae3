#pragma once

#include "distribute/graph_shard.hpp"
#include "distribute/labelling.hpp"

namespace commeval::distribute {

/// Collective. The cover with one community for each graph node: the node and its neighbours.
[[nodiscard]] Labelling ego_networks(const NodeSet& nodes, const GraphShard& graph);

}  // namespace commeval::distribute
