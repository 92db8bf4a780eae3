#include "results/frontiers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "commeval/measures/catalog.hpp"
#include "commeval/measures/frontier.hpp"
#include "commeval/results/finish.hpp"

namespace commeval::results {
namespace {

struct Plane {
  const char* flag;
  const char* x;
  const char* y;
};

constexpr std::array<Plane, 4> kPlanes{{{"pareto_mdensity", "modularity", "mdensity"},
                                        {"pareto_ccs", "modularity", "ccs"},
                                        {"pareto_csize", "edge_recall", "csize"},
                                        {"pareto_precision", "edge_recall", "edge_precision"}}};

/// The values of some rows, negated if low ones are the best.
Reals axis(Ranking ranking, const Rows& rows) {
  Reals values;
  values.reserve(rows.size());
  for (const size_t row : rows) values.push_back(ranking.column->number(row) * (ranking.highest_first ? 1 : -1));
  return values;
}

Rows frontier_among(const Rows& rows, Ranking x, Ranking y) {
  Rows frontier = measures::pareto_frontier(axis(x, rows), axis(y, rows));
  for (size_t& place : frontier) place = rows[place];
  return frontier;
}

void set_flag(Table& table, const std::vector<Rows>& classes, const Plane& plane) {
  const Column* x = find_column(table, plane.x);
  const Column* y = find_column(table, plane.y);
  if (x == nullptr || y == nullptr) return;
  Integers flags(table.rows());
  for (const Rows& rows : classes) {
    for (const size_t row : frontier_among(rows, {x, true}, {y, true})) flags[row] = 1;
  }
  set_column(table, {plane.flag, fmt::format("1 on the dataset's Pareto frontier of {} and {}", plane.x, plane.y),
                     std::move(flags), Column::Role::kFrontier});
}

void set_intervals(Table& table, const std::vector<Rows>& classes) {
  const Column* modularity = find_column(table, "modularity");
  const Column* mdensity = find_column(table, "mdensity");
  if (modularity == nullptr || mdensity == nullptr) return;
  Reals lows(table.rows());
  Reals highs(table.rows());
  for (const Rows& rows : classes) {
    const auto intervals = measures::alpha_intervals(axis({modularity, true}, rows), axis({mdensity, true}, rows));
    for (size_t i = 0; i < rows.size(); ++i) {
      lows[rows[i]] = intervals[i].min;
      highs[rows[i]] = intervals[i].max;
    }
  }
  const auto set = [&](const char* name, std::string_view end, Reals& values) {
    set_column(table,
               {name, fmt::format("{} alpha at which the row has its dataset's best 2FQ; NaN if it never has", end),
                std::move(values), Column::Role::kFrontier});
  };
  set("alpha_min", "Lowest", lows);
  set("alpha_max", "Highest", highs);
}

std::string superlative(Ranking ranking) {
  return (ranking.highest_first ? "highest " : "lowest ") + ranking.column->name;
}

/// Why a row between the two ends is on the frontier.
std::string trade_off(const Table& table, Ranking x, Ranking y, size_t row) {
  if (is_two_fq_plane(table, x, y)) {
    return std::isnan(table.at("alpha_min").number(row)) ? "unbeaten trade-off" : "best for an alpha";
  }
  return fmt::format("{} for {} {} {:.4g}", superlative(y), x.column->name,
                     x.highest_first ? ">=" : "<=", x.column->number(row));
}

}  // namespace

bool is_reserved_column(std::string_view name) {
  constexpr std::array<std::string_view, 15> kOthers{"dataset", "candidate", "part",      "level",     "top_level",
                                                     "status",  "error",     "alpha_min", "alpha_max", kTwoFq,
                                                     kWhy,      "runs",      "failed",    "pending",   "missing"};
  return measures::find_measure(name) != nullptr || std::ranges::count(kOthers, name) > 0 ||
         std::ranges::count(kPlanes, name, &Plane::flag) > 0;
}

void add_frontiers(store::Table& scores) { set_frontiers(scores, datasets_of(scores)); }

void set_frontiers(Table& table, const Classes& rivals) {
  const std::vector<Rows> classes = rivals.members();
  for (const Plane& plane : kPlanes) set_flag(table, classes, plane);
  set_intervals(table, classes);
}

bool is_two_fq_plane(const Table& table, Ranking x, Ranking y) {
  const std::array measures{find_column(table, "modularity"), find_column(table, "mdensity")};
  return x.highest_first && y.highest_first && std::ranges::is_permutation(measures, std::array{x.column, y.column});
}

Rows explain_frontier(const Table& table, const Classes& rivals, Ranking x, Ranking y, Texts& reasons) {
  Rows all;
  for (const Rows& rows : rivals.members()) {
    const Rows frontier = frontier_among(rows, x, y);
    for (const size_t row : frontier) {
      const bool best_x = x.column->number(row) == x.column->number(frontier.front());
      const bool best_y = y.column->number(row) == y.column->number(frontier.back());
      if (best_x || best_y) {
        reasons.push_back(best_x && best_y ? "best on both" : superlative(best_x ? x : y));
      } else {
        reasons.push_back(trade_off(table, x, y, row));
      }
      all.push_back(row);
    }
  }
  return all;
}

}  // namespace commeval::results
