#include "study/compare/standing.hpp"

#include <algorithm>
#include <cmath>

#include "commeval/results/finish.hpp"

namespace commeval::study {
namespace {

using store::Column;

template <typename Values>
Values values_of(const std::vector<Item>& items, const auto& field) {
  Values values;
  for (const Item& item : items) values.push_back(std::invoke(field, item));
  return values;
}

std::string value_of(const CandidateFile& file, const std::string& parameter) {
  const auto value = file.parameters.find(parameter);
  return value == file.parameters.end() ? "" : value->second;
}

std::vector<Column> label_columns(const Study& study, const std::vector<Item>& items) {
  using store::Integers, store::Texts;
  const auto name = [&](const Item& item) { return study.candidates[item.file].name; };
  const auto status = [](const Item& item) { return item.error.empty() ? store::kStatusOk : store::kStatusFailed; };
  std::vector<Column> columns{
      {"candidate", "Path of the candidate file", values_of<Texts>(items, name)},
      {"part", "Column or row of a file that holds several candidates", values_of<Texts>(items, &Item::part)},
      {"level", "Level in a hierarchy, from 1 for the finest", values_of<Integers>(items, &Item::level)},
      {"top_level", "1 for the coarsest level, and outside hierarchies", values_of<Integers>(items, &Item::top_level)},
      {"status", "ok, or failed for the reason in error", values_of<Texts>(items, status)},
      {"error", "Why the candidate failed", values_of<Texts>(items, &Item::error)}};
  for (const std::string& parameter : study.parameters) {
    const auto value = [&](const Item& item) { return value_of(study.candidates[item.file], parameter); };
    columns.push_back(store::parameter_column(parameter, values_of<Texts>(items, value)));
  }
  return columns;
}

Column count_column(const char* name, const std::vector<Item>& items, auto DatasetFacts::*fact) {
  const auto count = [&](const Item& item) {
    return item.error.empty() ? static_cast<double>(item.facts.*fact) : kUndefined;
  };
  return {name, std::string(measures::find_measure(name)->description), values_of<store::Reals>(items, count),
          Column::Role::kMeasure};
}

/// Items of one kind are runs of one detector. Hierarchies differ in depth, so their top levels are of one kind.
std::vector<size_t> kinds_of(const Study& study, const std::vector<Item>& items,
                             const std::vector<std::string>& repeats) {
  std::map<std::vector<std::string>, size_t> kinds;
  return values_of<std::vector<size_t>>(items, [&](const Item& item) {
    std::vector<std::string> key{item.part, item.top_level ? "" : std::to_string(item.level)};
    const CandidateFile& file = study.candidates[item.file];
    for (const std::string& parameter : study.parameters) {
      if (std::ranges::count(repeats, parameter) == 0) key.push_back(value_of(file, parameter));
    }
    const auto is_given = [&](const std::string& parameter) { return file.parameters.contains(parameter); };
    if (std::ranges::none_of(repeats, is_given)) key.push_back(file.path);
    return kinds.try_emplace(std::move(key), kinds.size()).first->second;
  });
}

/// The mean of each row over the other items of its kind, where it is defined.
store::Reals row_means(const std::vector<double>& matrix, const std::vector<size_t>& kinds) {
  store::Reals means(kinds.size());
  for (size_t row = 0; row < kinds.size(); ++row) {
    double sum = 0;
    double count = 0;
    for (size_t column = 0; column < kinds.size(); ++column) {
      const double value = matrix[row * kinds.size() + column];
      if (column == row || kinds[column] != kinds[row] || std::isnan(value)) continue;
      sum += value;
      ++count;
    }
    means[row] = count == 0 ? kUndefined : sum / count;
  }
  return means;
}

}  // namespace

store::Table standings(const Study& study, const std::vector<Item>& items,
                       const std::vector<store::Comparison::Matrix>& matrices,
                       const std::vector<std::string>& repeats) {
  store::Table table{label_columns(study, items)};
  table.columns.push_back(count_column("communities", items, &DatasetFacts::truth_communities));
  table.columns.push_back(count_column("nodes", items, &DatasetFacts::truth_nodes));
  table.columns.push_back(count_column("overlapping", items, &DatasetFacts::truth_overlapping));
  const auto add_means = [&](std::string_view ending, const char* others, const std::vector<size_t>& kinds) {
    for (const auto& [measure, values] : matrices) {
      table.columns.push_back({measure.name + std::string(ending), "Mean " + measure.name + " against " + others,
                               row_means(values, kinds), Column::Role::kMeasure});
    }
  };
  add_means("", "all other candidates", std::vector<size_t>(items.size()));
  if (!repeats.empty()) add_means(results::kStability, "the detector's other runs", kinds_of(study, items, repeats));
  return table;
}

}  // namespace commeval::study
