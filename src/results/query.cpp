#include "commeval/results/query.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "commeval/core/error.hpp"
#include "commeval/measures/catalog.hpp"
#include "commeval/measures/frontier.hpp"
#include "results/filter.hpp"
#include "results/frontiers.hpp"
#include "results/group.hpp"
#include "results/highlights.hpp"

namespace commeval::results {
namespace {

/// A query's steps. Up to `finish` they only narrow and reorder `rows_`, so that the table is copied once.
class Selector {
 public:
  Selector(Table table, const Query& query)
      : query_(query), filters_(query.filters.begin(), query.filters.end()), names_(naming_columns(table)) {
    view_.table = std::move(table);
    for (const Filter& filter : filters_) asked_.push_back(filter.column());
  }

  View run() {
    filter_and_group();
    if (query_.alpha) add_two_fq(*query_.alpha);
    rows_ = first_rows(table().rows());
    if (query_.pareto) keep_frontier(*query_.pareto);
    for (const Filter& filter : filters_) filter.apply(table(), rows_);
    sort();
    return finish();
  }

 private:
  Table& table() { return view_.table; }

  /// Leaves in `filters_` those that need a column which is not there yet.
  void filter_and_group() {
    std::vector<std::string> keys = query_.group_by;
    const bool picks_levels = std::ranges::count(filters_, "level", &Filter::column) > 0;
    if (!keys.empty() && picks_levels) keys.emplace_back("level");

    const auto later = std::stable_partition(filters_.begin(), filters_.end(), [&](const Filter& filter) {
      return table().find(filter.column()) != nullptr;
    });
    keep_passing(table(), {filters_.begin(), later});
    filters_.erase(filters_.begin(), later);
    if (keys.empty()) {
      if (query_.pareto || query_.alpha) rivals_ = datasets_of(table());
      return;
    }
    Grouped grouped = group_rows(std::move(table()), keys);
    table() = std::move(grouped.table);
    rivals_ = std::move(grouped.rivals);
    view_.notes = std::move(grouped.notes);
    names_ = keys_ = keys;
    names_.emplace_back("runs");
  }

  const Column& graph_measure(std::string_view name, std::string_view option) {
    if (const Column* column = find_column(table(), name)) return *column;
    throw Error(fmt::format("{} needs modularity and mdensity, which come from scoring with --graph", option));
  }

  void add_two_fq(double alpha) {
    const Column& modularity = graph_measure("modularity", "--alpha");
    const Column& mdensity = graph_measure("mdensity", "--alpha");
    Reals values(table().rows());
    for (size_t row = 0; row < values.size(); ++row) {
      values[row] = measures::two_fq(alpha, modularity.number(row), mdensity.number(row));
    }
    set_column(table(), {kTwoFq, "alpha x modularity + (1 - alpha) x mdensity", std::move(values)});
    asked_.insert(asked_.end(), {kTwoFq, "modularity", "mdensity"});
    view_.notes.push_back(fmt::format("{} = {:g} x modularity + {:g} x mdensity.", kTwoFq, alpha, 1 - alpha));
  }

  Ranking axis(const std::vector<std::string>& axes, size_t which) {
    if (axes.empty()) return {&graph_measure(which == 0 ? "modularity" : "mdensity", "--pareto without X,Y"), true};
    if (axes.size() != 2) throw Error("--pareto takes two columns, such as nf1,modularity, or none");
    Ranking ranking = parse_ranking(table(), axes[which]);
    if (ranking.column->is_text()) throw Error(fmt::format("--pareto needs numbers, and {} holds text", axes[which]));
    if (ranking.column->name == axes[which] && ranking.column->role != Column::Role::kMeasure)
      ranking.highest_first = true;
    return ranking;
  }

