#include "results/group.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "commeval/core/parallel.hpp"
#include "results/missing_runs.hpp"

namespace commeval::results {
namespace {

/// Renumbers the groups so that their keys ascend, and returns the first row of each.
Rows sort_groups(Classes& groups, const std::vector<const Column*>& keys) {
  Rows firsts;
  for (size_t row = 0; row < groups.of_row.size(); ++row) {
    if (groups.of_row[row] == firsts.size()) firsts.push_back(row);
  }
  std::vector<Ranking> ascending;
  for (const Column* key : keys) ascending.push_back({key, false});
  sort_rows(firsts, ascending);
  std::vector<size_t> places(groups.count);
  for (size_t place = 0; place < firsts.size(); ++place) places[groups.of_row[firsts[place]]] = place;
  for (size_t& group : groups.of_row) group = places[group];
  return firsts;
}

Integers count_status(const Table& scores, const Classes& groups, std::string_view status) {
  const Texts& statuses = scores.at("status").texts();
  Integers counts(groups.count);
  for (size_t row = 0; row < statuses.size(); ++row) counts[groups.of_row[row]] += statuses[row] == status ? 1 : 0;
  return counts;
}

/// Welford's update, under which equal values have exactly their own mean and no deviation.
std::array<Column, 3> summarise(const Column& measure, const Classes& groups) {
  Reals means(groups.count);
  Reals squares(groups.count);
  Integers counts(groups.count);
  for (size_t row = 0; row < groups.of_row.size(); ++row) {
    const double value = measure.number(row);
    if (std::isnan(value)) continue;
    const size_t group = groups.of_row[row];
    const double step = value - means[group];
    means[group] += step / static_cast<double>(++counts[group]);
    squares[group] += step * (value - means[group]);
  }
  for (size_t group = 0; group < groups.count; ++group) {
    if (counts[group] == 0) means[group] = kUndefined;
    squares[group] =
        counts[group] < 2 ? kUndefined : std::sqrt(squares[group] / static_cast<double>(counts[group] - 1));
  }
  const auto name = [&](std::string_view ending) { return std::string(measure.name).append(ending); };
  return {{{name(kMean), "Mean over the group", std::move(means), Column::Role::kMeasure},
           {name(kDeviation), "Sample standard deviation over the group", std::move(squares)},
           {name(kCount), "Runs of the group in which it is defined", std::move(counts)}}};
}

void add_summaries(Table& table, const Table& scores, const Classes& groups) {
  std::vector<const Column*> measures;
  for (const Column& column : scores.columns) {
    if (column.role == Column::Role::kMeasure && table.find(column.name) == nullptr) measures.push_back(&column);
  }
  std::vector<std::array<Column, 3>> summaries(measures.size());
  parallel_for(measures.size(), [&](size_t i) { summaries[i] = summarise(*measures[i], groups); });
  for (auto& summary : summaries) std::ranges::move(summary, std::back_inserter(table.columns));
}

Classes linked_groups(const Classes& groups, const Classes& datasets) {
  std::vector<size_t> parents = first_rows(groups.count + datasets.count);
  const auto root = [&](size_t node) {
    while (parents[node] != node) node = parents[node] = parents[parents[node]];
    return node;
  };
  for (size_t row = 0; row < groups.of_row.size(); ++row) {
    const size_t dataset = root(groups.count + datasets.of_row[row]);
    parents[root(groups.of_row[row])] = dataset;
  }
  Integers roots;
  for (size_t group = 0; group < groups.count; ++group) roots.push_back(static_cast<i64>(root(group)));
  const Column column{{}, {}, std::move(roots)};
  return classify(groups.count, {&column});
}

}  // namespace

Grouped group_rows(Table scores, const std::vector<std::string>& keys) {
  Grouped grouped;
  if (const Column* top = scores.find("top_level"); top != nullptr && std::ranges::count(keys, "level") == 0) {
    const Rows tops = rows_where(scores.rows(), [&](size_t row) { return top->number(row) != 0; });
    if (tops.size() < scores.rows()) {
      grouped.notes.emplace_back("Hierarchies count with their top level; group by level to see the others.");
      scores = scores.take(tops);
    }
  }
  std::vector<const Column*> columns;
  for (const std::string& key : keys) {
    if (std::ranges::count(columns, key, &Column::name) == 0) columns.push_back(&column_named(scores, key));
  }
  Classes groups = classify(scores.rows(), columns);
  const Rows firsts = sort_groups(groups, columns);

  std::vector<Column>& out = grouped.table.columns;
  for (const Column* key : columns) out.push_back(key->take(firsts));
  out.push_back({"runs", "Rows that were scored", count_status(scores, groups, store::kStatusOk)});
  out.push_back({"failed", "Rows that failed", count_status(scores, groups, store::kStatusFailed)});
  out.push_back({"pending", "Files that are not scored yet", count_status(scores, groups, store::kStatusPending)});
  out.push_back({"missing", "Runs that other groups have and this one lacks", missing_runs(scores, columns, firsts)});
  add_summaries(grouped.table, scores, groups);

  const Classes datasets = datasets_of(scores);
  grouped.rivals = linked_groups(groups, datasets);
  if (grouped.rivals.count < datasets.count) {
    grouped.notes.emplace_back("Groups pool several datasets; group by dataset to keep them apart.");
  }
  return grouped;
}

}  // namespace commeval::results
