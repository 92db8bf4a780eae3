#pragma once

#include "commeval/model/summary.hpp"
#include "commeval/tally/tiling.hpp"
#include "distribute/halo.hpp"
#include "distribute/node_set.hpp"

namespace commeval::distribute {

/// One rank's part of the graph: a run of tiles of the adjacency matrix, and the degrees of the nodes that it owns.
struct GraphShard {
  tally::TileGrid grid;
  Ownership tiles;
  EdgeTiles edges;
  Halo halo;  ///< The nodes that the tiles touch.
  Buffer<Weight> degrees;
  EdgeTotals totals;  ///< Those that do not depend on a candidate.
};

/// Collective. `rows` holds node numbers in place of keys.
[[nodiscard]] GraphShard build_graph_shard(const NodeSet& nodes, Pairs rows, bool weighted);

/// Edges of the graph, in the tiles and slots of its shard.
struct HiddenEdges {
  EdgeTiles edges;
  u64 count = 0;       ///< On all ranks, self-loops excluded.
  Buffer<u8> touched;  ///< For each of this rank's nodes, whether it lost an edge.
};

/// Collective. Throws Error for an edge that the graph lacks.
[[nodiscard]] HiddenEdges place_hidden_edges(const NodeSet& nodes, const GraphShard& graph, EdgeList hidden);

}  // namespace commeval::distribute
