#include <fmt/core.h>

#include <algorithm>

#include "cli/commands.hpp"
#include "cli/text.hpp"
#include "commeval/comm/runtime.hpp"
#include "commeval/core/parallel.hpp"
#include "commeval/generate/synthetic.hpp"

namespace commeval::cli {
namespace {

constexpr u64 kMostFiles = 10'000'000;

generate::SyntheticOptions read_options(const Arguments& arguments) {
  const auto wanted = [parts = arguments.list("only")](const char* part) {
    return std::ranges::count(parts, part) > 0;
  };
  return {.preset = generate::presets()[arguments.choice("preset")],
          .scale = arguments.number("scale", 0, 1e6),
          .seed = arguments.whole("seed"),
          .partitions = wanted("partitions") ? arguments.whole("candidates", 0, kMostFiles) : 0,
          .covers = wanted("covers") ? arguments.whole("covers", 0, kMostFiles) : 0,
          .graph = wanted("graph"),
          .truth = wanted("truth"),
          .spelling = {.ids = static_cast<generate::Ids>(arguments.choice("ids")),
                       .partitions = static_cast<generate::PartitionFormat>(arguments.choice("partition-format")),
                       .shuffled = arguments.has("shuffle"),
                       .both_directions = arguments.has("both-directions"),
                       .weighted = arguments.has("weighted"),
                       .crlf = arguments.has("crlf"),
                       .csv = arguments.has("csv")},
          .overwrite = arguments.has("overwrite")};
}

void report(const generate::SyntheticOptions& options, const generate::SyntheticFiles& files) {
  if (options.graph) fmt::print("{}: {} nodes, {} edges\n", files.graph.string(), files.nodes, files.edges);
  if (options.truth) {
    fmt::print("{}: {} communities, {} memberships\n", files.truth.string(), files.truth_communities,
               files.truth_memberships);
  }
  if (options.partitions + options.covers == 0) return;
  fmt::print("{}: {} partitions, {} covers\n", files.candidates.string(), options.partitions, options.covers);
  if (!options.graph || !options.truth) return;
  fmt::print("Score them with: commeval score --graph {} --truth {} {}/* -o results.h5\n",
             shell_quoted(files.graph.string()), shell_quoted(files.truth.string()),
             shell_quoted(files.candidates.string()));
}

Exit run_generate(const Arguments& arguments) {
  if (arguments.has("threads")) set_thread_count(arguments.whole("threads", 1, 4096));
  const generate::SyntheticOptions options = read_options(arguments);
  const generate::SyntheticFiles files = write_synthetic(comm::world(), options, arguments.text("output"));
  if (comm::world().is_root()) report(options, files);
  return Exit::kSuccess;
}

}  // namespace

Command generate_command() {
  std::vector<std::string> names;
  std::vector<std::string> meanings;
  for (const generate::Preset& preset : generate::presets()) {
    names.emplace_back(preset.name);
    meanings.push_back(fmt::format("{} ({} nodes, {})", preset.name, preset.nodes, preset.description));
  }
  return {
      .name = "generate",
      .summary = "Write a synthetic graph, its truth and candidates",
      .description =
          "Writes a graph with heavy-tailed degrees and planted communities, an overlapping truth, and candidates "
          "from fine to coarse. The files depend on the options alone, not on ranks or threads. The presets are " +
          join(meanings, ", ") + ".",
      .options =
          {{"output", "DIR", "The folder for graph.txt, truth.txt and candidates/", Option::kRequired | Option::kPath,
            'o'},
           {.name = "preset", .value = "NAME", .help = "The size and shape", .fallback = "example", .choices = names},
           {.name = "scale", .value = "S", .help = "Multiply the nodes and communities by S", .fallback = "1"},
           {.name = "candidates", .value = "N", .help = "Partitions to write", .fallback = "16"},
           {.name = "covers", .value = "N", .help = "Overlapping candidates to write besides", .fallback = "2"},
           {.name = "seed", .value = "N", .help = "The random seed", .fallback = "1"},
           {.name = "only",
            .value = "LIST",
            .help = "The parts to write",
            .traits = Option::kCommaList,
            .fallback = "graph,truth,partitions,covers",
            .choices = {"graph", "truth", "partitions", "covers"}},
           {.name = "ids",
            .value = "KIND",
            .help = "Node ids: integers with gaps, integers spread over 2^63, or text",
            .fallback = "gapped",
            .choices = {"gapped", "wide", "text"}},
           {.name = "partition-format",
            .value = "FORMAT",
            .help = "How partitions are written",
            .fallback = "memberships",
            .choices = {"memberships", "lines", "npy"}},
           {"shuffle", "", "Write the edges in random order"},
           {"both-directions", "", "Write every edge twice"},
           {"weighted", "", "Give the edges weights"},
           {"crlf", "", "End lines as Windows does"},
           {"csv", "", "Write edges and memberships as CSV with a header"},
           {"threads", "T", "Threads for each rank"},
           {"overwrite", "", "Replace a dataset that is already in the folder"}},
      .examples = {"commeval generate -o example",
                   "commeval generate --preset livejournal --candidates 64 --seed 1 -o lj"},
      .run = run_generate,
      .collective = true};
}

}  // namespace commeval::cli
