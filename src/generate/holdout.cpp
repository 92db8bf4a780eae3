#include "commeval/generate/holdout.hpp"

#include <fmt/core.h>

#include <cmath>
#include <unordered_map>

#include "commeval/core/error.hpp"
#include "generate/output_file.hpp"
#include "generate/random.hpp"
#include "generate/sorted_edges.hpp"

namespace commeval::generate {
namespace {

/// `text` as a tab-separated field, in quotes if it could be taken for a comment or for several fields.
std::string as_field(std::string_view text) {
  const bool plain = text.find_first_of("\t\r\n\"") == std::string_view::npos && text.find_first_of("#%") != 0;
  if (plain) return std::string(text);
  std::string field = "\"";
  for (const char letter : text) field.append(letter == '"' ? 2 : 1, letter);
  return field + '"';
}

/// Spells edges with the user's own ids. Every rank holds every text id.
class RowWriter {
 public:
  RowWriter(const comm::Communicator& ranks, const Names& names, bool weighted) : weighted_(weighted) {
    Buffer<Key> keys;
    std::string fields;  // Each ends in a null byte, which no text file holds.
    for (const NameBlock& block : names) {
      keys.append(block.keys);
      for (size_t i = 0; i < block.keys.size(); ++i) fields += as_field(block.text(i)) + '\0';
    }
    fields_ = ranks.all_gather_lists<char>(fields).values;
    const char* field = fields_.data();
    const Buckets<Key> all_keys = ranks.all_gather_lists<Key>(keys);
    for (const Key key : all_keys.values) field += field_of_.emplace(key, field).first->second.size() + 1;
  }

  void append(std::string& text, const KeyedEdge& edge) const {
    append_id(text, edge.lower);
    text += '\t';
    append_id(text, edge.higher);
    if (weighted_) {
      text += '\t';
      append_number(text, edge.weight);
    }
    text += '\n';
  }

 private:
  void append_id(std::string& text, Key key) const {
    const auto found = field_of_.find(key);
    if (found == field_of_.end()) return append_number(text, key);
    text += found->second;
  }

  bool weighted_;
  Buffer<char> fields_;
  std::unordered_map<Key, std::string_view> field_of_;
};

/// Collective. The ranks append their rows in turn.
void write_in_turns(const comm::Communicator& ranks, const std::filesystem::path& path, size_t rows,
                    const std::function<void(Range, std::string&)>& format) {
  for (size_t turn = 0; turn < ranks.size(); ++turn) {
    ranks.agree([&] {
      if (turn != ranks.rank()) return;
      OutputFile file(path, turn == 0 ? OutputFile::Mode::kCreate : OutputFile::Mode::kAppend);
      file.write_rows(rows, kRowsAtOnce, format);
      turn + 1 == ranks.size() ? file.publish() : file.close();
    });
  }
}

u64 hidden_count(u64 edges, const HoldoutOptions& options) {
  const auto hidden = static_cast<u64>(std::round(options.fraction * static_cast<double>(edges)));
  if (hidden > 0 && hidden < edges) return hidden;
  throw Error(options.graph.string(),
              fmt::format("--fraction {} would hide {} of its {} edges; a split needs edges on both sides",
                          options.fraction, hidden, edges));
}

}  // namespace

HoldoutCounts write_holdout(const comm::Communicator& ranks, const std::function<EdgeList()>& read,
                            const HoldoutOptions& options) {
  Paths earlier;
  ranks.agree([&] {
    if (!ranks.is_root()) return;
    earlier =
        prepare_folder(options.folder, {"train-[0-9]*.txt", "hidden-[0-9]*.txt"}, options.overwrite, options.graph);
  });
  EdgeList graph = read();
  const u64 rows = ranks.sum(row_count(graph.rows));
  const RowWriter writer(ranks, graph.names, graph.weighted);
  const Buffer<KeyedEdge> edges = sorted_edges(ranks, std::move(graph.rows));

  Buffer<u64> eligible;
  for (size_t i = 0; i < edges.size(); ++i) {
    if (edges[i].lower != edges[i].higher) eligible.push_back(i);
  }
  const u64 first = ranks.sum_before(eligible.size());
  HoldoutCounts counts{.edges = ranks.sum(u64{eligible.size()})};
  counts.hidden = hidden_count(counts.edges, options);
  counts.self_loops = ranks.sum(u64{edges.size()}) - counts.edges;
  counts.merged_rows = rows - counts.edges - counts.self_loops;
  ranks.agree([&] { remove_files(earlier); });

  Buffer<bool> hidden(edges.size(), false);
  for (size_t split = 0; split < options.splits; ++split) {
    const Shuffle place_of(counts.edges, Random(options.seed).fork(split));
    parallel_ranges(eligible.size(), [&](Range range) {
      for (size_t i = range.begin; i < range.end; ++i) hidden[eligible[i]] = place_of(first + i) < counts.hidden;
    });
    for (const bool side : {true, false}) {
      const std::string name = fmt::format("{}-{}.txt", side ? "hidden" : "train", split);
      write_in_turns(ranks, options.folder / name, edges.size(), [&](Range range, std::string& text) {
        for (size_t i = range.begin; i < range.end; ++i) {
          if (hidden[i] == side) writer.append(text, edges[i]);
        }
      });
    }
  }
  return counts;
}

}  // namespace commeval::generate
