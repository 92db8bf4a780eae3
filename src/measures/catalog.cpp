#include "commeval/measures/catalog.hpp"

#include <array>
#include <cmath>
#include <functional>

#include "commeval/measures/formulas.hpp"

namespace commeval::measures {
namespace {

/// Applies a formula to one part of the summary; NaN if that part is absent.
template <auto kPart, auto kFormula>
double on(const Summary& summary) {
  const auto& part = summary.*kPart;
  if (!part) return kUndefined;
  if constexpr (std::is_invocable_v<decltype(kFormula), decltype(*part)>) {
    return static_cast<double>(std::invoke(kFormula, *part));
  } else {
    return kFormula(*part, summary.resolution);
  }
}

template <auto kMember>
double census(const Summary& summary) {
  return static_cast<double>(summary.census.*kMember);
}

template <auto kMember>
double per_match(const MatchTotals& matches) {
  if constexpr (std::is_same_v<decltype(kMember), ExactSum MatchTotals::*>) {
    return ratio((matches.*kMember).value(), matches.matched);
  } else {
    return ratio(matches.*kMember, matches.matched);
  }
}

template <auto kSpread>
double mean_of(const Profiles& profiles) {
  return ratio((profiles.*kSpread).sum.value(), (profiles.*kSpread).count);
}

template <auto kSpread, auto kExtreme>
double extreme_of(const Profiles& profiles) {
  return (profiles.*kSpread).count == 0 ? kUndefined : (profiles.*kSpread).*kExtreme;
}

double unassigned_nodes(const Summary& summary) {
  return summary.census.unassigned_nodes ? static_cast<double>(*summary.census.unassigned_nodes) : kUndefined;
}
double f1_std(const MatchTotals& matches) { return std::sqrt(matches.f1_variance); }
double plain_modularity(const EdgeTotals& totals) { return modularity(totals); }
double edge_precision(const EdgeTotals& totals) {
  return density(totals, static_cast<double>(totals.inside), totals.inside_pairs);
}
double csize(const EdgeTotals& totals) { return 1 - pair_share(totals); }
double ccs(const EdgeTotals& totals) { return 1 - expected_recall(totals); }
double modularity_uniform(const EdgeTotals& totals) { return edge_recall(totals) - pair_share(totals); }
double holdout_recall(const Holdout& holdout) { return ratio(holdout.hidden_inside, holdout.hidden); }
double held_out_precision(const Summary& summary) {
  return summary.holdout && summary.edges ? holdout_precision(*summary.holdout, *summary.edges) : kUndefined;
}
u64 itself(u64 count) { return count; }

constexpr auto kMatched = &Summary::matches;
constexpr auto kEdges = &Summary::edges;
constexpr auto kTable = &Summary::contingency;
constexpr auto kProfiled = &Summary::profiles;
constexpr unsigned kPlain = Measure::kPlain;
constexpr unsigned kDefault = Measure::kDefault;
constexpr unsigned kCount = Measure::kCount;
constexpr unsigned kLower = Measure::kLowerIsBetter;
constexpr unsigned kOneWay = Measure::kAsymmetric;

// clang-format off
constexpr std::array kCatalog = std::to_array<Measure>({
  {"communities", "counts", kCensus, kDefault | kCount, census<&Census::communities>,
   "Communities of the candidate"},
  {"nodes", "counts", kCensus, kDefault | kCount, census<&Census::nodes>,
   "Distinct nodes of the candidate"},
  {"overlapping", "counts", kCensus, kDefault | kCount, census<&Census::overlapping>,
   "1 for a cover, 0 for a partition"},
  {"unassigned_nodes", "counts", kCensus, kDefault | kCount | kLower, unassigned_nodes,
   "Graph nodes that the candidate leaves out"},
  {"unknown_nodes", "counts", kCensus, kDefault | kCount | kLower, census<&Census::unknown_nodes>,
   "Candidate nodes that neither graph nor truth has"},

  {"matched_communities", "truth", kMatches, kDefault | kCount | kOneWay, on<kMatched, &MatchTotals::matched>,
   "Communities that share a node with a truth community"},
  {"precision_mean", "truth", kMatches, kDefault | kOneWay, on<kMatched, per_match<&MatchTotals::precision>>,
   "Mean share of a community that lies in its match"},
  {"recall_mean", "truth", kMatches, kDefault | kOneWay, on<kMatched, per_match<&MatchTotals::recall>>,
   "Mean share of its match that a community holds"},
  {"f1_mean", "truth", kMatches, kDefault | kOneWay, on<kMatched, f1_mean>,
   "Mean F1 of the matches"},
  {"f1_std", "truth", kMatches, kDefault | kOneWay | kLower, on<kMatched, f1_std>,
   "Population standard deviation of the matches' F1"},
  {"truth_coverage", "truth", kMatches, kDefault | kOneWay, on<kMatched, truth_coverage>,
   "Share of the truth communities that are matched"},
  {"redundancy", "truth", kMatches, kDefault | kOneWay | kLower, on<kMatched, redundancy>,
   "Communities for each matched truth community"},
  {"nf1", "truth", kMatches, kDefault | kOneWay, on<kMatched, nf1>,
   "Normalised F1: f1_mean x truth_coverage / redundancy"},
  {"exact_share", "truth", kMatches, kDefault | kOneWay, on<kMatched, per_match<&MatchTotals::exact>>,
   "Share of matches that are exact"},
  {"overestimate_share", "truth", kMatches, kDefault | kOneWay | kLower,
   on<kMatched, per_match<&MatchTotals::overestimates>>, "Share of matches larger than their truth community"},
  {"underestimate_share", "truth", kMatches, kDefault | kOneWay | kLower,
   on<kMatched, per_match<&MatchTotals::underestimates>>, "Share of matches smaller than their truth community"},

  {"modularity", "graph", kEdgeTotals, kDefault, on<kEdges, plain_modularity>,
   "Newman's modularity; Shen's EQ for a cover"},
  {"mdensity", "graph", kEdgeTotals, kDefault, on<kEdges, mdensity>,
   "Modularity times the degree-corrected density of the communities"},
  {"edge_precision", "graph", kEdgeTotals, kDefault, on<kEdges, edge_precision>,
   "Inside edges for each inside pair of nodes"},
  {"edge_recall", "graph", kEdgeTotals, kDefault, on<kEdges, edge_recall>,
   "Share of the edge weight that lies inside communities"},
  {"csize", "graph", kEdgeTotals, kDefault, on<kEdges, csize>,
   "Share of the node pairs that lie between communities"},
  {"ccs", "graph", kEdgeTotals, kDefault, on<kEdges, ccs>,
   "Corrected community size: csize with nodes weighted by degree"},
  {"density_gain", "graph", kEdgeTotals, kDefault, on<kEdges, density_gain>,
   "Inside edges beyond those expected, for each inside pair"},
  {"modularity_uniform", "graph", kEdgeTotals, kDefault, on<kEdges, modularity_uniform>,
   "Modularity against a null model that ignores degrees"},

  {"holdout_precision", "holdout", kHoldout | kEdgeTotals, kDefault, held_out_precision,
   "Expected share of hidden edges among the hidden pairs inside communities"},
  {"holdout_recall", "holdout", kHoldout, kDefault, on<&Summary::holdout, holdout_recall>,
   "Share of the hidden edges that lie inside communities"},

  {"nmi", "partitions", kContingency, kDefault, on<kTable, nmi>,
   "Mutual information over the arithmetic mean of the entropies"},
  {"ari", "partitions", kContingency, kDefault, on<kTable, ari>,
   "Adjusted Rand index"},
  {"vi", "partitions", kContingency, kDefault | kLower, on<kTable, variation_of_information>,
   "Variation of information, in nats"},
  {"ami", "partitions", kContingency, kPlain, on<kTable, ami>,
   "Mutual information adjusted for chance, with the arithmetic mean"},
  {"rand", "partitions", kContingency, kPlain, on<kTable, rand_index>,
   "Share of the node pairs on which candidate and truth agree"},
  {"pair_precision", "partitions", kContingency, kOneWay, on<kTable, pair_precision>,
   "Share of the candidate's inside pairs that the truth has too"},
  {"pair_recall", "partitions", kContingency, kOneWay, on<kTable, pair_recall>,
   "Share of the truth's inside pairs that the candidate has too"},
  {"pair_jaccard", "partitions", kContingency, kPlain, on<kTable, pair_jaccard>,
   "Pairs inside both over pairs inside either"},
  {"fowlkes_mallows", "partitions", kContingency, kPlain, on<kTable, fowlkes_mallows>,
   "Geometric mean of pair_precision and pair_recall"},
  {"homogeneity", "partitions", kContingency, kOneWay, on<kTable, homogeneity>,
   "Mutual information over the truth's entropy"},
  {"completeness", "partitions", kContingency, kOneWay, on<kTable, completeness>,
   "Mutual information over the candidate's entropy"},
  {"split_join", "partitions", kContingency, kCount | kLower, on<kTable, split_join>,
   "Van Dongen's split-join distance, in nodes"},

  {"onmi_max", "covers", kEntropies, kPlain, on<&Summary::entropies, onmi_max>,
   "Overlapping NMI of McDaid, Greene and Hurley"},
  {"onmi_lfk", "covers", kEntropies, kPlain, on<&Summary::entropies, onmi_lfk>,
   "Overlapping NMI of Lancichinetti, Fortunato and Kertesz"},
  {"omega", "covers", kSharedPairs, kPlain, on<&Summary::shared_pairs, omega>,
   "Omega index: the adjusted Rand index for covers"},
  {"f1a", "covers", kBestPairs, kPlain, on<&Summary::best_pairs, f1_arithmetic>,
   "Arithmetic mean of the two directions' mean best F1"},
  {"f1h", "covers", kBestPairs, kPlain, on<&Summary::best_pairs, f1_harmonic>,
   "Harmonic mean of the two directions' mean best F1"},
  {"f1p", "covers", kBestPairs, kPlain, on<&Summary::best_pairs, f1_probabilistic>,
   "As f1h, scoring a pair by the root of precision x recall"},

  {"modularity_resolution", "quality", kEdgeTotals, kPlain, on<kEdges, modularity>,
   "Modularity at the given resolution"},
  {"cpm", "quality", kEdgeTotals, kPlain, on<kEdges, constant_potts>,
   "Constant Potts objective: inside weight - resolution x inside pairs"},
  {"surprise", "quality", kEdgeTotals, kPlain, on<kEdges, surprise>,
   "-log10 of the chance of at least as many inside edges in a random graph"},
  {"surprise_asymptotic", "quality", kEdgeTotals, kPlain, on<kEdges, asymptotic_surprise>,
   "Asymptotic surprise, in nats; takes weights and covers"},
  {"conductance_mean", "quality", kProfiles, kLower, on<kProfiled, mean_of<&Profiles::conductance>>,
   "Mean conductance of the communities"},
  {"conductance_max", "quality", kProfiles, kLower, on<kProfiled, extreme_of<&Profiles::conductance, &Spread::highest>>,
   "Worst conductance of a community"},
  {"density_mean", "quality", kProfiles, kPlain, on<kProfiled, mean_of<&Profiles::density>>,
   "Mean density of the communities with two or more nodes"},
  {"density_min", "quality", kProfiles, kPlain, on<kProfiled, extreme_of<&Profiles::density, &Spread::lowest>>,
   "Worst density of a community with two or more nodes"},
  {"disconnected_communities", "quality", kComponents, kCount | kLower, on<&Summary::disconnected, itself>,
   "Communities that their inside edges do not connect"},
});
// clang-format on

}  // namespace

std::span<const Measure> catalog() { return kCatalog; }

const Measure* find_measure(std::string_view name) {
  const auto* found = std::ranges::find(kCatalog, name, &Measure::name);
  return found == kCatalog.end() ? nullptr : found;
}

}  // namespace commeval::measures
