#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "commeval/core/types.hpp"

namespace commeval {
struct Summary;
}

namespace commeval::measures {

/// The parts of a Summary that a measure reads, as bits. A part that no selected measure needs is not computed.
enum Needs : u32 {
  kCensus = 0,
  kMatches = 1U << 0,
  kContingency = 1U << 1,
  kBestPairs = 1U << 2,
  kEntropies = 1U << 3,
  kSharedPairs = 1U << 4,
  kEdgeTotals = 1U << 5,
  kProfiles = 1U << 6,
  kComponents = 1U << 7,
  kHoldout = 1U << 8,
};
inline constexpr u32 kNeedsTruth = kMatches | kContingency | kBestPairs | kEntropies | kSharedPairs;
inline constexpr u32 kNeedsGraph = kEdgeTotals | kProfiles | kComponents | kHoldout;

/// One column of the results.
struct Measure {
  enum Traits : u8 { kPlain = 0, kDefault = 1, kCount = 2, kLowerIsBetter = 4, kAsymmetric = 8 };

  std::string_view name;
  std::string_view family;
  u32 needs;
  unsigned traits;  ///< kCount: a whole number where defined. kAsymmetric: changes if truth and candidate swap.
  double (*compute)(const Summary&);
  std::string_view description;
};

/// Every measure, in the order of the columns.
[[nodiscard]] std::span<const Measure> catalog();

/// Null for an unknown name.
[[nodiscard]] const Measure* find_measure(std::string_view name);

/// The inputs that a run has, in any of its datasets.
struct Available {
  bool graph = false;
  bool truth = false;
  bool holdout = false;
};

using Selection = std::vector<const Measure*>;

/// The measures named by `names`, in catalog order and always with the family `counts`. A name is that of a measure or
/// a family, `default` or `all`; none means `default`. Throws Error for an unknown name, and for a measure or family
/// that the inputs do not allow.
[[nodiscard]] Selection select(const std::vector<std::string>& names, Available available);

}  // namespace commeval::measures
