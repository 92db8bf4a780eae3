#include "commeval/study/compare.hpp"

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/study_options.hpp"
#include "cli/summary.hpp"
#include "commeval/comm/runtime.hpp"
#include "commeval/core/error.hpp"

namespace commeval::cli {
namespace {

Exit run_compare(const Arguments& arguments) {
  Layers options;
  options.add(arguments, "");
  if (!options.has("candidates") && !options.has("manifest")) throw Error("no candidate is given");
  study::Description description;
  description.datasets = {describe_dataset(options)};
  description.datasets[0].name = "compared";
  description.measures = options.list("measures");
  description.output = options.text("output");
  description.overwrite = options.has("overwrite");
  description.resources = describe_resources(options);
  description.command_line = arguments.command_line();

  const comm::Communicator world = comm::world();
  const study::Compared compared = [&] {
    Console console;
    return study::compare(world, description, options.list("across"), console);
  }();
  if (world.is_root()) print_comparison(compared, description.output);
  return compared.failed == 0 ? Exit::kSuccess : Exit::kSomeFailed;
}

std::vector<Option> compare_options() {
  return {
      {"output", "FILE", "The matrices, in HDF5", Option::kRequired | Option::kPath, 'o'},
      {"measures", "LIST",
       "Measures or families that need a truth, or `all`. Default: nmi,ari, or onmi_max,f1h if there are covers",
       Option::kCommaList},
      {"across", "NAMES",
       "The parameters that only repeat a run; agreement across them is a detector's stability. Default: seed",
       Option::kCommaList},
      {"graph", "FILE", "A graph, to check the candidates' nodes and to order the rows of label vectors", Option::kPath,
       'g'},
      {"overwrite", "", "Replace an output that holds scores; an earlier comparison is always replaced"},
  };
}

}  // namespace

Command compare_command() {
  return {.name = "compare",
          .summary = "Score every candidate against every other",
          .description =
              "Writes a matrix for each measure, in which [i, j] scores candidate i with candidate j as the truth. It "
              "ends with the most central candidates, which agree best with the others, and with the stability of "
              "each detector across its seeds. Each file is read once if all fit in memory.",
          .options = concatenate({candidate_options(), compare_options(), reading_options(), resource_options()}),
          .examples = {"commeval compare 'runs/{algorithm}/seed{seed}.tsv' -o matrix.h5",
                       "commeval compare demon.txt bigclam.txt oslom.tp --measures omega,onmi_max -o matrix.h5"},
          .run = run_compare,
          .collective = true};
}

}  // namespace commeval::cli
