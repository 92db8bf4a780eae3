#include <fmt/core.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <numeric>
#include <unordered_map>

#include "cli/commands.hpp"
#include "cli/study_options.hpp"
#include "cli/terminal.hpp"
#include "commeval/core/error.hpp"
#include "commeval/core/escape.hpp"

namespace commeval::cli {
namespace {

namespace fs = std::filesystem;

struct Row {
  Key node;
  Key community;

  auto operator<=>(const Row&) const = default;
};

/// The graph or truth, if any, that gives a label vector's rows their nodes.
distribute::Dataset load_nodes(const Arguments& arguments, const study::Reading& reading, Names& listed_names) {
  const comm::Communicator alone;
  distribute::DatasetSources sources;
  sources.expects_vectors = true;
  if (arguments.has("graph"))
    sources.graph = [&] { return input::read_graph(alone, arguments.text("graph"), reading.graph); };
  if (arguments.has("truth")) {
    sources.truth = [&](const KnownNodes* known) {
      input::CommunityOptions options = reading.truth;
      options.known = known;
      return input::read_communities(alone, arguments.text("truth"), options, reading.truth_level, "--truth-level");
    };
  }
  if (arguments.has("nodes"))
    sources.vector_nodes = [&] { return input::read_node_list(alone, arguments.text("nodes"), &listed_names); };
  return {alone, sources, reading.fit};
}

Memberships read_chosen(const Arguments& arguments, const input::CommunityOptions& options) {
  const std::string path = arguments.text("candidate");
  if (!arguments.has("row")) {
    const auto level = arguments.has("level") ? std::optional<u32>(arguments.whole("level", 1, kNone)) : std::nullopt;
    return input::read_communities({}, path, options, level, "--level");
  }
  if (arguments.has("level")) throw Error("give --level for a hierarchy or --row for a matrix, not both");
  const std::unique_ptr<input::CommunityFile> file = input::open_communities({}, path, options);
  return file->take(arguments.whole("row", 0, file->size() - 1));
}

Memberships read_candidate(const Arguments& arguments) {
  Layers layers;
  layers.add(arguments, "");
  study::Reading reading = describe_reading(layers);
  describe_truth_reading(layers, reading);
  Names listed_names;
  const distribute::Dataset dataset = load_nodes(arguments, reading, listed_names);
  input::CommunityOptions options = reading.candidates;
  if (arguments.has("graph") || arguments.has("truth")) options.known = &dataset.known_nodes();
  Memberships candidate = read_chosen(arguments, options);
  dataset.name_rows(candidate);
  std::ranges::move(listed_names, std::back_inserter(candidate.names));
  return candidate;
}

/// Each membership once, where the file first has it.
std::vector<Row> distinct_rows(const Pairs& pairs) {
  std::vector<Row> rows;
  for (const PairBlock& block : pairs) {
    for (size_t i = 0; i < block.size(); ++i) rows.push_back({block.first[i], block.second[i]});
  }
  std::vector<size_t> order(rows.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](size_t i) { return rows[i]; });
  std::vector<bool> repeated(rows.size());
  for (size_t i = 1; i < order.size(); ++i) repeated[order[i]] = rows[order[i]] == rows[order[i - 1]];
  size_t kept = 0;
  for (size_t i = 0; i < rows.size(); ++i) {
    if (!repeated[i]) rows[kept++] = rows[i];
  }
  rows.resize(kept);
  return rows;
}

/// Also quotes an id that would make its row a comment.
void append_id(std::string& text, std::string_view id) {
  const size_t start = text.size();
  append_csv_cell(text, id);
  if (text[start] == '#' || text[start] == '%') text.insert(start, 1, '"').push_back('"');
}

void write_csv(const Memberships& candidate, const std::function<void(std::string_view)>& write) {
  constexpr size_t kBatchBytes = 1 << 16;
  std::unordered_map<Key, std::string_view> names;
  for (const NameBlock& block : candidate.names) {
    for (size_t i = 0; i < block.keys.size(); ++i) names.emplace(block.keys[i], block.text(i));
  }
  const std::vector<std::string>& labels = candidate.community_names;
  std::string text = "node,community\n";
  for (const auto& [node, community] : distinct_rows(candidate.rows)) {
    const auto name = names.find(node);
    append_id(text, name != names.end() ? name->second : std::to_string(node));
    text += ',';
    append_csv_cell(text, labels.empty() ? std::to_string(community) : labels[community]);
    text += '\n';
    if (text.size() >= kBatchBytes) write(std::exchange(text, {}));
  }
  write(text);
}

void refuse_to_replace(const Arguments& arguments, const std::string& output) {
  std::error_code unknown;
  if (!fs::is_regular_file(output, unknown)) return;
  for (const char* input : {"candidate", "graph", "truth", "nodes"}) {
    if (fs::equivalent(arguments.text(input), output, unknown)) throw Error(output, "the output is also an input");
  }
  if (!arguments.has("overwrite")) throw Error(output, "the file exists; --overwrite replaces it");
}

/// A file gets its name only when it is whole; a device or pipe is written as it is.
void write_file(const Memberships& candidate, const std::string& output) {
  std::error_code failure;
  const bool in_place = fs::is_other(output, failure) || fs::is_symlink(output, failure);
  const std::string written = in_place ? output : fmt::format("{}.{}.partial", output, getpid());
  std::ofstream file(written, std::ios::binary);
  if (file) write_csv(candidate, [&](std::string_view text) { file << text; });
  if (file) file.close();
  failure = file ? std::error_code() : std::error_code(errno, std::generic_category());
  if (!failure && !in_place) fs::rename(written, output, failure);
  if (!failure) return;
  if (std::error_code ignored; !in_place) fs::remove(written, ignored);
  throw Error(output, "cannot write: " + failure.message());
}

Exit export_candidate(const Arguments& arguments) {
  const std::string output = arguments.text("output");
  if (output != "-") refuse_to_replace(arguments, output);
  const Memberships candidate = read_candidate(arguments);
  output == "-" ? write_csv(candidate, write_out) : write_file(candidate, output);
  return Exit::kSuccess;
}

}  // namespace

Command export_command() {
  std::vector<Option> options{
      {"candidate", "CANDIDATE", "A file of communities in any format",
       Option::kOperand | Option::kRequired | Option::kPath},
      {"output", "FILE", "The CSV file to write, or - for standard output", Option::kPath, 'o', "-"},
      {"level", "L", "The level of a hierarchy, from 1 for the finest"},
      {"row", "R", "The row of a matrix of labels, from 0"},
      {"graph", "FILE", "The graph whose nodes a label vector's rows stand for", Option::kPath},
      {"truth", "FILE", "Without a graph, the truth whose nodes they stand for", Option::kPath},
      {"overwrite", "", "Replace the output if it exists"}};
  return {.name = "export",
          .summary = "Write a candidate as a table of node and community",
          .description =
              "Writes one row for each membership, with the file's own ids and labels; communities without labels are "
              "numbered from 0. Unassigned nodes have no row. The rows of a label vector take their ids from --nodes, "
              "--graph or --truth, as in `score`; without these, row i is node i.",
          .options = concatenate({options, reading_options(), truth_reading_options()}),
          .examples = {"commeval export infomap.tree --level 2 -o chosen.csv",
                       "commeval export sweep.npy --row 17 --graph graph.txt -o chosen.csv"},
          .run = export_candidate};
}

}  // namespace commeval::cli
