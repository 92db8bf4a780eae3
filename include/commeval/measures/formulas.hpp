#pragma once

#include "commeval/model/summary.hpp"

/// The measures as pure functions of a candidate's summary. Each is NaN where it would divide by zero.
namespace commeval::measures {

template <typename A, typename B>
[[nodiscard]] constexpr double ratio(A numerator, B denominator) {
  return denominator == 0 ? kUndefined : static_cast<double>(numerator) / static_cast<double>(denominator);
}

// Rossetti, Pappalardo and Rinzivillo 2016

/// A candidate community x and a truth community y that share `overlap` nodes.
struct Pairing {
  u64 overlap = 0;
  u64 x = 0;
  u64 y = 0;

  [[nodiscard]] double precision() const { return ratio(overlap, x); }
  [[nodiscard]] double recall() const { return ratio(overlap, y); }
  [[nodiscard]] double f1() const { return ratio(2 * overlap, x + y); }
};

/// The bin of a/b, in integers so that a value on a border falls on the same side everywhere.
[[nodiscard]] constexpr size_t bin_of(u64 a, u64 b, u64 bins) { return std::min(bins - 1, a * bins / b); }

[[nodiscard]] double f1_mean(const MatchTotals& matches);
[[nodiscard]] double truth_coverage(const MatchTotals& matches);
[[nodiscard]] double redundancy(const MatchTotals& matches);

/// Mean F1 looks from the candidate only; this also punishes truth communities that are missed or matched many times.
[[nodiscard]] double nf1(const MatchTotals& matches);

// Cazabet, Chawuthai and Takeda 2015, with weights scaled to a mean of 1

/// The share of the weight that lies inside communities, self-loops included.
[[nodiscard]] double edge_recall(const EdgeTotals& totals);

/// That share if edges were rewired at random, keeping the degrees.
[[nodiscard]] double expected_recall(const EdgeTotals& totals);

/// The share of node pairs that lie inside communities.
[[nodiscard]] double pair_share(const EdgeTotals& totals);

[[nodiscard]] double modularity(const EdgeTotals& totals, double resolution = 1);

/// Section V.1: modularity times the degree-corrected density. Self-loops count toward modularity but not density.
[[nodiscard]] double mdensity(const EdgeTotals& totals);

/// The edges that `inside` stands for, over `pairs`.
[[nodiscard]] double density(const EdgeTotals& totals, double inside, double pairs);
[[nodiscard]] double density_gain(const EdgeTotals& totals);

/// Section III.1, with the expected number of sampled false positives in place of a sample.
[[nodiscard]] double holdout_precision(const Holdout& holdout, const EdgeTotals& totals);

// Other measures on the graph

/// The cut over the smaller of the community's volume and the rest. `inside` includes self-loops.
[[nodiscard]] double conductance(const EdgeTotals& totals, Weight volume, Weight inside);

/// The constant Potts objective (Traag, Van Dooren and Nesterov 2011), in the file's weights.
[[nodiscard]] double constant_potts(const EdgeTotals& totals, double resolution);

/// Aldecoa and Marin 2011: -log10 of the chance that as many randomly placed edges or more fall inside. It ignores
/// weights and self-loops, and is NaN for a cover.
[[nodiscard]] double surprise(const EdgeTotals& totals);

/// Traag, Aldecoa and Delvenne 2015: the total weight times the divergence of edge_recall from pair_share, in nats.
[[nodiscard]] double asymptotic_surprise(const EdgeTotals& totals);

// Two partitions. Equal ones score 1, or a distance of 0, even where the formula would divide by zero.

[[nodiscard]] double nmi(const Contingency& table);
[[nodiscard]] double variation_of_information(const Contingency& table);
[[nodiscard]] double homogeneity(const Contingency& table);
[[nodiscard]] double completeness(const Contingency& table);

/// Vinh, Epps and Bailey 2010, with the arithmetic mean. Costs a few steps for each pair of distinct sizes.
[[nodiscard]] double ami(const Contingency& table);

[[nodiscard]] double ari(const Contingency& table);
[[nodiscard]] double rand_index(const Contingency& table);
[[nodiscard]] double pair_precision(const Contingency& table);
[[nodiscard]] double pair_recall(const Contingency& table);
[[nodiscard]] double pair_jaccard(const Contingency& table);
[[nodiscard]] double fowlkes_mallows(const Contingency& table);

/// Van Dongen 2000: the nodes to move from each partition to their common refinement.
[[nodiscard]] double split_join(const Contingency& table);

// Two covers

/// The entropies of communities as yes-or-no variables over a number of nodes, in nats.
class CommunityEntropy {
 public:
  explicit CommunityEntropy(u64 nodes);

  [[nodiscard]] double of(u64 size) const { return term(size) + term(nodes_ - size); }

  /// H(x, y), or infinity if x is more like the complement of y than like y (Lancichinetti et al. 2009, B.14).
  [[nodiscard]] double joint(const Pairing& pair) const {
    const double alike = term(nodes_ + pair.overlap - pair.x - pair.y) + term(pair.overlap);
    const double unlike = term(pair.x - pair.overlap) + term(pair.y - pair.overlap);
    return alike > unlike ? alike + unlike : std::numeric_limits<double>::infinity();
  }

  /// Whether joint() can be finite for disjoint communities of these sizes. It needs them to hold over half the nodes,
  /// because h(b) + h(c) >= h(b + c), which is at least h(1 - b - c) up to there.
  [[nodiscard]] bool may_match_disjoint(u64 x, u64 y) const { return 2 * (x + y) > nodes_; }

  /// Adds a community whose lowest H(x, y) - H(y) is `conditional`.
  void add(Entropies& sums, u64 size, double conditional) const;

 private:
  /// -q ln q for q = count / nodes.
  [[nodiscard]] double term(u64 count) const {
    if (count < few_.size()) return few_[count];
    return nodes_ - count < nearly_all_.size() ? nearly_all_[nodes_ - count] : compute_term(count);
  }
  [[nodiscard]] double compute_term(u64 count) const;

  u64 nodes_;
  std::vector<double> few_;
  std::vector<double> nearly_all_;
};

/// McDaid, Greene and Hurley 2011.
[[nodiscard]] double onmi_max(const BothSides<Entropies>& sides);

/// Lancichinetti, Fortunato and Kertesz 2009.
[[nodiscard]] double onmi_lfk(const BothSides<Entropies>& sides);

/// Collins and Dent 1988.
[[nodiscard]] double omega(const SharedPairs& pairs);

[[nodiscard]] double f1_arithmetic(const BothSides<BestPairs>& sides);
[[nodiscard]] double f1_harmonic(const BothSides<BestPairs>& sides);

/// As f1_harmonic, scoring a pair by the root of precision times recall (Lutov, Khayati and Cudre-Mauroux 2019).
[[nodiscard]] double f1_probabilistic(const BothSides<BestPairs>& sides);

}  // namespace commeval::measures
