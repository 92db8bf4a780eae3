#include "cli/study_options.hpp"

#include <algorithm>
#include <filesystem>

#include "commeval/core/error.hpp"

namespace commeval::cli {
namespace {

constexpr unsigned kDatasetPath = Option::kPath | Option::kPerDataset;

/// The choices of such options stand in the order of their enumeration.
template <typename Enumeration>
Enumeration chosen(const Layers& options, std::string_view name) {
  return static_cast<Enumeration>(options.at(name).choice(name));
}

/// Every word that no option takes is a candidate, also those that were meant otherwise.
void refuse_stray_word(const study::Pattern& candidate) {
  if (candidate.text.ends_with(".toml")) throw Error(candidate.text, "a study file goes after `score --config`");
  std::error_code unknown;
  if (candidate.folder.empty() && measures::find_measure(candidate.text) != nullptr &&
      !std::filesystem::exists(candidate.text, unknown)) {
    throw Error(candidate.text, "no such file; to name several measures, join them with commas");
  }
}

}  // namespace

std::vector<Option> candidate_options() {
  return {
      {"candidates", "CANDIDATE",
       "Files of detected communities, or quoted patterns with *, ** and {name}; each name becomes a column",
       Option::kOperand | Option::kRepeated | kDatasetPath},
      {"manifest", "FILE", "A CSV table of candidates: a column `path`, and any parameters",
       Option::kRepeated | kDatasetPath},
  };
}

std::vector<Option> reading_options() {
  const auto one_of = [](const char* name, const char* value, const char* help, std::vector<std::string> choices) {
    const std::string fallback = choices[0] == "auto" ? "auto" : "";
    return Option{name, value, help, Option::kPerDataset, 0, fallback, std::move(choices)};
  };
  return {
      one_of("graph-format", "FORMAT", "Read the graph as this, not as it looks", input::graph_formats()),
      one_of("candidate-format", "FORMAT", "Read the candidates as this", input::community_formats()),
      {"label-column", "NAMES", "The columns, node attributes or HDF5 datasets that hold labels; each is a candidate",
       Option::kCommaList | Option::kPerDataset},
      {"nodes", "FILE", "The node ids of a label vector's rows, one a line", kDatasetPath},
      one_of("node-order", "ORDER", "The order of a label vector's rows", {"auto", "sorted", "appearance"}),
      one_of("node-key", "KEY", "How communities name the nodes of a Pajek, GML or GraphML graph",
             {"auto", "id", "label"}),
      one_of("weights", "MODE", "Whether a third column of the graph is a weight", {"auto", "use", "ignore"}),
      {"allow-mismatch", "", "Score files whose nodes look shifted, cut short or from another graph",
       Option::kPerDataset},
  };
}

std::vector<Option> truth_reading_options() {
  return {
      {"truth-format", "FORMAT", "Read the truth as this", Option::kPerDataset, 0, "", input::community_formats()},
      {"truth-column", "NAME", "The column or node attribute that holds the truth's labels", Option::kPerDataset},
      {"truth-level", "L", "The level of a hierarchical truth, from 1 for the finest", Option::kPerDataset},
  };
}

std::vector<Option> resource_options() {
  return {
      {"group-size", "R",
       "R ranks share one copy of the data, and groups take different candidates. Default: from the memory and the "
       "number of candidates"},
      {"threads", "T", "Threads of each rank. Default: OMP_NUM_THREADS, else the rank's share of its cores"},
      {"memory", "SIZE", "Memory of each rank, such as 600M or 4G. Default: its share of the job's limit"},
  };
}

std::vector<Option> concatenate(const std::vector<std::vector<Option>>& tables) {
  std::vector<Option> all;
  for (const std::vector<Option>& table : tables) all.insert(all.end(), table.begin(), table.end());
  return all;
}

study::Reading describe_reading(const Layers& options) {
  study::Reading reading;
  reading.graph = {options.text("graph-format"), chosen<input::Weights>(options, "weights")};
  reading.candidates.format = options.text("candidate-format");
  reading.candidates.label_columns = options.list("label-column");
  reading.fit = {chosen<distribute::NodeOrder>(options, "node-order"), chosen<distribute::NodeKey>(options, "node-key"),
                 options.has("allow-mismatch")};
  if (const distribute::NodeKey key = reading.fit.node_key; key != distribute::NodeKey::kDetect) {
    reading.candidates.nodes_by_label = key == distribute::NodeKey::kLabel;
  }
  return reading;
}

void describe_truth_reading(const Layers& options, study::Reading& reading) {
  reading.truth = {options.text("truth-format"), "--truth-format", options.list("truth-column")};
  if (options.has("truth-level")) {
    reading.truth_level = static_cast<u32>(options.at("truth-level").whole("truth-level", 1, kNone));
  }
  reading.truth.nodes_by_label = reading.candidates.nodes_by_label;
}

study::DatasetDescription describe_dataset(const Layers& options) {
  study::DatasetDescription dataset;
  dataset.graph = options.pattern("graph");
  dataset.nodes = options.pattern("nodes");
  dataset.candidates = options.patterns("candidates");
  std::ranges::for_each(dataset.candidates, refuse_stray_word);
  dataset.manifests = options.patterns("manifest");
  dataset.reading = describe_reading(options);
  return dataset;
}

study::Resources describe_resources(const Layers& options) {
  constexpr u64 kMostThreads = 1024;
  study::Resources resources;
  if (options.has("group-size")) resources.group_size = options.at("group-size").whole("group-size", 1);
  if (options.has("threads")) resources.threads = options.at("threads").whole("threads", 1, kMostThreads);
  if (options.has("memory")) resources.memory = options.at("memory").bytes("memory");
  return resources;
}

}  // namespace commeval::cli
