#pragma once

#include "commeval/model/edge_tiles.hpp"

namespace commeval::tally {

/// Cuts the upper triangle of the adjacency matrix into tiles, numbered column by column in square patches that
/// follow a Z curve. A run of tiles therefore touches few blocks of nodes, which suits the caches and keeps small what
/// a rank needs from the others.
class TileGrid {
 public:
  TileGrid() = default;

  /// Fine enough that `ranks` ranks can take even shares.
  TileGrid(size_t nodes, size_t ranks);

  [[nodiscard]] size_t tiles() const { return corners_.size(); }
  [[nodiscard]] size_t blocks() const { return blocks_; }
  [[nodiscard]] int shift() const { return shift_; }

  /// The first row and column of a tile, as node numbers.
  [[nodiscard]] EdgeTiles::Corner corner(size_t tile) const { return corners_[tile]; }

  /// A function that calls `emit(tile, cell)` for the edge (u, v). It holds copies of what it reads, which lets a loop
  /// keep them in registers.
  [[nodiscard]] auto locator() const {
    return [shift = shift_, mask = (1U << shift_) - 1, blocks = blocks_, numbers = numbers_.data()](Index u, Index v,
                                                                                                    const auto& emit) {
      const Index row = u < v ? u : v;
      const Index column = u ^ v ^ row;
      emit(numbers[(row >> shift) * blocks + (column >> shift)], EdgeTiles::cell(row & mask, column & mask));
    };
  }

 private:
  void number_tiles(size_t row, size_t column, size_t side, size_t patch_side);

  int shift_ = 0;
  size_t blocks_ = 0;
  std::vector<u32> numbers_;
  std::vector<EdgeTiles::Corner> corners_;
};

#pragma pack(push, 4)
struct WeightedCell {
  u32 cell;
  Weight weight;
};
#pragma pack(pop)

/// Sorts each tile's rows, merges repeated ones, and sets self-loops apart. `Cell` is u32, or WeightedCell, the
/// weights of repeats then adding up. The caller sets the unit, and the weight of unweighted self-loops.
template <typename Cell>
[[nodiscard]] EdgeTiles merge_rows(Buckets<Cell> rows, std::vector<EdgeTiles::Corner> corners);

/// The weight of the edges at each slot; a self-loop counts twice.
[[nodiscard]] Buffer<Weight> weighted_degrees(const EdgeTiles& edges, size_t slots);

}  // namespace commeval::tally
