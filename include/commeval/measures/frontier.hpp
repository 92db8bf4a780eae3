#pragma once

#include <span>
#include <vector>

#include "commeval/core/types.hpp"

namespace commeval::measures {

/// The points that no other beats on one axis while matching on the other, both being maximised. Equal points are all
/// on it; one with a NaN never is. Returns their indices by falling x, then rising index. O(n log n).
[[nodiscard]] std::vector<size_t> pareto_frontier(std::span<const double> x, std::span<const double> y);

/// Cazabet et al. 2015, read as a sum: their product would rank alike for every alpha.
[[nodiscard]] constexpr double two_fq(double alpha, double modularity, double mdensity) {
  return alpha * modularity + (1 - alpha) * mdensity;
}

struct AlphaInterval {
  double min = kUndefined;
  double max = kUndefined;
};

/// For each point, the alphas in [0, 1] at which none has a higher 2FQ; NaN if there are none. A point that only ties
/// gets a single value. Who has an interval is decided exactly, for values that are 0 or between 1e-100 and 1e100 in
/// size; the bounds are rounded. O(n log n).
[[nodiscard]] std::vector<AlphaInterval> alpha_intervals(std::span<const double> modularity,
                                                         std::span<const double> mdensity);

}  // namespace commeval::measures
