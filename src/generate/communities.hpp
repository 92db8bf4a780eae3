#pragma once

#include "commeval/core/buckets.hpp"
#include "generate/planted.hpp"

namespace commeval::generate {

/// Each node's label in a partition into exactly `count` communities: planted blocks, as a detector might find them.
[[nodiscard]] Buffer<Index> draw_partition(const Planted& planted, size_t count, Random random);

/// The ascending nodes of `count` overlapping communities, with about 1.75 memberships for each node of the graph.
/// Each is a planted block that lacks some nodes, spills over the next blocks, and has a few members far away.
[[nodiscard]] Buckets<Index> draw_cover(const Planted& planted, size_t count, Random random);

}  // namespace commeval::generate
