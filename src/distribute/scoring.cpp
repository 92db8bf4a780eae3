#include "distribute/scoring.hpp"

#include "commeval/core/timings.hpp"
#include "distribute/graph_pass.hpp"
#include "distribute/truth_pass.hpp"

namespace commeval::distribute {
namespace {

using namespace measures;  // NOLINT(*-using-namespace): for the flags of Needs.

/// One candidate's way from labels to a Result.
class Scoring {
 public:
  Scoring(const Communicator& group, const References& references, const Labelling& labelling,
          const ScoreOptions& options)
      : references_(references), options_(options), candidate_{group, labelling, {}} {
    for (const Measure* measure : options.measures) needs_ |= measure->needs;
    summary_.resolution = options.resolution;
  }

  Result run(const Speller& spell_community) && {
    tally_communities();
    if (references_.graph != nullptr && (wants(kNeedsGraph) || options_.communities))
      score_on_graph(*references_.graph);
    if (references_.truth != nullptr && (wants(kNeedsTruth) || options_.communities))
      score_against_truth(*references_.truth);
    const PhaseTimer timer(Phase::kTally);
    for (const Measure* measure : options_.measures) result_.values.push_back(measure->compute(summary_));
    if (options_.communities) gather_communities(spell_community);
    return std::move(result_);
  }

 private:
  [[nodiscard]] bool wants(u32 parts) const { return (needs_ & parts) != 0; }

  void tally_communities() {
    const PhaseTimer timer(Phase::kTally);
    const auto& [graph, truth, hidden] = references_;
    const Labelling& labelling = candidate_.labelling;
    Buffer<tally::Tally> partial =
        tally::tally_communities(*labelling.labels, candidate_.communities(),
                                 graph != nullptr ? graph->degrees.span() : std::span<const Weight>(),
                                 truth != nullptr ? truth->in_truth.span() : std::span<const u8>());
    candidate_.tallies = reduce_to_owners(candidate_.group, candidate_.owners(), std::move(partial));
    const Buffer<tally::Tally>& tallies = candidate_.tallies;

    Census& census = summary_.census;
    census.communities = group_count(candidate_.group, tallies.size(), [&](size_t x) { return tallies[x].size != 0; });
    census.nodes = labelling.nodes;
    census.unknown_nodes = labelling.unknown_nodes;
    census.overlapping = labelling.labels->is_cover();
    if (graph != nullptr) census.unassigned_nodes = graph->totals.nodes - labelling.base_nodes;
    if (options_.communities) {
      rows_ = Buffer<CommunityRow>(tallies.size(), {});
      matches_ = Buffer<Index>(tallies.size(), kNone);
    }
  }

  void score_on_graph(const GraphShard& graph) {
    const PhaseTimer timer(Phase::kEdges);
    const GraphPass pass(graph, candidate_);
    if (wants(kEdgeTotals)) summary_.edges = pass.edge_totals();
    if (wants(kHoldout) && references_.hidden != nullptr) summary_.holdout = pass.holdout(*references_.hidden);
    if (wants(kComponents)) summary_.disconnected = pass.disconnected_communities();
    if (wants(kProfiles) || options_.communities) rows_ = pass.community_rows();
    if (wants(kProfiles)) summary_.profiles = pass.profiles(rows_);
  }

  void score_against_truth(const TruthShard& truth) {
    const PhaseTimer timer(Phase::kOverlaps);
    TruthPass pass(truth, candidate_, options_.restrict_to_truth);
    const bool contingency = wants(kContingency) && pass.has_contingency();
    const bool cells = contingency || wants(kSharedPairs);
    if (wants(kMatches) || cells || options_.communities) pass.match(cells);
    if (wants(kMatches)) summary_.matches = pass.match_totals(options_.bins, result_);
    if (contingency) summary_.contingency = pass.contingency();
    if (wants(kSharedPairs)) summary_.shared_pairs = pass.shared_pairs(result_);
    if (wants(kBestPairs)) summary_.best_pairs = pass.best_pairs();
    if (wants(kEntropies)) summary_.entropies = pass.entropies();
    for (size_t x = 0; x < matches_.size(); ++x) {
      matches_[x] = pass.match_of(x);
      if (matches_[x] == kNone) continue;
      const Pairing pair = pass.pairing_of(x);
      rows_[x].overlap = pair.overlap;
      rows_[x].precision = pair.precision();
      rows_[x].recall = pair.recall();
      rows_[x].f1 = pair.f1();
    }
  }

  void gather_communities(const Speller& spell_community) {
    const Communicator& group = candidate_.group;
    for (size_t x = 0; x < rows_.size(); ++x) rows_[x].size = candidate_.tallies[x].size;
    const Buffer<CommunityRow> rows = group.gather_lists<CommunityRow>(rows_.span()).values;
    const Buffer<Index> matches = group.gather_lists<Index>(matches_.span()).values;
    const Buffer<Key> keys = group.gather_lists<Key>(candidate_.labelling.communities.owned().keys().span()).values;
    const TruthShard* truth = references_.truth;
    const Speller spell_truth = truth != nullptr ? community_labels(truth->community_names) : Speller();
    CommunityTable& table = result_.communities;
    table.rows.reserve(rows.size());
    table.labels.reserve(rows.size());
    table.matches.reserve(rows.size());
    for (size_t x = 0; x < rows.size(); ++x) {
      if (rows[x].size == 0) continue;
      table.rows.push_back(rows[x]);
      table.labels.push_back(spell_community(keys[x]));
      table.matches.push_back(truth == nullptr || matches[x] == kNone ? "" : spell_truth(truth->keys[matches[x]]));
    }
  }

  const References& references_;
  const ScoreOptions& options_;
  u32 needs_ = kCensus;
  Candidate candidate_;
  Summary summary_;
  Buffer<CommunityRow> rows_;  ///< Of this rank's communities.
  Buffer<Index> matches_;      ///< Likewise; empty unless the rows are to be stored.
  Result result_;
};

}  // namespace

Speller community_labels(const std::vector<std::string>& names) {
  return [&names](Key key) { return names.empty() ? std::to_string(key) : names[key]; };
}

Result score_labelling(const Communicator& group, const References& references, const Labelling& labelling,
                       const ScoreOptions& options, const Speller& spell_community) {
  return Scoring(group, references, labelling, options).run(spell_community);
}

}  // namespace commeval::distribute
