#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "commeval/measures/catalog.hpp"
#include "commeval/results/finish.hpp"
#include "commeval/results/print.hpp"
#include "results/highlights.hpp"

namespace commeval::results {
namespace {

/// The rows of a closing table: this many of one dataset, and of all together.
constexpr size_t kMostPerDataset = 5;
constexpr size_t kMostRows = 12;

/// `nf1`, or without it the first measure that says how good a candidate is.
const Column* leading_measure(const Table& scores) {
  for (const char* name : {"nf1", "modularity"}) {
    if (const Column* column = scores.find(name)) return column;
  }
  const auto found = std::ranges::find_if(scores.columns, [](const Column& column) {
    return column.role == Column::Role::kMeasure && !has_trait(column, measures::Measure::kCount);
  });
  return found == scores.columns.end() ? nullptr : &*found;
}

class Summary {
 public:
  Summary(const Table& scores, size_t width)
      : scores_(scores), width_(width), datasets_(datasets_of(scores).members()), names_(naming_columns(scores)) {}

  void add_best(const Column& measure) {
    const size_t each = std::clamp<size_t>(kMostRows / datasets_.size(), 1, kMostPerDataset);
    Rows best;
    for (Rows rows : datasets_) {
      std::erase_if(rows, [&](size_t row) { return std::isnan(measure.number(row)); });
      sort_rows(rows, {parse_ranking(scores_, measure.name)});
      std::copy_n(rows.begin(), std::min(each, rows.size()), std::back_inserter(best));
    }
    add_table(fmt::format("Best by {}", measure.name), best, best.size(), "--sort " + measure.name,
              {"communities", measure.name, "f1_mean", "truth_coverage"}, {"nmi", "ari", "modularity"});
  }

  /// If the frontier is long, the rows that lead over the widest range of alpha stand for it.
  void add_frontier(const Column& flags) {
    const Column& low = scores_.at("alpha_min");
    const Column& high = scores_.at("alpha_max");
    const auto lead = [&](size_t row) { return std::isnan(low.number(row)) ? -1 : high.number(row) - low.number(row); };
    const size_t each = std::max<size_t>(kMostRows / datasets_.size(), 1);
    Rows shown;
    size_t total = 0;
    for (Rows rows : datasets_) {
      std::erase_if(rows, [&](size_t row) { return flags.number(row) == 0; });
      total += rows.size();
      std::ranges::stable_sort(rows, std::greater<>(), lead);
      rows.resize(std::min(each, rows.size()));
      sort_rows(rows, {{&scores_.at("modularity"), true}});
      std::ranges::copy(rows, std::back_inserter(shown));
    }
    add_table("Modularity/MDensity frontier", shown, total, "--pareto",
              {"communities", "modularity", "mdensity", "alpha_min", "alpha_max"}, {"nf1"});
  }

  void add_misfits() {
    add_misfit("unassigned_nodes", "Graph nodes left out");
    add_misfit("unknown_nodes", "Nodes that neither graph nor truth has");
  }

  /// Partition measures that covers left without any value.
  void add_undefined() {
    const auto is_undefined = [](double value) { return std::isnan(value); };
    const Column* covers = scores_.find("overlapping");
    if (covers == nullptr || std::ranges::all_of(covers->reals(), is_undefined)) return;
    std::string names;
    for (const measures::Measure& measure : measures::catalog()) {
      const Column* column = scores_.find(measure.name);
      if ((measure.needs & measures::kContingency) == 0 || column == nullptr) continue;
      if (std::ranges::all_of(column->reals(), is_undefined)) names += (names.empty() ? "" : ", ") + column->name;
    }
    if (!names.empty()) text_ += "Undefined for covers: " + names + "; `--measures covers` has their counterparts\n";
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  void add_table(const std::string& title, Rows rows, size_t total, const std::string& option,
                 const std::vector<std::string>& essential, const std::vector<std::string>& optional) {
    if (rows.empty()) return;
    rows.resize(std::min(rows.size(), kMostRows));
    View view{scores_.take(rows), {}, names_, {}};
    const auto add = [&](std::vector<std::string>& list, const std::string& name) {
      const Column* column = view.table.find(name);
      const auto is_defined = [](double value) { return !std::isnan(value); };
      if (column == nullptr || std::ranges::none_of(column->reals(), is_defined)) return;
      if (std::ranges::count(view.essential, name) == 0) list.push_back(name);
    };
    for (const std::string& name : essential) add(view.essential, name);
    for (const std::string& name : misfit_columns(view.table)) add(view.essential, name);
    for (const std::string& name : optional) add(view.optional, name);

    text_ += title;
    if (rows.size() < total)
      text_ += fmt::format(" ({} of {}; `commeval show {}` has all)", rows.size(), total, option);
    text_ += ":\n";
    print_aligned(view, width_, [&](std::string_view piece) { text_ += piece; });
    text_ += '\n';
  }

  void add_misfit(const char* name, std::string_view what) {
    const Column* column = scores_.find(name);
    if (column == nullptr) return;
    size_t defined = 0;
    size_t affected = 0;
    double most = 0;
    for (const double count : column->reals()) {
      defined += std::isnan(count) ? 0U : 1U;
      affected += count > 0 ? 1U : 0U;
      most = std::max(most, count);
    }
    if (defined == 0) return;
    text_ += affected == 0 ? fmt::format("{}: none\n", what)
                           : fmt::format("{}: {}{:.0f} in {} of {}\n", what, affected > 1 ? "up to " : "", most,
                                         affected, counted(defined, "candidate"));
  }

  const Table& scores_;
  size_t width_;
  std::vector<Rows> datasets_;
  std::vector<std::string> names_;
  std::string text_;
};

}  // namespace

std::string closing_summary(const Table& scores, size_t width) {
  if (scores.rows() == 0) return {};
  Summary summary(scores, width);
  if (const Column* measure = leading_measure(scores)) summary.add_best(*measure);
  if (const Column* flags = scores.find("pareto_mdensity")) summary.add_frontier(*flags);
  summary.add_misfits();
  summary.add_undefined();
  return summary.text();
}

}  // namespace commeval::results
