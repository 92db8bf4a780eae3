#pragma once

#include "commeval/tally/key_index.hpp"
#include "commeval/tally/tiling.hpp"
#include "distribute/ownership.hpp"

/// Moves the rows of an edge list into tiles, and the tiles to their ranks.
namespace commeval::distribute {

/// Sorts rows of node numbers by tile. `make(cell, block, row)` gives what is kept of a row.
template <typename Cell, typename Make>
[[nodiscard]] Buckets<Cell> rows_by_tile(const tally::TileGrid& grid, Pairs rows, const Make& make) {
  const std::vector<tally::Chunk> chunks = tally::chunks_of(tally::first_columns(rows));
  Buckets<Cell> tiles = sort_into_buckets<Cell>(grid.tiles(), chunks.size(), [&](size_t part, auto emit) {
    const PairBlock& block = rows[chunks[part].block];
    const Index* first = block.first.low.data();
    const Index* second = block.second.low.data();
    const auto locate = grid.locator();
    for (size_t row = chunks[part].rows.begin, end = chunks[part].rows.end; row < end; ++row) {
      locate(first[row], second[row], [&](u32 tile, u32 cell) { emit(tile, make(cell, block, row)); });
    }
  });
  rows.clear();
  return tiles;
}

[[nodiscard]] inline Buckets<u32> cells_by_tile(const tally::TileGrid& grid, Pairs rows) {
  return rows_by_tile<u32>(grid, std::move(rows), [](u32 cell, const PairBlock&, size_t) { return cell; });
}

template <typename Cell>
[[nodiscard]] std::vector<u64> tile_sizes(const Buckets<Cell>& tiles) {
  std::vector<u64> sizes(tiles.size());
  for (size_t tile = 0; tile < tiles.size(); ++tile) sizes[tile] = tiles[tile].size();
  return sizes;
}

/// Collective. Returns the rows of this rank's tiles.
template <typename Cell>
[[nodiscard]] Buckets<Cell> deal_tiles(const Communicator& group, const Ownership& owners, Buckets<Cell> tiles) {
  if (group.size() == 1) return tiles;
  const Buckets<u64> sizes = group.exchange(owners.split<u64>(tile_sizes(tiles)));
  Buckets<Cell> by_owner{.values = std::move(tiles.values)};
  for (size_t rank = 0; rank < group.size(); ++rank) by_owner.offsets.push_back(tiles.offsets[owners.of(rank).end]);
  const Buckets<Cell> arrived = group.exchange(std::exchange(by_owner, {}));

  Buckets<Cell> mine;
  mine.values.reserve(arrived.values.size());
  auto next = Buffer<u64>::copy_of(arrived.offsets.span());
  for (size_t tile = 0; tile < owners.mine().size(); ++tile) {
    for (size_t sender = 0; sender < group.size(); ++sender) {
      const u64 size = sizes[sender][tile];
      mine.values.append(arrived.values.span().subspan(std::exchange(next[sender], next[sender] + size), size));
    }
    mine.close();
  }
  return mine;
}

}  // namespace commeval::distribute
