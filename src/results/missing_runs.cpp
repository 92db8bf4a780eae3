#include "results/missing_runs.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace commeval::results {
namespace {

/// Groups that use the same parameters.
struct Family {
  std::vector<size_t> groups;
  size_t runs = 0;
  size_t largest = 0;  ///< Runs of the largest group.
};

bool is_parameter(const Column& column) { return column.role == Column::Role::kParameter; }

std::vector<bool> parameters_used(const std::vector<const Column*>& parameters, const Rows& rows) {
  std::vector<bool> used;
  for (const Column* parameter : parameters) {
    used.push_back(std::ranges::any_of(rows, [&](size_t row) {
      return parameter->is_text() ? !parameter->texts()[row].empty() : !std::isnan(parameter->number(row));
    }));
  }
  return used;
}

/// The runs of a group with no holes: each setting as often as any group has it.
size_t full_grid(const Family& family, const std::vector<Rows>& runs, const Classes& settings) {
  std::vector<size_t> most(settings.count);
  std::vector<size_t> seen(settings.count);
  size_t total = 0;
  for (const size_t group : family.groups) {
    for (const size_t row : runs[group]) {
      const size_t setting = settings.of_row[row];
      if (++seen[setting] <= most[setting]) continue;
      ++most[setting];
      ++total;
    }
    for (const size_t row : runs[group]) seen[settings.of_row[row]] = 0;
  }
  return total;
}

}  // namespace

Reals missing_runs(const Table& scores, std::vector<const Column*> keys, const Rows& rows) {
  std::erase_if(keys, [](const Column* key) { return key->name == "level"; });
  Reals missing(rows.size(), kUndefined);
  if (!std::ranges::all_of(keys, [](const Column* key) { return is_parameter(*key) || key->name == "dataset"; })) {
    return missing;
  }
  std::vector<const Column*> others;
  for (const Column& column : scores.columns) {
    if (is_parameter(column) && std::ranges::count(keys, &column) == 0) others.push_back(&column);
  }
  const Classes groups = classify(scores.rows(), keys);
  const Classes settings = classify(scores.rows(), others);

  // A hierarchy is one run, for which its top level stands.
  std::vector<Rows> runs = groups.members();
  if (const Column* top = scores.find("top_level")) {
    for (Rows& members : runs) std::erase_if(members, [&](size_t row) { return top->number(row) == 0; });
  }

  std::map<std::vector<bool>, Family> families;
  for (size_t group = 0; group < groups.count; ++group) {
    Family& family = families[parameters_used(others, runs[group])];
    family.groups.push_back(group);
    family.runs += runs[group].size();
    family.largest = std::max(family.largest, runs[group].size());
  }
  std::vector<size_t> expected(groups.count);
  for (const auto& [used, family] : families) {
    const size_t grid = full_grid(family, runs, settings);
    const bool shared = 2 * family.runs > grid * family.groups.size();
    for (const size_t group : family.groups) expected[group] = shared ? grid : family.largest;
  }
  for (size_t i = 0; i < rows.size(); ++i) {
    const size_t group = groups.of_row[rows[i]];
    missing[i] = static_cast<double>(expected[group] - runs[group].size());
  }
  return missing;
}

}  // namespace commeval::results
