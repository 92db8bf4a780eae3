#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "commeval/core/error.hpp"
#include "commeval/measures/catalog.hpp"

namespace commeval::measures {
namespace {

/// The option for an input that the measure needs and the run lacks; empty if there is none.
std::string_view missing_input(const Measure& measure, Available available) {
  if ((measure.needs & kNeedsTruth) != 0 && !available.truth) return "--truth";
  if ((measure.needs & kNeedsGraph) != 0 && !available.graph) return "--graph";
  if ((measure.needs & kHoldout) != 0 && !available.holdout) return "--holdout";
  return {};
}

Selection named(std::string name, Available available) {
  std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::tolower(letter); });
  Selection found;
  for (const Measure& measure : catalog()) {
    const std::string_view missing = missing_input(measure, available);
    if (name == measure.name || name == measure.family) {
      if (!missing.empty()) throw Error(fmt::format("the measure {} needs {}", measure.name, missing));
      found.push_back(&measure);
    } else if (missing.empty() && (name == "all" || (name == "default" && (measure.traits & Measure::kDefault) != 0))) {
      found.push_back(&measure);
    }
  }
  if (found.empty())
    throw Error(fmt::format("no measure or family is called '{}'; `commeval measures` lists them", name));
  return found;
}

}  // namespace

Selection select(const std::vector<std::string>& names, Available available) {
  Selection selection = named(names.empty() ? "default" : "counts", available);
  for (const std::string& name : names) std::ranges::copy(named(name, available), std::back_inserter(selection));
  std::ranges::sort(selection);
  selection.erase(std::unique(selection.begin(), selection.end()), selection.end());
  return selection;
}

}  // namespace commeval::measures
