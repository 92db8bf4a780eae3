#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "cli/commands.hpp"
#include "cli/terminal.hpp"
#include "commeval/core/error.hpp"
#include "commeval/core/escape.hpp"
#include "commeval/core/wording.hpp"
#include "commeval/results/finish.hpp"
#include "commeval/results/print.hpp"

namespace commeval::cli {
namespace {

using results::RecordPrinter;

/// The options that show something other than the scores.
constexpr std::array kSubjects{"communities", "datasets", "sources", "timings", "matrix"};

std::string_view chosen_subject(const Arguments& arguments) {
  std::string_view chosen;
  for (const char* subject : kSubjects) {
    if (!arguments.has(subject)) continue;
    if (!chosen.empty()) throw Error(fmt::format("--{} and --{} are different tables; choose one", chosen, subject));
    chosen = subject;
  }
  return chosen;
}

results::Query read_query(const Arguments& arguments) {
  results::Query query;
  query.filters = arguments.list("filter");
  query.group_by = arguments.list("group-by");
  if (arguments.has("pareto")) query.pareto = arguments.list("pareto");
  if (arguments.has("alpha")) query.alpha = arguments.number("alpha", 0, 1);
  query.sort = arguments.list("sort");
  if (arguments.has("limit")) query.limit = arguments.whole("limit");
  query.columns = arguments.list("columns");
  return query;
}

void warn(const std::string& text) { fmt::print(stderr, "commeval: {}\n", printable(text)); }

/// Reads the scores, and says if they are not those of the whole study.
store::Table read_scores(const store::Reader& reader, const std::string& path) {
  store::Table scores = reader.scores();
  if (const store::Shard shard = reader.shard(); shard.count > 1) {
    warn(fmt::format("{} is only shard {}/{} of its study; `commeval merge` joins them", path, shard.index,
                     shard.count));
  }
  if (reader.is_unfinished()) {
    results::add_frontiers(scores);
    const store::Texts& statuses = scores.at("status").texts();
    size_t pending = 0;
    for (size_t row = 0; row < statuses.size(); ++row) pending += statuses[row] == store::kStatusPending ? 1U : 0U;
    warn(fmt::format("{} is unfinished: {} done, {} pending", path, counted(statuses.size() - pending, "row"),
                     counted(pending, "file")));
  }
  return scores;
}

store::Table read_subject(const store::Reader& reader, std::string_view subject, const Arguments& arguments) {
  if (subject == "datasets") return reader.datasets();
  if (subject == "timings") return reader.timings();
  store::Table scores = read_scores(reader, arguments.text("results"));
  if (subject == "sources") return results::with_names(scores, reader.sources());
  if (subject == "matrix") return results::matrix_table(scores, reader.matrix(arguments.text("matrix")));
  return scores;
}

Exit show(const Arguments& arguments) {
  const std::string_view subject = chosen_subject(arguments);
  const results::Query query = read_query(arguments);
  const std::string format = arguments.text("format");
  const store::Reader reader(arguments.text("results"));
  store::Table table = read_subject(reader, subject, arguments);

  std::optional<RecordPrinter> records;
  if (format != "table") {
    records.emplace(format == "csv" ? RecordPrinter::Format::kCsv : RecordPrinter::Format::kJson, write_out);
  }
  const auto print = [&](const results::View& view) {
    records ? records->print(view.table) : results::print_aligned(view, terminal_width(), write_out);
  };
  if (subject == "communities") {
    results::select_communities(reader, table, query, records.has_value(), print);
  } else {
    results::View view = results::select(std::move(table), query);
    if (reader.is_comparison() && subject.empty()) {
      view.notes.emplace_back(
          "A measure is the mean against all other candidates; --matrix [MEASURE] shows each pair.");
    }
    print(view);
  }
  if (records) records->finish();
  return Exit::kSuccess;
}

}  // namespace

Command show_command() {
  constexpr unsigned kList = Option::kCommaList;
  return {
      .name = "show",
      .summary = "Print, rank, group and filter results",
      .description =
          "Prints a results file, also while its run is unfinished. The table has the main columns, rounded, and fits "
          "the terminal. CSV and JSON have every column, with numbers that read back exactly. Rows are in the order in "
          "which the candidates were given. The options apply in the order listed here.",
      .options =
          {
              {"results", "RESULTS", "A file from score, merge or compare",
               Option::kOperand | Option::kRequired | Option::kPath},
              {"filter", "CONDITION",
               "Keep the rows that meet it: a column, one of = != < <= > >= ~ !~, and a value. = takes a list of "
               "values, "
               "~ a piece of text or a glob",
               Option::kRepeated},
              {"group-by", "COL,...",
               "Give each measure's mean, deviation and count, and the failed and missing runs. Takes the top level of "
               "hierarchies unless level is among the columns",
               kList},
              {"pareto", "X,Y",
               "Keep each dataset's Pareto frontier, and say why each row is on it. Without X,Y: modularity,mdensity",
               kList | Option::kValueOptional},
              {"alpha", "A", "Rank each dataset by 2FQ, which is A x modularity + (1 - A) x mdensity"},
              {"sort", "COL,...", "Sort with the best values first; COL:asc or COL:desc sets the direction", kList},
              {"limit", "N", "Keep the first N rows", Option::kPlain, 'n'},
              {"columns", "COL,...", "Print these columns or families of measures, or all", kList},
              {"format", "FORMAT", "How to print", Option::kPlain, 0, "table", {"table", "csv", "json"}},
              {"communities", "", "Print a row for each community, from a run with --communities"},
              {"datasets", "", "Print each dataset's files and counts"},
              {"sources", "", "Print how each candidate was read, and its warnings"},
              {"timings", "", "Print the seconds of each phase"},
              {"matrix", "MEASURE", "Print a comparison's matrix; without MEASURE, its first", Option::kValueOptional},
          },
      .examples =
          {"commeval show results.h5 --sort nf1 --limit 10", "commeval show results.h5 --pareto",
           "commeval show results.h5 --group-by algorithm,mu --format csv",
           "commeval show results.h5 --communities --filter 'candidate~louvain' --filter 'size>=10' --sort f1:asc"},
      .run = show};
}

}  // namespace commeval::cli
