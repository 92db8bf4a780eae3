#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/text.hpp"
#include "commeval/measures/catalog.hpp"

namespace commeval::cli {
namespace {

using measures::Measure;

std::string needed_inputs(const Measure& measure) {
  std::vector<std::string> options;
  if ((measure.needs & measures::kNeedsTruth) != 0) options.emplace_back("--truth");
  if ((measure.needs & measures::kNeedsGraph) != 0) options.emplace_back("--graph");
  if ((measure.needs & measures::kHoldout) != 0) options.emplace_back("--holdout");
  return options.empty() ? "" : " (needs " + join(options, " and ") + ")";
}

Exit list_measures(const Arguments& /*arguments*/) {
  std::string_view family;
  for (const Measure& measure : measures::catalog()) {
    if (measure.family != family) fmt::print("{}{}\n", measure.family, needed_inputs(measure));
    family = measure.family;
    fmt::print("  {} {:<22} {}\n", (measure.traits & Measure::kDefault) != 0 ? '*' : ' ', measure.name,
               measure.description);
  }
  fmt::print("\n* Computed by default. --measures takes measures, families, `default` and `all`.\n");
  return Exit::kSuccess;
}

}  // namespace

Command measures_command() {
  return {.name = "measures",
          .summary = "List the measures",
          .description = "Lists every measure with a line on what it is, under the name of its family.",
          .options = {},
          .examples = {},
          .run = list_measures};
}

}  // namespace commeval::cli
