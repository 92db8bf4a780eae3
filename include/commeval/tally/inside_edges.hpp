#pragma once

#include "commeval/core/exact_sum.hpp"
#include "commeval/model/edge_tiles.hpp"
#include "commeval/model/labels.hpp"

/// Passes over a rank's edges, given the labels of its slots. An edge (u, v) inside a community counts 1/(o_u o_v),
/// its ends being in o_u and o_v communities.
namespace commeval::tally {

/// In units of Weight, with the fractions that covers give.
struct InsideWeights {
  ExactSum edges;  ///< Self-loops excluded.
  ExactSum loops;

  bool operator==(const InsideWeights&) const = default;
  friend InsideWeights operator+(InsideWeights a, const InsideWeights& b) {
    return {a.edges += b.edges, a.loops += b.loops};
  }
};

struct InsideTotals {
  InsideWeights weights;  ///< A node without a community counts as a singleton.
  ExactSum count;         ///< As `weights.edges`, if every edge weighed the unit.

  InsideTotals& operator+=(const InsideTotals& other) {
    return *this = {weights + other.weights, count += other.count};
  }
};

[[nodiscard]] InsideTotals inside_totals(const EdgeTiles& edges, const Labels& labels, size_t communities);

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
