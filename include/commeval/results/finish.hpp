#pragma once

#include <string>
#include <vector>

#include "commeval/store/output.hpp"

namespace commeval::results {

/// A comparison's column of a measure's mean among the runs of one detector has this ending.
inline constexpr std::string_view kStability = "_stability";

/// True for the names that a parameter may not have: those of measures and of the other columns of /scores.
[[nodiscard]] bool is_reserved_column(std::string_view name);

/// Appends the four frontier flags and the 2FQ interval, each over the rows of one dataset. Needs a graph's measures.
void add_frontiers(store::Table& scores);

/// Writes the results file with its frontiers, and returns the scores.
inline store::Table finish(store::Output& output, const store::RunInfo& info) {
  return output.finish(info, add_frontiers);
}

/// The short tables that end a run: the best rows, the Modularity/MDensity frontier, and nodes left out or unknown.
/// `width` is that of the terminal, or 0 for no limit.
[[nodiscard]] std::string closing_summary(const store::Table& scores, size_t width);

}  // namespace commeval::results
