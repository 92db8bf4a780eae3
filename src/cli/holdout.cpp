#include "commeval/generate/holdout.hpp"

#include <fmt/core.h>

#include "cli/commands.hpp"
#include "commeval/comm/runtime.hpp"
#include "commeval/core/parallel.hpp"
#include "commeval/input/read.hpp"

namespace commeval::cli {
namespace {

Exit run_holdout(const Arguments& arguments) {
  if (arguments.has("threads")) set_thread_count(arguments.whole("threads", 1, 4096));
  const generate::HoldoutOptions options{.graph = arguments.text("graph"),
                                         .folder = arguments.text("output"),
                                         .fraction = arguments.number("fraction", 0, 1),
                                         .splits = arguments.whole("splits", 1, 1'000'000),
                                         .seed = arguments.whole("seed"),
                                         .overwrite = arguments.has("overwrite")};
  const input::GraphOptions reading{arguments.text("graph-format"),
                                    static_cast<input::Weights>(arguments.choice("weights"))};
  const comm::Communicator ranks = comm::world();
  const generate::HoldoutCounts counts = write_holdout(
      ranks, [&] { return read_graph(ranks, options.graph, reading); }, options);
  if (!ranks.is_root()) return Exit::kSuccess;
  fmt::print("{}: {} edges, {} self-loops, {} merged rows\n", options.graph.string(), counts.edges + counts.self_loops,
             counts.self_loops, counts.merged_rows);
  fmt::print("{}: train-S.txt and hidden-S.txt for S from 0 to {}, each split hiding {} edges\n",
             options.folder.string(), options.splits - 1, counts.hidden);
  return Exit::kSuccess;
}

}  // namespace

Command holdout_command() {
  return {
      .name = "holdout",
      .summary = "Split a graph's edges into training and hidden files",
      .description =
          "Writes train-S.txt and hidden-S.txt for each split S from 0, as edge lists with the graph's own ids and "
          "weights. Run a detector on the training file, then score its result against the whole graph with "
          "--holdout and the hidden file. Rows that name the same pair are one edge, and self-loops are never "
          "hidden. A node whose edges are all hidden is in no row of the training file. The files are the same for any "
          "number of ranks.",
      .options = {{"graph", "FILE", "The whole graph", Option::kRequired | Option::kPath},
                  {"output", "DIR", "The folder for the files", Option::kRequired | Option::kPath, 'o'},
                  {.name = "fraction", .value = "F", .help = "The share of the edges to hide", .fallback = "0.1"},
                  {.name = "splits", .value = "N", .help = "Independent splits to write", .fallback = "20"},
                  {.name = "seed", .value = "N", .help = "The random seed", .fallback = "1"},
                  {.name = "graph-format",
                   .value = "FORMAT",
                   .help = "Read the graph as this format",
                   .choices = input::graph_formats()},
                  {.name = "weights",
                   .value = "MODE",
                   .help = "Whether a third column of the graph is a weight",
                   .fallback = "auto",
                   .choices = {"auto", "use", "ignore"}},
                  {"threads", "T", "Threads for each rank"},
                  {"overwrite", "", "Replace splits that are already in the folder"}},
      .examples = {"commeval holdout --graph graph.txt --fraction 0.1 --splits 20 --seed 1 -o splits"},
      .run = run_holdout,
      .collective = true};
}

}  // namespace commeval::cli
