#pragma once

#include "commeval/core/exact_sum.hpp"
#include "commeval/model/edge_tiles.hpp"
#include "commeval/model/labels.hpp"

namespace commeval::tally {

struct Tally {
  Weight volume = 0;  ///< A node in o communities adds degree/o to each.
  u32 size = 0;
  u32 in_graph = 0;
  u32 in_truth = 0;

  bool operator==(const Tally&) const = default;
  friend Tally operator+(const Tally& a, const Tally& b) {
    return {a.volume + b.volume, a.size + b.size, a.in_graph + b.in_graph, a.in_truth + b.in_truth};
  }
};

/// Each community's share of these nodes. The graph's nodes come first and have `degrees`; nodes past the end of
/// `in_truth` are not in the truth.
[[nodiscard]] Buffer<Tally> tally_communities(const Labels& labels, size_t communities, std::span<const Weight> degrees,
                                              std::span<const u8> in_truth);

/// The sums of 1/o and 1/o^2 over a community's nodes, each node being in o communities.
struct Shares {
  ExactSum sum;
  ExactSum squares;

  bool operator==(const Shares&) const = default;
  friend Shares operator+(Shares a, const Shares& b) { return {a.sum += b.sum, a.squares += b.squares}; }

  /// The sum of 1/(o_u o_v) over the pairs of nodes.
  [[nodiscard]] double pairs() const { return (sum.value() * sum.value() - squares.value()) / 2; }
};

/// Over the first `nodes` nodes.
[[nodiscard]] Buffer<Shares> tally_shares(const Labels& labels, size_t communities, size_t nodes);

}  // namespace commeval::tally
