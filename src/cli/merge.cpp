#include "commeval/store/merge.hpp"

#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/terminal.hpp"
#include "commeval/core/escape.hpp"
#include "commeval/results/finish.hpp"

namespace commeval::cli {
namespace {

/// Prints each failure, and returns how many there are.
size_t report_failures(const store::Table& scores) {
  const store::Texts& errors = scores.at("error").texts();
  size_t failed = 0;
  for (size_t row = 0; row < errors.size(); ++row) {
    if (errors[row].empty()) continue;
    fmt::print(stderr, "commeval: failed in its shard: {}\n", printable(errors[row]));
    ++failed;
  }
  return failed;
}

Exit merge(const Arguments& arguments) {
  const std::vector<std::string> parts = arguments.list("parts");
  const std::string output = arguments.text("output");
  const store::Table scores =
      store::merge(parts, output, arguments.has("overwrite"), arguments.command_line(), results::add_frontiers);

  const size_t failed = report_failures(scores);
  write_out(results::closing_summary(scores, terminal_width()));
  fmt::print("Results: {} (files merged: {}, rows: {}, failed: {})\n", printable(output), parts.size(), scores.rows(),
             failed);
  return failed == 0 ? Exit::kSuccess : Exit::kSomeFailed;
}

}  // namespace

Command merge_command() {
  return {.name = "merge",
          .summary = "Join the shards of a study",
          .description =
              "Joins the files of `score --shard I/N`, in any order, into the file that one run would have written, "
              "with frontiers over all rows. It names missing shards, and refuses inputs or settings that differ. "
              "Files of whole runs are joined in the order given, and a candidate in several of them counts once.",
          .options = {{"parts", "PART", "Results files",
                       Option::kOperand | Option::kRequired | Option::kRepeated | Option::kPath},
                      {"output", "FILE", "The results file to write", Option::kRequired | Option::kPath, 'o'},
                      {"overwrite", "", "Replace results that did not come from a merge, or have other candidates"}},
          .examples = {"commeval merge shards/*.h5 -o results.h5"},
          .run = merge};
}

}  // namespace commeval::cli
