#include <fmt/core.h>

#include "commeval/core/error.hpp"
#include "distribute/graph_shard.hpp"
#include "distribute/tile_rows.hpp"

namespace commeval::distribute {
namespace {

void check_nodes_known(const NodeSet& nodes, const EdgeList& hidden, const Columns& columns,
                       const Numbering& numbering) {
  std::optional<Key> unknown;
  for (const KeyColumn* column : columns) {
    Buffer<Index> numbers(column->size());
    numbering.translate(*column, {0, column->size()}, numbers.data());
    for (size_t row = 0; row < numbers.size(); ++row) {
      if (numbers[row] == kNone) unknown = std::min(unknown.value_or((*column)[row]), (*column)[row]);
    }
  }
  if (!nodes.group.any(unknown.has_value())) return;
  const Key example = nodes.group.min(unknown.value_or(std::numeric_limits<Key>::max()));
  throw Error(hidden.origin.path,
              fmt::format("a hidden edge has the node {}, which the graph lacks; --graph must be the "
                          "whole graph, hidden edges included",
                          spell(nodes.group, {&hidden.names}, example)));
}

/// The lowest hidden edge that the graph lacks, as its two node numbers in one word.
std::optional<u64> find_absent_edge(const Communicator& group, const GraphShard& graph, const EdgeTiles& hidden) {
  constexpr u64 kNoEdge = std::numeric_limits<u64>::max();
  u64 lowest = kNoEdge;
  for (size_t tile = 0; tile < hidden.cells.size(); ++tile) {
    const std::span<const u32> present = graph.edges.cells[tile];
    const auto* next = present.data();
    const auto* end = next + present.size();
    for (const u32 cell : hidden.cells[tile]) {
      next = std::find_if(next, end, [cell](u32 other) { return other >= cell; });
      if (next != end && *next == cell) continue;
      const EdgeTiles::Corner corner = graph.grid.corner(graph.tiles.mine().begin + tile);
      lowest =
          std::min(lowest, u64{corner.row + EdgeTiles::row(cell)} << 32 | (corner.column + EdgeTiles::column(cell)));
    }
  }
  lowest = group.min(lowest);
  return lowest == kNoEdge ? std::nullopt : std::optional(lowest);
}

}  // namespace

HiddenEdges place_hidden_edges(const NodeSet& nodes, const GraphShard& graph, EdgeList hidden) {
  const Communicator& group = nodes.group;
  const Columns columns = tally::both_columns(hidden.rows);
  const Numbering numbering = nodes.base.look_up(columns);
  check_nodes_known(nodes, hidden, columns, numbering);
  numbering.translate_in_place(hidden.rows);

  Buckets<u32> tiles = deal_tiles(group, graph.tiles, cells_by_tile(graph.grid, std::move(hidden.rows)));
  EdgeTiles edges = tally::merge_rows(std::move(tiles), graph.edges.corners);
  edges.unit = graph.edges.unit;
  edges.loops = {};
  if (const std::optional<u64> absent = find_absent_edge(group, graph, edges)) {
    const Buffer<Key> ends = nodes.base.keys_of({static_cast<Index>(*absent >> 32), static_cast<Index>(*absent)});
    const std::string u = spell(group, {&nodes.names}, ends[0]);
    const std::string v = spell(group, {&nodes.names}, ends[1]);
    throw Error(hidden.origin.path, fmt::format("the hidden edge {} {} is not in the graph; --graph must be the whole "
                                                "graph, hidden edges included",
                                                u, v));
  }
  const u64 count = group.sum(u64{edges.size()});
  const Buffer<Weight> degrees = graph.halo.reduce(tally::weighted_degrees(edges, graph.halo.slots()));
  return {std::move(edges), count, tabulate(degrees.size(), [&](size_t node) { return u8{degrees[node] != 0}; })};
}

}  // namespace commeval::distribute
