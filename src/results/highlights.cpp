#include "results/highlights.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "commeval/measures/catalog.hpp"

namespace commeval::results {
namespace {

constexpr std::array kHeadlines{"communities",    "nf1", "f1_mean", "modularity",        "mdensity",
                                "truth_coverage", "nmi", "ari",     "holdout_precision", "holdout_recall"};

bool any_row(const Column* column, const auto& holds) {
  if (column == nullptr) return false;
  const size_t rows = column->size();
  for (size_t row = 0; row < rows; ++row) {
    if (holds(*column, row)) return true;
  }
  return false;
}

bool has_value(const Column* column) {
  return any_row(column, [](const Column& values, size_t row) { return !values.text(row).empty(); });
}

bool exceeds(const Column* column, double floor) {
  return any_row(column, [&](const Column& values, size_t row) { return values.number(row) > floor; });
}

bool has_text_but(const Column* column, std::string_view usual) {
  return any_row(column, [&](const Column& values, size_t row) { return values.texts()[row] != usual; });
}

/// Measures beyond the default were asked for by name, so they come before the usual ones.
std::vector<std::string> measures_by_interest(const Table& table) {
  std::vector<std::string> names{kHeadlines.front()};
  for (const Column& column : table.columns) {
    if (column.role == Column::Role::kMeasure && !has_trait(column, measures::Measure::kDefault)) {
      names.push_back(column.name);
    }
  }
  constexpr size_t kFew = 6;
  names.insert(names.size() <= kFew ? names.end() : names.begin() + 1, kHeadlines.begin() + 1, kHeadlines.end());
  const auto measures = std::ranges::count(table.columns, Column::Role::kMeasure, &Column::role);
  for (const Column& column : table.columns) {
    const bool one_of_few = column.role == Column::Role::kMeasure && measures <= std::ssize(kHeadlines) &&
                            !has_trait(column, measures::Measure::kCount);
    if (one_of_few) names.push_back(column.name);
  }
  for (const Column& column : table.columns) {
    if (column.role == Column::Role::kParameter) names.push_back(column.name);
  }
  return names;
}

}  // namespace

std::vector<std::string> naming_columns(const Table& table) {
  std::vector<std::string> names;
  const Column* dataset = table.find("dataset");
  if (dataset != nullptr && table.rows() > 0 && has_text_but(dataset, dataset->texts()[0]))
    names.emplace_back("dataset");
  if (table.find("candidate") != nullptr) names.emplace_back("candidate");
  if (has_text_but(table.find("part"), "")) names.emplace_back("part");
  if (exceeds(table.find("level"), 1)) names.emplace_back("level");
  return names;
}

std::vector<std::string> misfit_columns(const Table& table) {
  std::vector<std::string> names;
  for (const char* name : {"unassigned_nodes", "unknown_nodes"}) {
    if (exceeds(find_column(table, name), 0)) names.emplace_back(name);
  }
  return names;
}

void choose_highlights(View& view, const std::vector<std::string>& names, const std::vector<std::string>& asked) {
  const Table& table = view.table;
  std::vector<const Column*> chosen;
  const auto add = [&](std::vector<std::string>& list, std::string_view name) {
    const Column* column = find_column(table, name);
    if (column == nullptr || std::ranges::count(chosen, column) > 0) return;
    chosen.push_back(column);
    list.push_back(column->name);
  };
  for (const std::string& name : names) add(view.essential, name);
  if (has_text_but(table.find("status"), store::kStatusOk)) add(view.essential, "status");
  for (const char* name : {"failed", "pending", "missing"}) {
    if (exceeds(table.find(name), 0)) add(view.essential, name);
  }

  const bool is_scores = find_column(table, "nodes") != nullptr && find_column(table, "communities") != nullptr;
  if (!is_scores) {
    for (const Column& column : table.columns) {
      const bool judged_above = column.name == "dataset" || column.name == "level" || column.name == "top_level" ||
                                column.name == "status" || column.name == "error";
      if (!judged_above && has_value(&column)) add(view.essential, column.name);
    }
    return;
  }
  for (const std::string& name : asked) add(view.essential, name);
  for (const std::string& name : misfit_columns(table)) add(view.essential, name);
  for (const std::string& name : measures_by_interest(table)) {
    if (has_value(find_column(table, name))) add(view.optional, name);
  }
}

std::vector<std::string> failure_notes(const Table& table) {
  constexpr size_t kMostShown = 5;
  std::vector<std::string> notes;
  const Column* errors = table.find("error");
  if (errors == nullptr) return notes;
  const Rows failed = rows_where(table.rows(), [&](size_t row) { return !errors->texts()[row].empty(); });
  for (size_t i = 0; i < std::min(failed.size(), kMostShown); ++i)
    notes.push_back("Failed: " + errors->text(failed[i]));
  if (failed.size() > kMostShown) {
    notes.push_back(fmt::format("{} more failed; see --filter status=failed --columns candidate,error.",
                                failed.size() - kMostShown));
  }
  return notes;
}

}  // namespace commeval::results
