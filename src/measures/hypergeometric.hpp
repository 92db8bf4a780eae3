#pragma once

#include <algorithm>

#include "commeval/core/types.hpp"

namespace commeval::measures {

/// The number of marked items among `drawn` that are taken from `total` without replacement.
struct Hypergeometric {
  u64 total;
  u64 marked;
  u64 drawn;

  [[nodiscard]] u64 lowest() const { return std::max(marked + drawn, total) - total; }
  [[nodiscard]] u64 highest() const { return std::min(marked, drawn); }
  [[nodiscard]] u64 mode() const { return static_cast<u64>(u128{marked + 1} * (drawn + 1) / (total + 2)); }

  /// Calls `visit(k, P(k) / P(start))` for k from start + 1 up, until the chances are too small to change a double.
  /// `start` is at or above the mode.
  template <typename Visit>
  void walk_up(u64 start, const Visit& visit) const {
    double chance = 1;
    for (u64 k = start; k < highest() && chance > kNegligible; ++k) visit(k + 1, chance *= step(k));
  }

  /// The same from start - 1 down; `start` is at or below the mode.
  template <typename Visit>
  void walk_down(u64 start, const Visit& visit) const {
    double chance = 1;
    for (u64 k = start; k > lowest() && chance > kNegligible; --k) visit(k - 1, chance /= step(k - 1));
  }

  static constexpr double kNegligible = 1e-24;

  /// P(k + 1) / P(k)
  [[nodiscard]] double step(u64 k) const {
    return static_cast<double>(marked - k) * static_cast<double>(drawn - k) /
           (static_cast<double>(k + 1) * static_cast<double>(total + k + 1 - marked - drawn));
  }
};

}  // namespace commeval::measures
