#include <cmath>
#include <numeric>

#include "commeval/measures/formulas.hpp"

namespace commeval::measures {
namespace {

double harmonic_mean(double a, double b) { return ratio(2 * a * b, a + b); }

double mean_best_f1(const BestPairs& side) { return ratio(side.f1.value(), side.communities); }

}  // namespace

CommunityEntropy::CommunityEntropy(u64 nodes) : nodes_(nodes) {
  const u64 tabulated = std::min<u64>(nodes / 2, 1U << 15) + 1;
  for (u64 count = 0; count < tabulated; ++count) {
    few_.push_back(compute_term(count));
    nearly_all_.push_back(compute_term(nodes - count));
  }
}

double CommunityEntropy::compute_term(u64 count) const {
  // log1p keeps the digits of a share near 1.
  return count == 0 ? 0 : ratio(count, nodes_) * std::log1p(ratio(nodes_ - count, count));
}

void CommunityEntropy::add(Entropies& sums, u64 size, double conditional) const {
  const double own = of(size);
  conditional = std::clamp(conditional, 0.0, own);
  ++sums.communities;
  sums.own += own;
  sums.conditional += conditional;
  sums.normalised += own == 0 ? 1 : conditional / own;
}

double onmi_max(const BothSides<Entropies>& sides) {
  const auto information = [](const Entropies& side) { return side.own.value() - side.conditional.value(); };
  return ratio((information(sides.candidate) + information(sides.truth)) / 2,
               std::max(sides.candidate.own.value(), sides.truth.own.value()));
}

double onmi_lfk(const BothSides<Entropies>& sides) {
  const auto mean = [](const Entropies& side) { return ratio(side.normalised.value(), side.communities); };
  return 1 - (mean(sides.candidate) + mean(sides.truth)) / 2;
}

double omega(const SharedPairs& pairs) {
  const auto& [candidate, truth] = pairs.by_count;
  const i128 all = std::accumulate(truth.begin(), truth.end(), u64{0});
  i128 chance = 0;
  for (size_t shared = 0; shared < std::min(candidate.size(), truth.size()); ++shared) {
    chance += i128{candidate[shared]} * truth[shared];
  }
  return ratio(all * pairs.agreeing - chance, all * all - chance);
}

double f1_arithmetic(const BothSides<BestPairs>& sides) {
  return (mean_best_f1(sides.candidate) + mean_best_f1(sides.truth)) / 2;
}

double f1_harmonic(const BothSides<BestPairs>& sides) {
  return harmonic_mean(mean_best_f1(sides.candidate), mean_best_f1(sides.truth));
}

double f1_probabilistic(const BothSides<BestPairs>& sides) {
  const auto mean = [](const BestPairs& side) { return ratio(side.root_precision_recall.value(), side.communities); };
  return harmonic_mean(mean(sides.candidate), mean(sides.truth));
}

}  // namespace commeval::measures
