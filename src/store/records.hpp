#pragma once

#include <functional>

#include "commeval/core/parallel.hpp"
#include "commeval/store/run.hpp"
#include "commeval/store/table.hpp"

namespace commeval::store {

class Source;

/// A finished row without its histograms and communities, which stay on the disk until they are needed.
struct Row {
  RowRecord record;
  std::vector<double> values;  ///< Empty or NaN if the row failed.
  std::string warnings;        ///< A line each.
  u64 community_count = 0;
  u64 label_width = 0;  ///< Bytes of the longest label.
  u64 match_width = 0;

  Source* source = nullptr;
  u64 place = 0;  ///< Where `source` has the rest.
  u64 run = 0;

  [[nodiscard]] bool scored() const { return record.error.empty(); }
};

using CommunitySink = std::function<void(const Table& block)>;

/// A journal or a results file.
class Source {
 public:
  virtual ~Source() = default;

  /// Both spans start as zeros.
  virtual void read_histograms(u64 place, std::span<u32> precision_recall, std::span<u32> f1) = 0;

  /// Passes on a row's communities in order, in blocks of at most `kCommunityBlock` rows.
  virtual void read_communities(u64 place, const CommunitySink& sink) = 0;
};

inline constexpr size_t kCommunityBlock = size_t{1} << 15;

/// Some of a candidate's communities, with the columns of /communities.
[[nodiscard]] Table community_block(const CommunityTable& communities = {}, Range rows = {});

/// A DatasetRecord in plain fields. An input that the dataset lacks has no path.
struct DatasetRow {
  std::string name;
  bool loaded = false;
  Origin graph;
  Origin truth;
  DatasetFacts facts;
};

[[nodiscard]] DatasetRow flatten(const DatasetRecord& dataset);
[[nodiscard]] DatasetRecord unflatten(const DatasetRow& dataset);

/// Marks a field whose column is hexadecimal text.
template <typename T>
struct Hex {
  T& value;
};
template <typename T>
Hex(T&) -> Hex<T>;

// Each of these lists calls `field(name, description, member)`. The journals and the results file, in both
// directions, all follow from them.

inline constexpr auto kDatasetFields = [](auto& dataset, auto&& field) {
  field("name", "Name of the dataset", dataset.name);
  field("loaded", "0 if no candidate here needed it or it could not be read; the rest is then empty", dataset.loaded);
  field("graph", "Path of the graph", dataset.graph.path);
  field("graph_format", "Format of the graph", dataset.graph.format);
  field("graph_details", "How the graph was read", dataset.graph.details);
  field("graph_fingerprint", "Hash of the graph file's contents", Hex{dataset.graph.fingerprint});
  field("truth", "Path of the truth", dataset.truth.path);
  field("truth_format", "Format of the truth", dataset.truth.format);
  field("truth_details", "How the truth was read", dataset.truth.details);
  field("truth_fingerprint", "Hash of the truth file's contents", Hex{dataset.truth.fingerprint});
  auto& facts = dataset.facts;
  field("nodes", "Nodes of the graph", facts.nodes);
  field("edges", "Distinct edges, self-loops included", facts.edges);
  field("merged_rows", "Rows of the graph file that repeat an edge", facts.merged_rows);
  field("self_loops", "Edges from a node to itself", facts.self_loops);
  field("weighted", "1 if edge weights were used", facts.weighted);
  field("truth_communities", "Communities of the truth", facts.truth_communities);
  field("truth_nodes", "Distinct nodes of the truth", facts.truth_nodes);
  field("truth_memberships", "Sum of the truth communities' sizes", facts.truth_memberships);
  field("truth_nodes_outside_graph", "Truth nodes that the graph lacks", facts.truth_nodes_outside_graph);
  field("truth_overlapping", "1 if the truth is a cover", facts.truth_overlapping);
};

inline constexpr auto kMeasureFields = [](auto& measure, auto&& field) {
  field("name", "A measure that the run computed", measure.name);
  field("description", "What it is", measure.description);
  field("needs_partition_truth", "1 if /scores has it only when some truth is a partition",
        measure.needs_partition_truth);
};

inline constexpr auto kLabelFields = [](auto& row, auto&& field) {
  field("part", "Column or row of a file that holds several candidates", row.record.part);
  field("level", "Level in a hierarchy, from 1 for the finest", row.record.level);
  field("top_level", "1 for the coarsest level, and outside hierarchies", row.record.top_level);
  field("error", "Why the candidate failed", row.record.error);
};

inline constexpr auto kSourceFields = [](auto& row, auto&& field) {
  field("format", "Format of the candidate file", row.record.origin.format);
  field("details", "How the candidate file was read", row.record.origin.details);
  field("fingerprint", "Hash of the candidate file's contents", Hex{row.record.origin.fingerprint});
  field("warnings", "Warnings about the candidate, a line each", row.warnings);
  field("key", "What a later run knows the candidate file by", Hex{row.record.key});
  field("stamp", "Changes whenever the candidate's files do", Hex{row.record.stamp});
  field("index", "Place among the rows of the same file, from 0", row.record.index);
  field("last", "1 for the last row of its file", row.record.last);
  field("community_rows", "Rows in /communities", row.community_count);
  field("label_width", "Bytes of the longest label in /communities", row.label_width);
  field("match_width", "Bytes of the longest match in /communities", row.match_width);
};

}  // namespace commeval::store
