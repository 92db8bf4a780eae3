#include "distribute/graph_shard.hpp"

#include <bit>
#include <cmath>
#include <numeric>

#include "distribute/route.hpp"
#include "distribute/tile_rows.hpp"

namespace commeval::distribute {
namespace {

/// The total weight stays below 2^61, so that twice it fits a word and its square fits two.
constexpr int kWeightBits = 61;

template <typename T, typename Add>
T sum_over_weights(const Pairs& rows, const Add& add) {
  const std::vector<tally::Chunk> chunks = tally::chunks_of(tally::first_columns(rows));
  return parallel_sum<T>(chunks.size() * tally::Chunk::kRows, [&](Range range) {
    T sum{};
    for (const tally::Chunk& chunk : tally::chunks_in(chunks, range)) {
      for (const double weight : rows[chunk.block].weights.span().subspan(chunk.rows.begin, chunk.rows.size()))
        add(sum, weight);
    }
    return sum;
  });
}

/// Turns a file's weights into fixed point. The scale is a power of two, so whole weights stay exact.
class WeightScale {
 public:
  /// Collective.
  WeightScale(const Communicator& group, const Pairs& rows) {
    struct Largest {
      double value = 0;
      Largest& operator+=(Largest other) { return *this = {std::max(value, other.value)}; }
    };
    const Largest largest =
        group.sum(sum_over_weights<Largest>(rows, [](Largest& all, double weight) { all += {weight}; }));
    if (largest.value == 0) return;
    constexpr int kLowestExponent = -1000;  // Keeps the factor finite.
    below_two_ = std::ldexp(1.0, -std::max(std::ilogb(largest.value), kLowestExponent));
    to_units_ = std::ldexp(1.0, kWeightBits);
    const u128 total =
        group.sum(sum_over_weights<u128>(rows, [scale = *this](u128& sum, double weight) { sum += scale(weight); }));
    to_units_ = std::ldexp(to_units_, kWeightBits - 1 - std::ilogb(std::max(static_cast<double>(total), to_units_)));
  }

  [[nodiscard]] Weight operator()(double weight) const {
    return static_cast<Weight>(static_cast<i64>(std::rint(weight * below_two_ * to_units_)));
  }
  [[nodiscard]] double file_weight_of_one() const { return 1 / below_two_ / to_units_; }

 private:
  double below_two_ = 1;
  double to_units_ = 1;
};

/// Plans the halo, which holds whole blocks of nodes, and returns the corners of this rank's tiles as slots.
std::vector<EdgeTiles::Corner> plan_halo(const NodeSet& nodes, GraphShard& shard) {
  const int shift = shard.grid.shift();
  std::vector<EdgeTiles::Corner> corners;
  std::vector<bool> touched(shard.grid.blocks());
  for (size_t tile = shard.tiles.mine().begin; tile < shard.tiles.mine().end; ++tile) {
    corners.push_back(shard.grid.corner(tile));
    touched[corners.back().row >> shift] = touched[corners.back().column >> shift] = true;
  }
  Buffer<Index> needed;
  std::vector<Index> first_slot(touched.size());
  for (size_t block = 0; block < touched.size(); ++block) {
    first_slot[block] = static_cast<Index>(needed.size());
    const size_t count = touched[block] ? std::min(size_t{1} << shift, nodes.base.size() - (block << shift)) : 0;
    needed.resize(needed.size() + count);
    std::iota(needed.end() - count, needed.end(), static_cast<Index>(block << shift));
  }
  shard.halo = Halo(nodes.group, nodes.base.ownership(), needed);
  for (EdgeTiles::Corner& corner : corners)
    corner = {first_slot[corner.row >> shift], first_slot[corner.column >> shift]};
  return corners;
}

template <typename Cell>
void take_tiles(const NodeSet& nodes, Buckets<Cell> tiles, GraphShard& shard) {
  std::vector<u64> sizes = tile_sizes(tiles);
  nodes.group.sum_each(sizes);
  shard.tiles = Ownership::balanced(nodes.group, sizes);
  tiles = deal_tiles(nodes.group, shard.tiles, std::move(tiles));
  shard.edges = tally::merge_rows(std::move(tiles), plan_halo(nodes, shard));
}

}  // namespace

GraphShard build_graph_shard(const NodeSet& nodes, Pairs rows, bool weighted) {
  const Communicator& group = nodes.group;
  GraphShard shard;
  EdgeTotals& totals = shard.totals;
  shard.grid = tally::TileGrid(nodes.base.size(), group.size());
  if (weighted) {
    const WeightScale scale(group, rows);
    totals.weight_scale = scale.file_weight_of_one();
    const auto weigh = [scale](u32 cell, const PairBlock& block, size_t row) {
      return tally::WeightedCell{cell, scale(block.weights[row])};
    };
    take_tiles(nodes, rows_by_tile<tally::WeightedCell>(shard.grid, std::move(rows), weigh), shard);
  } else {
    take_tiles(nodes, cells_by_tile(shard.grid, std::move(rows)), shard);
  }

  EdgeTiles& edges = shard.edges;
  totals.nodes = nodes.base.size();
  totals.self_loops = group.sum(u64{edges.loops.size()});
  totals.edges = group.sum(u64{edges.size()}) + totals.self_loops;
  edges.unit = Weight{1} << (kWeightBits - std::bit_width(totals.edges));
  if (!weighted) {
    totals.weight_scale = 1 / static_cast<double>(edges.unit);
    for (EdgeTiles::Loop& loop : edges.loops) loop.weight = edges.unit;
  }
  shard.degrees = shard.halo.reduce(tally::weighted_degrees(edges, shard.halo.slots()));
  totals.total = group.sum(std::accumulate(shard.degrees.begin(), shard.degrees.end(), Weight{0})) / 2;
  return shard;
}

}  // namespace commeval::distribute
