#pragma once

#include <vector>

#include "commeval/core/buckets.hpp"

namespace commeval {

/// A weight in fixed point. A graph's unit makes its total weight about 2^61, so that sums are exact and shares of an
/// edge are precise.
using Weight = u64;

/// One rank's distinct edges. The adjacency matrix is cut into square tiles of at most 2^16 nodes a side, so that an
/// edge takes four bytes and the labels that a tile needs stay in the cache. Nodes are slots in the rank's own list.
struct EdgeTiles {
  static constexpr size_t kMaxSide = size_t{1} << 16;

  struct Corner {
    Index row = 0;
    Index column = 0;
  };
  struct Loop {
    Index node = 0;
    Weight weight = 0;
  };

  std::vector<Corner> corners;  ///< One for each tile.
  Buckets<u32> cells;           ///< Each tile's edges in ascending order, self-loops apart.
  Buffer<Weight> weights;       ///< One for each edge; empty if each weighs `unit`.
  Weight unit = 0;
  Buffer<Loop> loops;

  [[nodiscard]] static constexpr u32 cell(u32 row, u32 column) { return row << 16 | column; }
  [[nodiscard]] static constexpr u32 row(u32 cell) { return cell >> 16; }
  [[nodiscard]] static constexpr u32 column(u32 cell) { return cell & 0xffff; }

  [[nodiscard]] size_t size() const { return cells.values.size(); }
  [[nodiscard]] Weight weight(size_t edge) const { return weights.empty() ? unit : weights[edge]; }

  /// Calls `visit(corner, edges)` with each tile's part of a range of edges.
  template <typename Visit>
  void for_each_tile(Range range, const Visit& visit) const {
    const u64* after = std::upper_bound(cells.offsets.begin(), cells.offsets.end(), range.begin);
    for (auto tile = static_cast<size_t>(after - cells.offsets.begin()) - 1; range.begin < range.end; ++tile) {
      const size_t end = std::min<size_t>(cells.offsets[tile + 1], range.end);
      if (end > range.begin) visit(corners[tile], Range{range.begin, end});
      range.begin = end;
    }
  }

  /// Calls `visit(edge, u, v)` for a range of edges.
  template <typename Visit>
  void for_each_edge(Range range, const Visit& visit) const {
    for_each_tile(range, [&, all = cells.values.data()](Corner corner, Range edges) {
      for (size_t edge = edges.begin; edge < edges.end; ++edge) {
        visit(edge, corner.row + row(all[edge]), corner.column + column(all[edge]));
      }
    });
  }
};

}  // namespace commeval
