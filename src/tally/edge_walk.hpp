#pragma once

#include "commeval/core/accumulate.hpp"
#include "commeval/model/edge_tiles.hpp"
#include "commeval/model/labels.hpp"

namespace commeval::tally {

/// Reads a value at both ends of each edge, at two loads from the cache and no branch for each.
template <typename Value>
class EdgeWalk {
 public:
  struct End {
    Index node;
    Value value;
  };

  EdgeWalk(const EdgeTiles& edges, std::span<const Value> values) : edges_(edges), values_(values) {}

  /// Calls `visit(edge, End, End)` for a range of edges.
  template <typename Visit>
  [[gnu::always_inline]] void over(Range range, const Visit& visit) {
    edges_.for_each_tile(range, [&](EdgeTiles::Corner corner, Range tile) {
      if (tile.size() >= kEdgesWorthFetching) fetch_columns(corner.column);
      const Value* rows = values_.data() + corner.row;
      const Value* columns = values_.data() + corner.column;
      const u32* cells = edges_.cells.values.data();
      const auto step = [&](size_t edge) {
        const u32 row = EdgeTiles::row(cells[edge]);
        const u32 column = EdgeTiles::column(cells[edge]);
        visit(edge, End{corner.row + row, rows[row]}, End{corner.column + column, columns[column]});
      };
      // Rows ascend, by few lines in a stride if the tile is dense.
      const bool is_sparse = tile.size() < EdgeTiles::kMaxSide / 8;
      size_t edge = tile.begin;
      for (const size_t last = edges_.size() - 1; edge + kStride <= tile.end; edge += kStride) {
        __builtin_prefetch(cells + std::min(edge + 32 * kStride, last));
        const u32* ahead = cells + std::min(edge + 8 * kStride, tile.end - kStride);
        if (is_sparse) {
          for (size_t i = 0; i < kStride; ++i) __builtin_prefetch(rows + EdgeTiles::row(ahead[i]));
        } else {
          for (size_t row = 0; row < 4 * kStride; row += kLine) __builtin_prefetch(rows + EdgeTiles::row(*ahead) + row);
        }
#pragma GCC unroll 16
        for (size_t i = 0; i < kStride; ++i) step(edge + i);
      }
      for (; edge < tile.end; ++edge) step(edge);
    });
  }

 private:
  static constexpr size_t kStride = 16;
  static constexpr size_t kLine = 64 / sizeof(Value);
  static constexpr size_t kEdgesWorthFetching = 512;

  /// A tile's columns are read in no order, so their values are fetched first, as a stream.
  void fetch_columns(Index first) {
    if (std::exchange(fetched_, first) == first) return;
    const size_t end = std::min(first + EdgeTiles::kMaxSide, values_.size());
    for (size_t node = first; node < end; node += kLine) __builtin_prefetch(&values_[node], 0, 2);
  }

  const EdgeTiles& edges_;
  std::span<const Value> values_;
  Index fetched_ = kNone;
};

/// Whether two nodes of a partition share a community. Extending the sign of one makes "none" differ from itself.
template <typename Label>
[[nodiscard]] bool are_together(Label a, Label b) {
  return i64{static_cast<std::make_signed_t<Label>>(a)} == i64{b};
}

/// Picks without a branch the edges that may lie inside a community, so that slow work is spent on those alone. For a
/// partition they all do. For a cover it compares one word for each node, in which each community sets a bit.
class InsidePicker {
 public:
  struct Picked {
    Index u;
    Index v;
    size_t edge;
  };

  InsidePicker(const EdgeTiles& edges, const Labels& labels) : edges_(edges), labels_(labels) {
    if (!labels.is_cover()) return;
    signatures_ = tabulate(labels.nodes(), [&](size_t node) {
      u32 bits = 0;
      for (const Index community : labels.of(node)) bits |= 1U << (community * 0x9e3779b1U >> 27);
      return bits;
    });
  }

  /// Calls `use(span of Picked)` for batches of a range of edges.
  template <typename Use>
  void for_each_batch(Range range, const Use& use) const {
    constexpr size_t kBatch = 2048;
    Buffer<Picked> picked(kBatch);
    EdgeWalk walk(edges_, labels_.is_cover() ? signatures_.span() : labels_.ids.span());
    for (size_t first = range.begin; first < range.end; first += kBatch) {
      Picked* next = picked.data();
      const auto pick = [&](auto test) {
        walk.over({first, std::min(first + kBatch, range.end)}, [&](size_t edge, auto u, auto v) {
          *next = {u.node, v.node, edge};
          next += static_cast<size_t>(test(u.value, v.value));
        });
      };
      if (labels_.is_cover()) {
        pick([](u32 a, u32 b) { return (a & b) != 0; });
      } else {
        pick([](Index a, Index b) { return are_together(a, b); });
      }
      use(std::span<const Picked>(picked.data(), next));
    }
  }

 private:
  const EdgeTiles& edges_;
  const Labels& labels_;
  Buffer<u32> signatures_;
};

}  // namespace commeval::tally
