#include "commeval/tally/tiling.hpp"

#include <array>
#include <bit>
#include <mutex>
#include <numeric>

#include "commeval/core/accumulate.hpp"
#include "tally/edge_walk.hpp"

namespace commeval::tally {
namespace {

u32 cell_of(u32 cell) { return cell; }
u32 cell_of(const WeightedCell& cell) { return cell.cell; }

/// Three passes of a radix sort, unless the cells are few or sorted already.
template <typename Cell>
void sort_cells(std::span<Cell> cells, Buffer<Cell>& scratch) {
  const auto before = [](const Cell& a, const Cell& b) { return cell_of(a) < cell_of(b); };
  if (std::ranges::is_sorted(cells, before)) return;
  if (cells.size() < 256) {
    std::ranges::sort(cells, before);
    return;
  }
  constexpr int kBits = 11;
  constexpr u32 kMask = (1U << kBits) - 1;
  std::array<std::array<size_t, kMask + 1>, 3> cursors{};
  for (const Cell& cell : cells) {
    for (size_t pass = 0; pass < 3; ++pass) ++cursors[pass][cell_of(cell) >> kBits * pass & kMask];
  }
  scratch.clear();
  scratch.append(cells);
  std::span<Cell> from = scratch.span();
  std::span<Cell> to = cells;
  for (size_t pass = 0; pass < 3; ++pass, std::swap(from, to)) {
    std::exclusive_scan(cursors[pass].begin(), cursors[pass].end(), cursors[pass].begin(), size_t{0});
    for (const Cell& cell : from) to[cursors[pass][cell_of(cell) >> kBits * pass & kMask]++] = cell;
  }
}

std::span<u32> merge_repeats(std::span<u32> cells) { return {cells.begin(), std::unique(cells.begin(), cells.end())}; }

std::span<WeightedCell> merge_repeats(std::span<WeightedCell> cells) {
  size_t kept = 0;
  for (const WeightedCell& cell : cells) {
    if (kept != 0 && cells[kept - 1].cell == cell.cell) {
      cells[kept - 1].weight += cell.weight;
    } else {
      cells[kept++] = cell;
    }
  }
  return cells.first(kept);
}

/// Moves the self-loops of a tile on the diagonal to `loops`, and returns the other cells.
template <typename Cell>
std::span<Cell> take_loops(std::span<Cell> cells, Index first_node, Buffer<EdgeTiles::Loop>& loops) {
  size_t kept = 0;
  for (const Cell& cell : cells) {
    const u32 row = EdgeTiles::row(cell_of(cell));
    if (row != EdgeTiles::column(cell_of(cell))) {
      cells[kept++] = cell;
    } else if constexpr (std::is_same_v<Cell, WeightedCell>) {
      loops.push_back({first_node + row, cell.weight});
    } else {
      loops.push_back({first_node + row, 0});
    }
  }
  return cells.first(kept);
}

/// Runs `body(tiles)` on ranges of tiles, enough of them to even out the threads' work.
void parallel_tiles(size_t tiles, const std::function<void(Range)>& body) {
  const size_t tasks = std::min(tiles, 32 * thread_count());
  parallel_for(tasks, [&](size_t task) { body(slice(tiles, tasks, task)); });
}

}  // namespace

TileGrid::TileGrid(size_t nodes, size_t ranks) : shift_(16) {
  const auto blocks_at = [&](int shift) { return (nodes + (size_t{1} << shift) - 1) >> shift; };
  constexpr size_t kTilesPerRank = 32;
  while (shift_ > 0 && blocks_at(shift_) * blocks_at(shift_) < 2 * kTilesPerRank * (ranks - 1)) --shift_;
  blocks_ = blocks_at(shift_);
  numbers_.resize(blocks_ * blocks_);
  // A column of a patch stays in the cache, so patches are large, but each rank should have several.
  size_t patch_side = 64;
  while (patch_side > 1 && 4 * patch_side * patch_side * (ranks - 1) > blocks_ * blocks_) patch_side /= 2;
  number_tiles(0, 0, std::bit_ceil(blocks_), patch_side);
}

void TileGrid::number_tiles(size_t row, size_t column, size_t side, size_t patch_side) {
  if (row > column || column >= blocks_) return;
  if (side > patch_side) {
    side /= 2;
    for (const size_t right : {size_t{0}, side}) {
      for (const size_t down : {size_t{0}, side}) number_tiles(row + down, column + right, side, patch_side);
    }
    return;
  }
  for (size_t right = column; right < std::min(column + side, blocks_); ++right) {
    for (size_t down = row; down < std::min(row + side, right + 1); ++down) {
      numbers_[down * blocks_ + right] = static_cast<u32>(corners_.size());
      corners_.push_back({static_cast<Index>(down << shift_), static_cast<Index>(right << shift_)});
    }
  }
}

template <typename Cell>
EdgeTiles merge_rows(Buckets<Cell> rows, std::vector<EdgeTiles::Corner> corners) {
  EdgeTiles edges;
  edges.corners = std::move(corners);
  edges.cells.offsets.resize(rows.size() + 1);
  std::mutex loops_mutex;
  parallel_tiles(rows.size(), [&](Range tiles) {
    Buffer<Cell> scratch;
    Buffer<EdgeTiles::Loop> loops;
    for (size_t tile = tiles.begin; tile < tiles.end; ++tile) {
      sort_cells(rows[tile], scratch);
      std::span<Cell> cells = merge_repeats(rows[tile]);
      const EdgeTiles::Corner corner = edges.corners[tile];
      if (corner.row == corner.column) cells = take_loops(cells, corner.row, loops);
      edges.cells.offsets[tile + 1] = cells.size();
    }
    const std::lock_guard lock(loops_mutex);
    edges.loops.append(loops.span());
  });
  std::partial_sum(edges.cells.offsets.begin(), edges.cells.offsets.end(), edges.cells.offsets.begin());

  constexpr bool kWeighted = std::is_same_v<Cell, WeightedCell>;
  const size_t count = edges.cells.offsets.back();
  if constexpr (kWeighted) {
    edges.weights.resize(count);
  } else if (count == rows.values.size()) {
    edges.cells.values = std::move(rows.values);
    return edges;
  }
  edges.cells.values.resize(count);
  parallel_tiles(rows.size(), [&](Range tiles) {
    for (size_t tile = tiles.begin; tile < tiles.end; ++tile) {
      const Cell* cell = rows[tile].data();
      for (size_t edge = edges.cells.offsets[tile], end = edges.cells.offsets[tile + 1]; edge < end; ++edge, ++cell) {
        edges.cells.values[edge] = cell_of(*cell);
        if constexpr (kWeighted) edges.weights[edge] = cell->weight;
      }
    }
  });
  return edges;
}

template EdgeTiles merge_rows(Buckets<u32>, std::vector<EdgeTiles::Corner>);
template EdgeTiles merge_rows(Buckets<WeightedCell>, std::vector<EdgeTiles::Corner>);

Buffer<Weight> weighted_degrees(const EdgeTiles& edges, size_t slots) {
  const auto add_up = [&]<typename T>(T /*type*/, const auto& weight) {
    return accumulate<T>(slots, edges.size(), [&](Range range, T* degrees) {
      EdgeWalk<T>(edges, {degrees, slots}).over(range, [&](size_t edge, auto u, auto v) {
        degrees[u.node] += weight(edge);
        degrees[v.node] += weight(edge);
      });
    });
  };
  Buffer<Weight> degrees;
  if (edges.weights.empty()) {
    const Buffer<u32> counts = add_up(u32{}, [](size_t) { return 1U; });
    degrees = tabulate(slots, [&](size_t slot) { return counts[slot] * edges.unit; });
  } else {
    degrees = add_up(Weight{}, [&](size_t edge) { return edges.weights[edge]; });
  }
  for (const EdgeTiles::Loop& loop : edges.loops) degrees[loop.node] += 2 * loop.weight;
  return degrees;
}

}  // namespace commeval::tally
