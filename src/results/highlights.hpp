#pragma once

#include "commeval/results/query.hpp"
#include "results/order.hpp"

namespace commeval::results {

/// The columns that tell the rows apart: of dataset, candidate, part and level, those that say anything.
[[nodiscard]] std::vector<std::string> naming_columns(const Table& table);

/// The columns that count nodes left out or unknown, if any row has some.
[[nodiscard]] std::vector<std::string> misfit_columns(const Table& table);

/// Chooses what a person sees of the view's table. `names` come first, then the columns that the query is about.
void choose_highlights(View& view, const std::vector<std::string>& names, const std::vector<std::string>& asked);

/// Notes on the first few failed rows.
[[nodiscard]] std::vector<std::string> failure_notes(const Table& table);

}  // namespace commeval::results
