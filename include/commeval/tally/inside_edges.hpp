#pragma once

#include "commeval/model/edge_tiles.hpp"
#include "commeval/model/labels.hpp"
#include "commeval/tally/group_by_index.hpp"

/// Passes over a rank's edges, given the labels of its slots. An edge (u, v) inside a community counts 1/(o_u o_v),
/// its ends being in o_u and o_v communities.
namespace commeval::tally {

struct InsideTotals {
  Weight weight = 0;  ///< Self-loops excluded.
  Weight count = 0;   ///< As `weight`, if every edge weighed the unit.
  Weight loops = 0;   ///< A node without a community counts as a singleton.

  InsideTotals& operator+=(const InsideTotals& other) {
    return *this = {weight + other.weight, count + other.count, loops + other.loops};
  }
};

[[nodiscard]] InsideTotals inside_totals(const EdgeTiles& edges, const Labels& labels);

struct InsideWeights {
  Weight edges = 0;
  Weight loops = 0;

  bool operator==(const InsideWeights&) const = default;
  friend InsideWeights operator+(InsideWeights a, InsideWeights b) { return {a.edges + b.edges, a.loops + b.loops}; }
};

[[nodiscard]] Buffer<InsideWeights> inside_by_community(const EdgeTiles& edges, const Labels& labels,
                                                        size_t communities);

/// An edge inside a community.
struct Link {
  Index community = 0;
  Index u = 0;
  Index v = 0;
};

/// A spanning forest of each community's inside edges.
[[nodiscard]] Buffer<Link> spanning_links(const EdgeTiles& edges, const Labels& labels);

/// A spanning forest of each community's links.
[[nodiscard]] Buffer<Link> spanning_links(std::span<const Link> links);

}  // namespace commeval::tally