  void keep_frontier(const std::vector<std::string>& axes) {
    set_frontiers(table(), rivals_);
    const Ranking x = axis(axes, 0);
    const Ranking y = axis(axes, 1);
    Texts reasons;
    rows_ = explain_frontier(table(), rivals_, x, y, reasons);

    const auto comparative = [](Ranking ranking) {
      return (ranking.highest_first ? "higher " : "lower ") + ranking.column->name;
    };
    view_.notes.push_back(
        fmt::format("On the frontier: {} of {}. No row{} has {} or {} without being worse on the other.", rows_.size(),
                    table().rows(), rivals_.count > 1 ? " of the same dataset" : "", comparative(x), comparative(y)));
    asked_.insert(asked_.end(), {x.column->name, y.column->name});
    if (is_two_fq_plane(table(), x, y)) {
      asked_.insert(asked_.end(), {"alpha_min", "alpha_max"});
      view_.notes.emplace_back(
          "From alpha_min to alpha_max a row has the best alpha x modularity + (1 - alpha) x mdensity.");
    }
    asked_.emplace_back(kWhy);

    Rows reason_of_row(table().rows(), reasons.size());
    for (size_t i = 0; i < rows_.size(); ++i) reason_of_row[rows_[i]] = i;
    reasons.push_back("");
    set_column(table(), Column{kWhy, "Why the row is on the frontier", std::move(reasons)}.take(reason_of_row));
  }

  void sort() {
    std::vector<Ranking> rankings;
    for (const std::string& text : query_.sort) {
      rankings.push_back(parse_ranking(table(), text));
      asked_.push_back(rankings.back().column->name);
    }
    sort_rows(rows_, rankings);
    if (!rankings.empty() || !query_.alpha) return;
    sort_rows(rows_, {{&table().at(kTwoFq), true}});
    std::ranges::stable_sort(rows_, {}, [&](size_t row) { return rivals_.of_row[row]; });
  }

  /// `name` may also be `all`, a family of measures, or after grouping a measure, which stands for its three columns.
  std::vector<std::string> expand(const std::string& name) {
    std::vector<std::string> names;
    const auto add = [&](std::string_view wanted) {
      const Column& column = column_named(table(), wanted);
      names.push_back(column.name);
      if (column.name == wanted) return;
      for (const std::string_view ending : {kDeviation, kCount}) names.push_back(std::string(wanted).append(ending));
    };
    if (find_column(table(), name) == nullptr) {
      for (const measures::Measure& measure : measures::catalog()) {
        if (measure.family == name && find_column(table(), measure.name) != nullptr) add(measure.name);
      }
      for (const Column& column : table().columns) {
        if (name == "all") names.push_back(column.name);
      }
    }
    if (names.empty()) add(name);
    return names;
  }

  void keep_columns() {
    for (const std::string& key : keys_) {
      if (std::ranges::count(query_.columns, key) + std::ranges::count(view_.essential, key) == 0)
        view_.essential.push_back(key);
    }
    for (const std::string& wanted : query_.columns) {
      for (std::string& name : expand(wanted)) {
        if (std::ranges::count(view_.essential, name) == 0) view_.essential.push_back(std::move(name));
      }
    }
    Table kept;
    for (const std::string& name : view_.essential) {
      kept.columns.push_back(*std::ranges::find(table().columns, name, &Column::name));
    }
    table() = std::move(kept);
  }

  View finish() {
    if (query_.limit && *query_.limit < rows_.size()) {
      view_.notes.push_back(fmt::format("The first {} of {}.", *query_.limit, counted(rows_.size(), "row")));
      rows_.resize(*query_.limit);
    }
    if (!query_.columns.empty()) keep_columns();
    if (rows_.size() < table().rows() || !std::ranges::is_sorted(rows_)) table() = table().take(rows_);
    if (query_.columns.empty()) {
      choose_highlights(view_, names_, asked_);
      std::ranges::move(failure_notes(table()), std::back_inserter(view_.notes));
    }
    return std::move(view_);
  }

  const Query& query_;
  std::vector<Filter> filters_;
  std::vector<std::string> keys_;  ///< Of the groups.
  std::vector<std::string> names_;
  std::vector<std::string> asked_;  ///< The columns that the query is about.
  View view_;
  Classes rivals_;
  Rows rows_;
};

}  // namespace

View select(Table table, const Query& query) { return Selector(std::move(table), query).run(); }

}  // namespace commeval::results
