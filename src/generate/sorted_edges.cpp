#include "generate/sorted_edges.hpp"

#include <tuple>

namespace commeval::generate {
namespace {

constexpr size_t kSamplesPerRank = 1024;
constexpr size_t kPiecesPerThread = 16;

constexpr auto kByEnds = [](const KeyedEdge& a, const KeyedEdge& b) { return a.ends() < b.ends(); };

Buffer<KeyedEdge> flatten(Pairs rows) {
  Buffer<KeyedEdge> edges;
  edges.reserve(row_count(rows));
  for (PairBlock& block : rows) {
    for (size_t row = 0; row < block.size(); ++row) {
      const Key first = block.first[row];
      const Key second = block.second[row];
      edges.push_back(
          {std::min(first, second), std::max(first, second), block.weights.empty() ? 1 : block.weights[row]});
    }
    block = {};
  }
  return edges;
}

/// Collective. One step of a sample sort: `pieces` ascending ranges of edges, with the same bounds on all ranks.
Buckets<KeyedEdge> cut_into_ranges(const comm::Communicator& ranks, Buffer<KeyedEdge> edges, size_t pieces) {
  Buffer<KeyedEdge> mine;
  for (size_t i = 0; i < edges.size(); i += 1 + edges.size() / kSamplesPerRank) mine.push_back(edges[i]);
  Buffer<KeyedEdge> samples = ranks.all_gather_lists<KeyedEdge>(mine).values;
  std::sort(samples.begin(), samples.end(), kByEnds);
  std::vector<KeyedEdge> bounds;
  for (size_t piece = 1; piece < pieces && !samples.empty(); ++piece)
    bounds.push_back(samples[slice(samples.size(), pieces, piece).begin]);
  return sort_into_buckets<KeyedEdge>(pieces, edges.size(), [&](size_t i, const auto& emit) {
    emit(static_cast<size_t>(std::upper_bound(bounds.begin(), bounds.end(), edges[i], kByEnds) - bounds.begin()),
         edges[i]);
  });
}

void merge_repeats(Buffer<KeyedEdge>& edges) {
  size_t kept = 0;
  for (const KeyedEdge edge : edges) {
    if (kept > 0 && edges[kept - 1].ends() == edge.ends()) {
      edges[kept - 1].weight += edge.weight;
    } else {
      edges[kept++] = edge;
    }
  }
  edges.resize(kept);
}

}  // namespace

Buffer<KeyedEdge> sorted_edges(const comm::Communicator& ranks, Pairs rows) {
  Buffer<KeyedEdge> mine = flatten(std::move(rows));
  if (ranks.size() > 1) mine = ranks.exchange(cut_into_ranges(ranks, std::move(mine), ranks.size())).values;
  Buckets<KeyedEdge> pieces = cut_into_ranges({}, std::move(mine), kPiecesPerThread * thread_count());
  parallel_for(pieces.size(), [&](size_t piece) {
    std::sort(pieces[piece].begin(), pieces[piece].end(), [](const KeyedEdge& a, const KeyedEdge& b) {
      return std::tie(a.lower, a.higher, a.weight) < std::tie(b.lower, b.higher, b.weight);
    });
  });
  merge_repeats(pieces.values);
  return std::move(pieces.values);
}

}  // namespace commeval::generate
