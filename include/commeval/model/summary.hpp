#pragma once

#include <optional>
#include <vector>

#include "commeval/core/exact_sum.hpp"
#include "commeval/model/edge_tiles.hpp"

namespace commeval {

[[nodiscard]] constexpr u64 pairs_among(u64 nodes) { return nodes * (nodes - 1) / 2; }

/// How many sets have each size: distinct positive sizes in ascending order.
struct SizeCount {
  u64 size = 0;
  u64 count = 0;
};
using SizeCounts = std::vector<SizeCount>;

struct Census {
  u64 communities = 0;
  u64 nodes = 0;
  u64 unknown_nodes = 0;
  std::optional<u64> unassigned_nodes;  ///< Needs a graph.
  bool overlapping = false;
};

/// Sums over the candidate's communities x, each matched with the truth community y that it overlaps most.
struct MatchTotals {
  u64 communities = 0;
  u64 matched = 0;
  u64 exact = 0;
  u64 overestimates = 0;
  u64 underestimates = 0;
  ExactSum precision;
  ExactSum recall;
  ExactSum f1;

  /// Adds the members above; those below are set once, for all ranks together.
  MatchTotals& operator+=(const MatchTotals& other);

  double f1_variance = 0;
  u64 truth_communities = 0;
  u64 matched_truth_communities = 0;
};

/// The contingency table of two partitions of the same nodes. Every measure on it depends on these sizes alone.
struct Contingency {
  u64 nodes = 0;
  SizeCounts candidate;
  SizeCounts truth;
  SizeCounts cells;
  u64 largest_cells = 0;  ///< The largest cell of each row and of each column, added up.
};

/// Sums over one side's communities, each against the best of the other side.
struct BestPairs {
  u64 communities = 0;
  ExactSum f1;
  ExactSum root_precision_recall;

  BestPairs& operator+=(const BestPairs& other);
};

/// Sums over one side's communities x, as yes-or-no variables, against the other side Y.
struct Entropies {
  u64 communities = 0;
  ExactSum own;          ///< H(x)
  ExactSum conditional;  ///< H(x|Y)
  ExactSum normalised;   ///< H(x|Y) / H(x)

  Entropies& operator+=(const Entropies& other);
};

template <typename T>
struct BothSides {
  T candidate;
  T truth;
};

/// Node pairs by the number of communities that they share.
struct SharedPairs {
  BothSides<std::vector<u64>> by_count;  ///< From 0 shared communities up.
  u64 agreeing = 0;                      ///< Pairs that share as many on both sides.
};

/// In a cover, an edge or pair (u, v) inside a community counts 1/(o_u o_v), and a node adds degree/o to a volume.
struct EdgeTotals {
  u64 nodes = 0;
  u64 edges = 0;  ///< Self-loops included.
  u64 self_loops = 0;
  Weight total = 0;
  double weight_scale = 1;  ///< The file's weight that one unit of Weight stands for.
  Weight inside = 0;        ///< Self-loops excluded.
  Weight inside_loops = 0;
  double inside_edges = 0;  ///< As `inside`, if every edge weighed 1.
  u128 volume_squares = 0;
  double inside_pairs = 0;
  bool overlapping = false;
};

/// The defined values of a score over the communities.
struct Spread {
  u64 count = 0;
  ExactSum sum;
  double lowest = std::numeric_limits<double>::infinity();
  double highest = -std::numeric_limits<double>::infinity();

  Spread& operator+=(double value);
  Spread& operator+=(const Spread& other);
};

struct Profiles {
  Spread conductance;
  Spread density;

  Profiles& operator+=(const Profiles& other);
};

struct Holdout {
  u64 hidden = 0;
  double hidden_inside = 0;
};

/// All that the formulas know of a candidate. A part is absent if nothing asked for it or the inputs do not allow it.
struct Summary {
  Census census;
  std::optional<MatchTotals> matches;
  std::optional<Contingency> contingency;
  std::optional<BothSides<BestPairs>> best_pairs;
  std::optional<BothSides<Entropies>> entropies;
  std::optional<SharedPairs> shared_pairs;
  std::optional<EdgeTotals> edges;
  std::optional<Profiles> profiles;
  std::optional<u64> disconnected;
  std::optional<Holdout> holdout;
  double resolution = 1;
};

/// Collects sizes into SizeCounts, at one increment for each small size.
class SizeCounter {
 public:
  void add(u64 size, u64 count = 1) {
    if (size < small_.size()) {
      small_[size] += count;
    } else {
      large_.push_back({size, count});
    }
  }

  void add(std::span<const SizeCount> counts);
  [[nodiscard]] SizeCounts counts() const;

 private:
  std::vector<u64> small_ = std::vector<u64>(512);
  SizeCounts large_;
};

/// The node pairs inside the sets.
[[nodiscard]] u128 pairs_inside(const SizeCounts& sizes);

}  // namespace commeval
