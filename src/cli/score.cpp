#include "commeval/study/score.hpp"

#include <fmt/core.h>

#include <charconv>
#include <filesystem>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/study_options.hpp"
#include "cli/summary.hpp"
#include "cli/text.hpp"
#include "commeval/comm/runtime.hpp"
#include "commeval/core/error.hpp"
#include "commeval/store/table.hpp"

namespace commeval::cli {
namespace {

study::DatasetDescription describe(const StudyOptions::Dataset& given) {
  const Layers& options = given.options;
  study::DatasetDescription dataset = describe_dataset(options);
  dataset.name = given.name;
  dataset.truth = options.pattern("truth");
  dataset.holdout = options.pattern("holdout");
  dataset.ego_networks = options.has("ego-networks");
  describe_truth_reading(options, dataset.reading);

  const auto require = [&](bool holds, std::string_view cause) {
    if (!holds) throw given.name.empty() ? Error(std::string(cause)) : Error("dataset " + given.name, cause);
  };
  require(options.has("graph") || options.has("truth"), "give --graph, --truth or both; see `commeval score --help`");
  require(options.has("graph") || !dataset.ego_networks, "--ego-networks needs --graph");
  require(options.has("truth") || !options.has("restrict-to-truth"), "--restrict-to-truth needs --truth");
  require(!dataset.candidates.empty() || !dataset.manifests.empty() || dataset.ego_networks, "no candidate is given");
  return dataset;
}

store::Shard parse_shard(const std::string& text) {
  store::Shard shard;
  const char* end = text.data() + text.size();
  const auto index = std::from_chars(text.data(), end, shard.index);
  if (index.ec == std::errc() && *index.ptr == '/') {
    const auto count = std::from_chars(index.ptr + 1, end, shard.count);
    if (count.ec == std::errc() && count.ptr == end && shard.index < shard.count) return shard;
  }
  throw Error(fmt::format("--shard takes I/N with I from 0 to N-1, not '{}'", text));
}

/// The options that change every row. Those that say how to read candidates are not among them: a run with others
/// scores the files again, as the message about a refused candidate invites.
std::vector<store::Setting> settings_of(const Layers& options) {
  std::vector<store::Setting> settings;
  for (const char* name : {"graph-format", "weights", "truth-format", "truth-column", "truth-level", "resolution"}) {
    const std::string value = join(options.list(name), ",");
    if (value != options.at(name).option(name).fallback) settings.push_back({std::string("--") + name, value});
  }
  if (options.has("restrict-to-truth")) settings.push_back({"--restrict-to-truth", "true"});
  return settings;
}

void describe_resolution(const Layers& options, study::Description& description) {
  if (!options.has("resolution")) return;
  if (const std::optional<double> number = store::parse_number(options.text("resolution"))) {
    description.scoring.resolution = *number;
  } else {
    description.resolution_parameter = options.text("resolution");
  }
  if (description.measures.empty()) description.measures = {"default", "modularity_resolution", "cpm"};
}

study::Description describe(const StudyOptions& given, const std::string& command_line) {
  const Layers& options = given.shared;
  study::Description description;
  for (const StudyOptions::Dataset& dataset : given.datasets) description.datasets.push_back(describe(dataset));
  if (!options.has("output") && !options.has("dry-run")) throw Error("name the results file with -o FILE");
  const study::Pattern output = options.pattern("output");
  description.output = std::filesystem::path(output.folder) / output.text;
  description.measures = options.list("measures");
  description.scoring.bins = static_cast<u32>(options.at("bins").whole("bins", 1, kMaxBins));
  description.scoring.restrict_to_truth = options.has("restrict-to-truth");
  description.scoring.communities = options.has("communities");
  describe_resolution(options, description);
  description.settings = settings_of(options);
  if (options.has("shard")) description.shard = parse_shard(options.text("shard"));
  description.overwrite = options.has("overwrite");
  description.prune = options.has("prune");
  description.resources = describe_resources(options);
  description.command_line = command_line;
  return description;
}

Exit run_score(const Arguments& arguments) {
  const StudyOptions options = read_study_options(arguments);
  const study::Description description = describe(options, arguments.command_line());
  const comm::Communicator world = comm::world();
  if (options.shared.has("dry-run")) {
    Console console;
    const study::Forecast forecast = study::forecast(world, description, console);
    if (world.is_root()) print_forecast(forecast, description);
    return forecast.failed == 0 ? Exit::kSuccess : Exit::kSomeFailed;
  }
  const study::Outcome outcome = [&] {
    Console console;
    return study::score(world, description, console);
  }();
  if (world.is_root()) print_outcome(outcome, description);
  if (outcome.stopped) return Exit::kInterrupted;
  return outcome.failed == 0 ? Exit::kSuccess : Exit::kSomeFailed;
}

std::vector<Option> main_options() {
  constexpr unsigned kDatasetPath = Option::kPath | Option::kPerDataset;
  return {
      {"graph", "FILE", "The graph; a {name} in it makes one dataset for each value", kDatasetPath, 'g'},
      {"truth", "FILE", "The true communities; it may have a {name} too", kDatasetPath, 't'},
      {"output", "FILE", "The results, in HDF5. An existing file is continued", Option::kPath, 'o'},
      {"config", "FILE", "A study file, in TOML. Its keys are these options, and the command line wins", Option::kPath,
       'c'},
      {"measures", "LIST", "Measures or families from `commeval measures`, `default` or `all`", Option::kCommaList},
      {"communities", "", "Also store one row for each community"},
      {"bins", "B", "Bins on each axis of the histograms", Option::kPlain, 0, "50"},
      {"restrict-to-truth", "", "Against the truth, first remove from each candidate the nodes that the truth lacks"},
      {"resolution", "VALUE",
       "The resolution of modularity_resolution and cpm, which it adds to the default measures: a number, or the name "
       "of a parameter"},
      {"ego-networks", "", "One more candidate: each node with its neighbours", Option::kPerDataset},
      {"holdout", "FILE", "The edges that were hidden from the detector; it may use the candidates' {name}s",
       kDatasetPath},
  };
}

std::vector<Option> run_options() {
  return {
      {"shard", "I/N", "Score only the I-th of N shares, counted from 0; `commeval merge` joins them"},
      {"dry-run", "", "Check the files, and print the plan with its memory and a fitting sbatch request"},
      {"overwrite", "", "Start afresh, whatever the output holds"},
      {"prune", "", "Drop the output's rows for candidates that are no longer named"},
  };
}

}  // namespace

Command score_command() {
  return {.name = "score",
          .summary = "Score candidates on a graph, against a truth, or both",
          .description =
              "Scores each candidate with the measures that the graph and the truth allow, and writes one row for each "
              "to the results file. It runs the same alone, under mpirun and under srun. After an interruption, or "
              "after candidates were added or changed, the same command scores only what is missing.",
          .options = concatenate({candidate_options(), main_options(), reading_options(), truth_reading_options(),
                                  resource_options(), run_options()}),
          .examples = {"commeval score --graph graph.txt --truth truth.txt louvain.tsv leiden.tsv -o results.h5",
                       "commeval score --graph graph.txt 'runs/{algorithm}/seed{seed}.tsv' -o results.h5",
                       "mpirun --bind-to none -n 4 commeval score --config study.toml"},
          .run = run_score,
          .collective = true,
          .resumable = true};
}

}  // namespace commeval::cli
