#pragma once

#include "commeval/core/buckets.hpp"

namespace commeval {

/// The communities of each node. A partition has one label a node, kNone for none, and no offsets. A cover has
/// ascending lists without repeats: node u's is ids[offsets[u], offsets[u + 1]).
struct Labels {
  Buffer<Index> ids;
  Buffer<u64> offsets;

  [[nodiscard]] bool is_cover() const { return !offsets.empty(); }
  [[nodiscard]] size_t nodes() const { return is_cover() ? offsets.size() - 1 : ids.size(); }

  [[nodiscard]] std::span<const Index> of(size_t node) const {
    if (is_cover()) return {ids.data() + offsets[node], ids.data() + offsets[node + 1]};
    return {ids.data() + node, ids[node] == kNone ? 0U : 1U};
  }

  /// Calls `visit(node, community)` for each membership of a range of nodes.
  template <typename Visit>
  void for_each(Range range, const Visit& visit) const {
    for (size_t node = range.begin; node < range.end; ++node) {
      for (const Index community : of(node)) visit(node, community);
    }
  }
};

}  // namespace commeval
