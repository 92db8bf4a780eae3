#include <cmath>
#include <numbers>

#include "commeval/measures/formulas.hpp"
#include "measures/hypergeometric.hpp"

namespace commeval::measures {
namespace {

long double log_choose(u64 n, u64 k) {
  const auto log_factorial = [](u64 value) {
    int sign = 0;
    return lgammal_r(static_cast<long double>(value) + 1, &sign);
  };
  return log_factorial(n) - log_factorial(k) - log_factorial(n - k);
}

/// ln P(X >= observed)
double log_tail(const Hypergeometric& law, u64 observed) {
  double tail = 0;
  if (observed > law.mode()) {
    law.walk_up(observed, [&](u64, double chance) { tail += chance; });
    return std::log1p(tail) + static_cast<double>(log_choose(law.marked, observed) +
                                                  log_choose(law.total - law.marked, law.drawn - observed) -
                                                  log_choose(law.total, law.drawn));
  }
  double all = 1;
  double below = 0;
  const auto add = [&](u64 k, double chance) {
    all += chance;
    if (k < observed) below += chance;
  };
  law.walk_up(law.mode(), add);
  law.walk_down(law.mode(), add);
  return std::log1p(-below / all);
}

}  // namespace

double edge_recall(const EdgeTotals& totals) { return ratio(totals.inside + totals.inside_loops, totals.total); }

double expected_recall(const EdgeTotals& totals) {
  return ratio(totals.volume_squares, 4 * u128{totals.total} * totals.total);
}

double pair_share(const EdgeTotals& totals) { return ratio(totals.inside_pairs, pairs_among(totals.nodes)); }

double modularity(const EdgeTotals& totals, double resolution) {
  return edge_recall(totals) - resolution * expected_recall(totals);
}

double density(const EdgeTotals& totals, double inside, double pairs) {
  return ratio(inside * ratio(totals.edges, totals.total), pairs);
}

double mdensity(const EdgeTotals& totals) {
  const double corrected_pairs = static_cast<double>(pairs_among(totals.nodes)) * expected_recall(totals);
  return modularity(totals) * density(totals, static_cast<double>(totals.inside), corrected_pairs);
}

double density_gain(const EdgeTotals& totals) {
  return ratio(modularity(totals) * static_cast<double>(totals.edges), totals.inside_pairs);
}

double holdout_precision(const Holdout& holdout, const EdgeTotals& totals) {
  const double hidden_share = ratio(holdout.hidden, totals.edges - totals.self_loops);
  const double false_positives = hidden_share * std::max(totals.inside_pairs - totals.inside_edges, 0.0);
  return ratio(holdout.hidden_inside, holdout.hidden_inside + false_positives);
}

double conductance(const EdgeTotals& totals, Weight volume, Weight inside) {
  const Weight cut = volume - std::min(volume, 2 * inside);  // A cover's shares are rounded.
  return ratio(cut, std::min(volume, 2 * totals.total - volume));
}

double constant_potts(const EdgeTotals& totals, double resolution) {
  return static_cast<double>(totals.inside + totals.inside_loops) * totals.weight_scale -
         resolution * totals.inside_pairs;
}

double surprise(const EdgeTotals& totals) {
  if (totals.overlapping) return kUndefined;
  const Hypergeometric law{pairs_among(totals.nodes), static_cast<u64>(totals.inside_pairs),
                           totals.edges - totals.self_loops};
  return std::max(0.0, -log_tail(law, static_cast<u64>(totals.inside_edges)) / std::numbers::ln10);
}

double asymptotic_surprise(const EdgeTotals& totals) {
  const auto term = [](double observed, double expected) {
    return observed == 0 ? 0 : observed * std::log(ratio(observed, expected));
  };
  const double inside = edge_recall(totals);
  const double pairs = pair_share(totals);
  return static_cast<double>(totals.total) * totals.weight_scale * (term(inside, pairs) + term(1 - inside, 1 - pairs));
}

}  // namespace commeval::measures
