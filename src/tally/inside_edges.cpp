#include "commeval/tally/inside_edges.hpp"

#include "commeval/core/accumulate.hpp"
#include "tally/common_labels.hpp"
#include "tally/narrow_labels.hpp"

namespace commeval::tally {
namespace {

/// Calls `visit(edge, label, inside)` for a range of edges of a partition: two loads from the cache and no branch for
/// each. This is the edge pass of a sweep.
template <typename Label, typename Visit>
[[gnu::always_inline]] inline void for_each_labelled_edge(const EdgeTiles& edges, std::span<const Label> labels,
                                                          Range range, const Visit& visit) {
  constexpr size_t kStride = 16;
  constexpr size_t kLine = 64 / sizeof(Label);
  constexpr size_t kEdgesWorthFetching = 512;
  Index cached_column = kNone;
  edges.for_each_tile(range, [&](EdgeTiles::Corner corner, Range tile) {
    const Label* rows = labels.data() + corner.row;
    const Label* columns = labels.data() + corner.column;
    // Columns are read in no order, so their labels are fetched first, as a stream.
    if (tile.size() >= kEdgesWorthFetching && std::exchange(cached_column, corner.column) != corner.column) {
      const size_t count = std::min(EdgeTiles::kMaxSide, labels.size() - corner.column);
      for (size_t node = 0; node < count; node += kLine) __builtin_prefetch(columns + node, 0, 2);
    }
    const u32* cells = edges.cells.values.data();
    const auto step = [&](size_t edge) {
      // Extending the sign on one side only makes "no community" differ from itself.
      const i64 label = static_cast<std::make_signed_t<Label>>(rows[EdgeTiles::row(cells[edge])]);
      visit(edge, static_cast<Index>(label), u64{label == i64{columns[EdgeTiles::column(cells[edge])]}});
    };
    size_t edge = tile.begin;
    for (; edge + kStride <= tile.end; edge += kStride) {
      __builtin_prefetch(cells + std::min(edge + 32 * kStride, range.end));
      const size_t row_ahead = EdgeTiles::row(cells[std::min(edge + 12 * kStride, tile.end - 1)]);
      for (size_t row = 0; row < 4 * kStride; row += kLine) __builtin_prefetch(rows + row_ahead + row);
#pragma GCC unroll 16
      for (size_t i = 0; i < kStride; ++i) step(edge + i);
    }
    for (; edge < tile.end; ++edge) step(edge);
  });
}

template <bool kWeighted, typename Label>
InsideTotals partition_totals(const EdgeTiles& edges, std::span<const Label> labels, Range range) {
  u64 count = 0;
  Weight weight = 0;
  for_each_labelled_edge(edges, labels, range, [&, weights = edges.weights.data()](size_t edge, Index, u64 inside) {
    count += inside;
    if constexpr (kWeighted) weight += inside * weights[edge];
  });
  InsideTotals totals;
  totals.weights.edges.add_whole(kWeighted ? weight : count * edges.unit);
  totals.count.add_whole(count * edges.unit);
  return totals;
}

/// Picks the inside edges of a batch without a branch, and only then goes to their communities.
void add_inside_partition(const EdgeTiles& edges, std::span<const Index> labels, Range range, InsideWeights* sums) {
  constexpr size_t kBatch = size_t{1} << 18;
  Buffer<Entry> picked(std::min(kBatch, range.size()));
  for (size_t first = range.begin; first < range.end; first += kBatch) {
    Entry* next = picked.data();
    for_each_labelled_edge(edges, labels, {first, std::min(first + kBatch, range.end)},
                           [&](size_t edge, Index label, u64 inside) {
                             *next = {label, static_cast<Index>(edge - first)};
                             next += inside;
                           });
    for (const Entry& entry : std::span(picked.data(), next)) {
      sums[entry.index].edges.add_whole(edges.weight(first + entry.value));
    }
  }
}

double fraction(u64 a, u64 b) {
  return static_cast<double>(static_cast<i64>(a)) / static_cast<double>(static_cast<i64>(b));
}

COMMEVAL_WIDE_VECTORS InsideTotals cover_totals(const EdgeTiles& edges, const Labels& labels, Range range) {
  constexpr size_t kBatch = 512;
  const bool weighted = !edges.weights.empty();
  InsideTotals totals;
  std::array<std::array<Range, 2>, kBatch> lists;
  for (size_t first = range.begin; first < range.end; first += kBatch) {
    // The lists of a batch are located in a loop of their own, in which the cache misses overlap.
    const Range batch{first, std::min(first + kBatch, range.end)};
    const u64* offsets = labels.offsets.data();
    const Index* ids = labels.ids.data();
    edges.for_each_edge(batch, [&](size_t edge, Index u, Index v) {
      lists[edge - first] = {{{offsets[u], offsets[u + 1]}, {offsets[v], offsets[v + 1]}}};
    });
    for (size_t i = 0; i < batch.size(); ++i) {
      for (const Range& ahead : lists[std::min(i + 12, batch.size() - 1)]) {
        __builtin_prefetch(ids + ahead.begin);
        __builtin_prefetch(ids + (ahead.begin + ahead.end) / 2);
        __builtin_prefetch(ids + ahead.end);
      }
      const auto [a, b] = lists[i];
      const size_t common = count_common(labels.ids.span(), a, b);
      const double share = fraction(common, std::max<size_t>(a.size() * b.size(), 1));
      totals.count += static_cast<double>(edges.unit) * share;
      if (weighted) totals.weights.edges += static_cast<double>(edges.weights[first + i]) * share;
    }
  }
  if (!weighted) totals.weights.edges = totals.count;
  return totals;
}

/// Adds an edge's weight over `ways`; whole weights stay exact.
void add_share(ExactSum& sum, Weight weight, u64 ways) {
  if (ways == 1) {
    sum.add_whole(weight);
  } else {
    sum += fraction(weight, ways);
  }
}

}  // namespace

InsideTotals inside_totals(const EdgeTiles& edges, const Labels& labels, size_t communities) {
  const auto sum = [&](const auto& part) { return parallel_sum<InsideTotals>(edges.size(), part); };
  const auto sum_partition = [&](auto ids) {
    return sum([&](Range range) {
      return edges.weights.empty() ? partition_totals<false>(edges, ids, range)
                                   : partition_totals<true>(edges, ids, range);
    });
  };
  InsideTotals totals = labels.is_cover() ? sum([&](Range range) { return cover_totals(edges, labels, range); })
                                          : with_narrow_labels(labels.ids.span(), communities, sum_partition);
  for (const EdgeTiles::Loop& loop : edges.loops) {
    add_share(totals.weights.loops, loop.weight, std::max<size_t>(labels.of(loop.node).size(), 1));
  }
  return totals;
}

Buffer<InsideWeights> inside_by_community(const EdgeTiles& edges, const Labels& labels, size_t communities) {
  Buffer<InsideWeights> inside = accumulate<InsideWeights>(communities, edges.size(), [&](Range range, auto* sums) {
    if (!labels.is_cover()) return add_inside_partition(edges, labels.ids.span(), range, sums);
    edges.for_each_edge(range, [&](size_t edge, Index u, Index v) {
      for_each_common(labels.of(u), labels.of(v), [&](const Index* community, const Index*) {
        add_share(sums[*community].edges, edges.weight(edge), labels.of(u).size() * labels.of(v).size());
      });
    });
  });
  for (const EdgeTiles::Loop& loop : edges.loops) {
    const std::span<const Index> own = labels.of(loop.node);
    for (const Index community : own) add_share(inside[community].loops, loop.weight, own.size() * own.size());
  }
  return inside;
}

}  // namespace commeval::tally
