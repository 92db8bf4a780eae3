#include "cli/summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "cli/console.hpp"
#include "cli/terminal.hpp"
#include "cli/text.hpp"
#include "commeval/core/escape.hpp"
#include "commeval/core/wording.hpp"
#include "commeval/results/finish.hpp"
#include "commeval/results/print.hpp"

namespace commeval::cli {
namespace {

void print_item(std::string_view label, const std::string& text) { fmt::print("{:<12}{}\n", label, printable(text)); }

/// Prints the first few datasets of a study; the results file describes them all.
template <typename Dataset, typename Print>
void print_datasets(const std::vector<Dataset>& datasets, const Print& print) {
  constexpr size_t kShown = 6;
  for (size_t i = 0; i < std::min(datasets.size(), kShown); ++i) {
    if (datasets.size() > 1) print_item("Dataset", datasets[i].name);
    print(datasets[i]);
  }
  if (datasets.size() > kShown) print_item("...", "and " + counted(datasets.size() - kShown, "more dataset"));
}

std::string origin_text(const Origin& origin) {
  return fmt::format("{} ({}{}{})", origin.path, origin.format, origin.details.empty() ? "" : "; ", origin.details);
}

void print_inputs(const store::DatasetRecord& dataset) {
  const DatasetFacts& facts = dataset.facts;
  if (dataset.graph) {
    print_item("Graph", origin_text(*dataset.graph));
    print_item("", join({counted(facts.nodes, "node"), counted(facts.edges, "edge"),
                         facts.weighted ? "weighted" : "unweighted", counted(facts.merged_rows, "merged row"),
                         counted(facts.self_loops, "self-loop")},
                        ", "));
  }
  if (!dataset.truth) return;
  print_item("Truth", origin_text(*dataset.truth));
  std::string text =
      fmt::format("a {} of {} in {}", facts.truth_overlapping ? "cover" : "partition",
                  counted(facts.truth_nodes, "node"), counted(facts.truth_communities, "community", "communities"));
  if (dataset.graph) {
    const u64 left_out = facts.nodes - (facts.truth_nodes - facts.truth_nodes_outside_graph);
    text += fmt::format("; {} left out, {} not in the graph", counted(left_out, "graph node"),
                        counted(facts.truth_nodes_outside_graph, "node"));
  }
  print_item("", text);
}

std::string formats_text(const study::Counts& formats) {
  std::vector<std::string> parts;
  for (const auto& [format, count] : formats) parts.push_back(fmt::format("{} as {}", count, format));
  return join(parts, ", ");
}

std::string tally_text(const study::Outcome& outcome) {
  std::string text = fmt::format("{} scored in {}", outcome.scored, duration_text(outcome.seconds));
  if (outcome.formats.size() == 1) text += fmt::format(" (read as {})", outcome.formats.begin()->first);
  if (outcome.formats.size() > 1) text += fmt::format(" (read {})", formats_text(outcome.formats));
  if (outcome.kept != 0) text += fmt::format(", {} kept from earlier runs", outcome.kept);
  if (outcome.failed != 0) text += fmt::format(", {} failed", outcome.failed);
  return text;
}

void print_previews(const study::Forecast::Dataset& dataset) {
  if (const auto& graph = dataset.graph) {
    print_item("Graph", fmt::format("{}, {}, about {}", graph->format, graph->weighted ? "weighted" : "unweighted",
                                    counted(graph->rows, "row")));
  }
  if (const auto& truth = dataset.truth) {
    print_item("Truth", fmt::format("{}, about {}", truth->format, counted(truth->rows, "membership")));
  }
  if (!dataset.formats.empty()) print_item("Candidates", formats_text(dataset.formats));
}

/// Leaves room for errors of estimate: half as much memory again, and several times the time.
std::string sbatch_request(const study::Forecast& forecast) {
  const study::Layout& layout = forecast.layout;
  const size_t ranks_per_node = (layout.ranks + layout.nodes - 1) / layout.nodes;
  const double rank_bytes = std::min(1.5 * static_cast<double>(layout.memory) + 0x1p27,
                                     static_cast<double>(layout.budget) / study::kUsableMemory);
  const auto minutes = static_cast<u64>(std::ceil(10 + 5 * forecast.seconds / 60));
  return fmt::format("sbatch --nodes={} --ntasks-per-node={} --cpus-per-task={} --mem={:.0f}M --time={}:{:02}:00",
                     layout.nodes, ranks_per_node, layout.threads,
                     std::ceil(rank_bytes * static_cast<double>(ranks_per_node) / 0x1p20), minutes / 60, minutes % 60);
}

}  // namespace

void print_outcome(const study::Outcome& outcome, const study::Description& description) {
  if (outcome.stopped) {
    Console().note(fmt::format("Stopped by a signal: {}. The same command continues", tally_text(outcome)));
    return;
  }
  print_datasets(outcome.datasets, print_inputs);
  print_item("Candidates", tally_text(outcome));
  print_item("Results", description.output);
  const std::string tables = results::closing_summary(outcome.scores, terminal_width());
  if (!tables.empty()) fmt::print("\n{}", tables);
}

void print_forecast(const study::Forecast& forecast, const study::Description& description) {
  print_datasets(forecast.datasets, print_previews);
  if (!forecast.parameters.empty()) print_item("Parameters", join(forecast.parameters, ", "));
  if (forecast.failed != 0) print_item("Unreadable", counted(forecast.failed, "candidate file"));
  if (!description.output.empty()) {
    print_item("Results",
               fmt::format("{}, with {} to keep", description.output, counted(forecast.kept, "earlier row")));
  }
  if (forecast.datasets.empty()) return print_item("Plan", "nothing is left to score");
  const study::Layout& layout = forecast.layout;
  print_item("Plan", fmt::format("{}, {}", counted(layout.nodes, "node"), study::describe(layout)));
  print_item("Memory",
             fmt::format("about {} per rank, of {} allowed", size_text(layout.memory), size_text(layout.budget)));
  print_item("Request", sbatch_request(forecast));
}

void print_comparison(const study::Compared& compared, const std::string& output) {
  constexpr size_t kShown = 10;
  const store::Table candidates = [&] {
    results::Query scored;
    scored.filters = {"status=ok"};
    return results::select(compared.candidates, scored).table;
  }();
  print_item("Candidates", fmt::format("{} compared in {}{}", candidates.rows(), duration_text(compared.seconds),
                                       compared.failed == 0 ? "" : fmt::format(", {} failed", compared.failed)));
  print_item("Results", output);
  const auto print_table = [&](const std::string& title, const results::Query& query) {
    fmt::print("\n{}:\n", printable(title));
    results::print_aligned(results::select(candidates, query), terminal_width(), write_out);
  };
  results::Query query;
  query.sort = {compared.measures[0]};
  query.limit = kShown;
  print_table("Most central, by the mean " + query.sort[0] + " against all others", query);

  if (compared.repeats.empty()) return;
  query.sort[0] += results::kStability;
  query.columns = {"runs", query.sort[0]};
  for (const store::Column& column : candidates.columns) {
    const bool tells_detectors =
        column.role == store::Column::Role::kParameter && std::ranges::count(compared.repeats, column.name) == 0;
    if (tells_detectors) query.group_by.push_back(column.name);
  }
  if (query.group_by.empty()) query.group_by = {"status"};
  print_table("Most stable across " + join(compared.repeats, ", "), query);
}

}  // namespace commeval::cli
