#include "commeval/tally/inside_edges.hpp"

#include "tally/common_labels.hpp"
#include "tally/edge_walk.hpp"
#include "tally/narrow_labels.hpp"

namespace commeval::tally {
namespace {

using Picks = std::span<const InsidePicker::Picked>;

/// The edge pass of a sweep.
template <bool kWeighted, typename Label>
InsideTotals partition_totals(const EdgeTiles& edges, std::span<const Label> labels, Range range) {
  u64 count = 0;
  Weight weight = 0;
  EdgeWalk(edges, labels)
      .over(range, [&, weights = edges.weights.data()]([[maybe_unused]] size_t edge, auto u, auto v) {
        const u64 inside = are_together(u.value, v.value);
        count += inside;
        if constexpr (kWeighted) weight += inside * weights[edge];
      });
  InsideTotals totals;
  totals.weights.edges.add_whole(kWeighted ? weight : count * edges.unit);
  totals.count.add_whole(count * edges.unit);
  return totals;
}

/// For values below 2^63, which convert in one instruction.
double fraction(u64 a, u64 b) {
  return static_cast<double>(static_cast<i64>(a)) / static_cast<double>(static_cast<i64>(b));
}

COMMEVAL_WIDE_VECTORS InsideTotals cover_totals(const EdgeTiles& edges, const Labels& labels, Picks picks) {
  const auto list_of = [offsets = labels.offsets.data()](Index node) {
    return Range{offsets[node], offsets[node + 1]};
  };
  InsideTotals totals;
  for (size_t i = 0; i < picks.size(); ++i) {
    const auto& far = picks[std::min(i + 32, picks.size() - 1)];
    const auto& near = picks[std::min(i + 12, picks.size() - 1)];
    for (const Index node : {far.u, far.v}) __builtin_prefetch(&labels.offsets[node]);
    for (const Range list : {list_of(near.u), list_of(near.v)}) {
      for (const size_t at : {list.begin, (list.begin + list.end) / 2, list.end - 1})
        __builtin_prefetch(&labels.ids[at]);
    }
    const Range a = list_of(picks[i].u);
    const Range b = list_of(picks[i].v);
    const double share = fraction(count_common(labels.ids.span(), a, b), a.size() * b.size());
    totals.count += static_cast<double>(edges.unit) * share;
    if (!edges.weights.empty()) totals.weights.edges += static_cast<double>(edges.weights[picks[i].edge]) * share;
  }
  if (edges.weights.empty()) totals.weights.edges = totals.count;
  return totals;
}

InsideTotals totals_without_loops(const EdgeTiles& edges, const Labels& labels, size_t communities) {
  if (!labels.is_cover()) {
    return with_narrow_labels(labels.ids.span(), communities, [&](auto ids) {
      return parallel_sum<InsideTotals>(edges.size(), [&](Range range) {
        return edges.weights.empty() ? partition_totals<false>(edges, ids, range)
                                     : partition_totals<true>(edges, ids, range);
      });
    });
  }
  const InsidePicker picker(edges, labels);
  return parallel_sum<InsideTotals>(edges.size(), [&](Range range) {
    InsideTotals totals;
    picker.for_each_batch(range, [&](Picks picks) { totals += cover_totals(edges, labels, picks); });
    return totals;
  });
}

/// Adds a weight over `ways`; whole weights stay exact.
void add_part(ExactSum& sum, Weight weight, u64 ways) {
  if (ways == 1) {
    sum.add_whole(weight);
  } else {
    sum += fraction(weight, ways);
  }
}

}  // namespace

InsideTotals inside_totals(const EdgeTiles& edges, const Labels& labels, size_t communities) {
  InsideTotals totals = totals_without_loops(edges, labels, communities);
  for (const EdgeTiles::Loop& loop : edges.loops) {
    add_part(totals.weights.loops, loop.weight, std::max<size_t>(labels.of(loop.node).size(), 1));
  }
  return totals;
}

Buffer<InsideWeights> inside_by_community(const EdgeTiles& edges, const Labels& labels, size_t communities) {
  const InsidePicker picker(edges, labels);
  Buffer<InsideWeights> inside = accumulate<InsideWeights>(communities, edges.size(), [&](Range range, auto* sums) {
    picker.for_each_batch(range, [&](Picks picks) {
      if (!labels.is_cover()) {
        for (const auto& pick : picks) sums[labels.ids[pick.u]].edges.add_whole(edges.weight(pick.edge));
        return;
      }
      for (const auto& pick : picks) {
        const std::span<const Index> a = labels.of(pick.u);
        const std::span<const Index> b = labels.of(pick.v);
        for_each_common(a, b, [&](const Index* community, const Index*) {
          add_part(sums[*community].edges, edges.weight(pick.edge), a.size() * b.size());
        });
      }
    });
  });
  for (const EdgeTiles::Loop& loop : edges.loops) {
    const std::span<const Index> own = labels.of(loop.node);
    for (const Index community : own) add_part(inside[community].loops, loop.weight, own.size() * own.size());
  }
  return inside;
}

}  // namespace commeval::tally
