#include "results/names.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "commeval/core/error.hpp"
#include "commeval/measures/catalog.hpp"
#include "commeval/results/finish.hpp"

namespace commeval::results {

const Column* find_column(const Table& table, std::string_view name) {
  const Column* exact = table.find(name);
  // Grouped tables alone have a count beside each mean; "f1" must not pass for the measure "f1_mean".
  if (exact != nullptr || table.find(std::string(name).append(kCount)) == nullptr) return exact;
  return table.find(std::string(name).append(kMean));
}

const Column& column_named(const Table& table, std::string_view name) {
  if (const Column* column = find_column(table, name)) return *column;
  if (measures::find_measure(name) != nullptr && table.find("status") != nullptr) {
    throw Error(fmt::format("these results lack the measure '{}'; `commeval measures` says what it needs", name));
  }
  return table.at(name);
}

Ranking parse_ranking(const Table& table, std::string_view text) {
  if (const size_t colon = text.rfind(':'); colon != std::string_view::npos && table.find(text) == nullptr) {
    const std::string_view direction = text.substr(colon + 1);
    const bool highest_first = direction == "desc" || direction == "max";
    if (!highest_first && direction != "asc" && direction != "min") {
      throw Error(fmt::format("'{}' should end in :asc, :desc, :min or :max", text));
    }
    return {&column_named(table, text.substr(0, colon)), highest_first};
  }
  const Column& column = column_named(table, text);
  const bool ascends = column.is_text() || column.role == Column::Role::kParameter || column.name == "level";
  return {&column, !ascends && !has_trait(column, measures::Measure::kLowerIsBetter)};
}

bool has_trait(const Column& column, unsigned trait) {
  std::string_view name = column.name;
  if (measures::find_measure(name) == nullptr && name.ends_with(kMean)) name.remove_suffix(kMean.size());
  if (name.ends_with(kStability)) name.remove_suffix(kStability.size());
  const measures::Measure* measure = measures::find_measure(name);
  return measure != nullptr && (measure->traits & trait) != 0;
}

void set_column(Table& table, Column column) {
  const auto found = std::ranges::find(table.columns, column.name, &Column::name);
  (found != table.columns.end() ? *found : table.columns.emplace_back()) = std::move(column);
}

}  // namespace commeval::results
