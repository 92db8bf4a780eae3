#include "commeval/tally/inside_edges.hpp"

#include "commeval/core/accumulate.hpp"
#include "tally/common_labels.hpp"

namespace commeval::tally {
namespace {

/// The edge pass of a sweep: two loads from the cache and no branch for each edge.
template <bool kWeighted>
InsideTotals partition_totals(const EdgeTiles& edges, const Index* labels, Range range) {
  u64 count = 0;
  Weight weight = 0;
  edges.for_each_tile(range, [&](EdgeTiles::Corner corner, Range tile) {
    const Index* rows = labels + corner.row;
    const Index* columns = labels + corner.column;
    const u32* cells = edges.cells.values.data();
    for (size_t edge = tile.begin; edge < tile.end; ++edge) {
      const Index label = rows[EdgeTiles::row(cells[edge])];
      const u64 inside = u64{label == columns[EdgeTiles::column(cells[edge])]} & u64{label != kNone};
      count += inside;
      if constexpr (kWeighted) weight += inside * edges.weights[edge];
    }
  });
  return {kWeighted ? weight : count * edges.unit, count * edges.unit, 0};
}

InsideTotals cover_totals(const EdgeTiles& edges, const Labels& labels, Range range) {
  InsideTotals totals;
  edges.for_each_edge(range, [&](size_t edge, Index u, Index v) {
    const size_t common = count_common(labels.of(u), labels.of(v));
    if (common == 0) return;
    const u64 ways = labels.of(u).size() * labels.of(v).size();
    const Weight count = edges.unit / ways * common;
    totals += {edges.weights.empty() ? count : edges.weights[edge] / ways * common, count, 0};
  });
  return totals;
}

/// What a self-loop adds to each community of its node.
Weight loop_share(const EdgeTiles::Loop& loop, size_t memberships) { return loop.weight / (memberships * memberships); }

}  // namespace

InsideTotals inside_totals(const EdgeTiles& edges, const Labels& labels) {
  auto totals = parallel_sum<InsideTotals>(edges.size(), [&](Range range) {
    if (labels.is_cover()) return cover_totals(edges, labels, range);
    return edges.weights.empty() ? partition_totals<false>(edges, labels.ids.data(), range)
                                 : partition_totals<true>(edges, labels.ids.data(), range);
  });
  for (const EdgeTiles::Loop& loop : edges.loops) {
    const size_t memberships = std::max<size_t>(labels.of(loop.node).size(), 1);
    totals.loops += loop_share(loop, memberships) * memberships;
  }
  return totals;
}

Buffer<InsideWeights> inside_by_community(const EdgeTiles& edges, const Labels& labels, size_t communities) {
  Buffer<InsideWeights> inside = accumulate<InsideWeights>(communities, edges.size(), [&](Range range, auto* sums) {
    edges.for_each_edge(range, [&](size_t edge, Index u, Index v) {
      for_each_common(labels.of(u), labels.of(v), [&](const Index* community, const Index*) {
        const u64 ways = labels.of(u).size() * labels.of(v).size();
        sums[*community].edges += ways == 1 ? edges.weight(edge) : edges.weight(edge) / ways;
      });
    });
  });
  for (const EdgeTiles::Loop& loop : edges.loops) {
    const std::span<const Index> own = labels.of(loop.node);
    for (const Index community : own) inside[community].loops += loop_share(loop, own.size());
  }
  return inside;
}

}  // namespace commeval::tally
