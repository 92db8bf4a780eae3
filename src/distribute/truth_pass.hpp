#pragma once

#include "commeval/measures/formulas.hpp"
#include "commeval/tally/best_matches.hpp"
#include "commeval/tally/overlaps.hpp"
#include "distribute/candidate.hpp"
#include "distribute/truth_shard.hpp"

namespace commeval::distribute {

/// Sets a candidate against the truth. Each rank counts the overlaps of its truth communities, and the results go to
/// the owners of the candidate's. All functions that return a summary are collective.
class TruthPass {
 public:
  /// If `restricted`, the candidate loses the nodes that the truth lacks.
  TruthPass(const TruthShard& truth, const Candidate& candidate, bool restricted);

  /// Whether both are partitions, so that they have a contingency table.
  [[nodiscard]] bool has_contingency() const;

  /// Finds each community's match, which the next four functions need, and if asked the sizes of all overlaps.
  void match(bool count_cells);

  /// Fills the histograms of `result`.
  [[nodiscard]] MatchTotals match_totals(u32 bins, Result& result) const;
  [[nodiscard]] Contingency contingency() const;

  /// Empty if Omega would take hours; `result` then has a warning.
  [[nodiscard]] std::optional<SharedPairs> shared_pairs(Result& result) const;

  /// The y that one of this rank's communities is matched with, or kNone.
  [[nodiscard]] Index match_of(size_t x) const { return tally::Match::truth(best_.matches[x]); }
  [[nodiscard]] measures::Pairing pairing_of(size_t x) const {
    return {tally::Match::overlap(best_.matches[x]), size_of(x), truth_.sizes[match_of(x)]};
  }

  [[nodiscard]] BothSides<BestPairs> best_pairs() const;
  [[nodiscard]] BothSides<Entropies> entropies() const;

 private:
  /// Of one of this rank's communities; 0 for one that does not exist.
  [[nodiscard]] u32 size_of(size_t x) const {
    return restricted_ ? candidate_.tallies[x].in_truth : candidate_.tallies[x].size;
  }

  /// Of every community, on every rank.
  [[nodiscard]] Buffer<u32> all_sizes() const;

  /// The nodes that either side has.
  [[nodiscard]] u64 union_size() const;

  const TruthShard& truth_;
  const Candidate& candidate_;
  const Communicator& group_;
  bool restricted_;
  SharedLabels member_labels_;
  tally::OverlapTable table_;
  tally::BestMatches best_;  ///< With the matches of this rank's communities.
};

/// Collective. All ranks' counts together.
[[nodiscard]] SizeCounts merge_counts(const Communicator& group, const SizeCounts& mine);

}  // namespace commeval::distribute
