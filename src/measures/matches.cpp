#include "commeval/measures/formulas.hpp"

namespace commeval::measures {

double f1_mean(const MatchTotals& matches) { return ratio(matches.f1.value(), matches.matched); }

double truth_coverage(const MatchTotals& matches) {
  return ratio(matches.matched_truth_communities, matches.truth_communities);
}

double redundancy(const MatchTotals& matches) { return ratio(matches.communities, matches.matched_truth_communities); }

double nf1(const MatchTotals& matches) { return f1_mean(matches) * truth_coverage(matches) / redundancy(matches); }

}  // namespace commeval::measures
