#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "commeval/comm/communicator.hpp"
#include "commeval/measures/catalog.hpp"
#include "commeval/model/inputs.hpp"
#include "commeval/model/result.hpp"

namespace commeval::distribute {

enum class NodeOrder : u8 { kDetect, kSorted, kAppearance };
enum class NodeKey : u8 { kDetect, kId, kLabel };

/// How the nodes that communities name are fitted to those of the dataset.
struct FitOptions {
  NodeOrder node_order = NodeOrder::kDetect;
  NodeKey node_key = NodeKey::kDetect;
  bool allow_mismatch = false;
};

/// Where a dataset comes from. Each function is collective, returns this rank's share, and may be empty.
struct DatasetSources {
  /// Called again, at most once, if a label vector needs the order in which nodes first appear.
  std::function<EdgeList()> graph;
  bool graph_is_rereadable = true;  ///< False for a pipe: the order of appearance is then kept from the start.
  bool expects_vectors = false;     ///< A hint that saves the second reading, at a small cost to the first.
  std::function<Memberships(const KnownNodes* graph_nodes)> truth;
  std::function<KeyColumn()> vector_nodes;  ///< The ids of a label vector's rows.

  /// If it has several ranks: the ranks at this one's place in equally large groups that load the same dataset now.
  /// The first of those groups then reads the graph, and passes it to the others.
  comm::Communicator peers;
};

struct ScoreOptions {
  measures::Selection measures;  ///< Those that this dataset does not allow are NaN.
  u32 bins = 50;
  bool restrict_to_truth = false;
  bool communities = false;
  double resolution = 1;
};

struct HiddenEdges;

/// A graph, a truth or both, partitioned over a group of ranks. Functions that take inputs are collective, and throw
/// Error on every rank or on none. In a group of one rank, several threads may call them at once.
class Dataset {
 public:
  Dataset(const comm::Communicator& group, const DatasetSources& sources, const FitOptions& options);
  Dataset(Dataset&&) noexcept;
  ~Dataset();

  [[nodiscard]] const DatasetFacts& facts() const;
  [[nodiscard]] const std::optional<Origin>& graph_origin() const;
  [[nodiscard]] const std::optional<Origin>& truth_origin() const;
  [[nodiscard]] const KnownNodes& known_nodes() const;

  /// Places edges that were hidden from a detector beside the graph's. Refuses one that the graph lacks.
  [[nodiscard]] std::shared_ptr<const HiddenEdges> hide(EdgeList edges) const;

  /// The result is the same on every rank, and for any number of ranks and threads.
  [[nodiscard]] Result score(const Memberships& candidate, const ScoreOptions& options,
                             const HiddenEdges* hidden = nullptr) const;

  /// Scores the cover that has each node with its neighbours.
  [[nodiscard]] Result score_ego_networks(const ScoreOptions& options, const HiddenEdges* hidden = nullptr) const;

  /// Replaces the row numbers of a label vector by the ids of their nodes, with their names.
  void name_rows(Memberships& candidate) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// The sizes that decide a dataset's memory.
struct Workload {
  u64 edge_rows = 0;
  u64 nodes = 0;
  u64 truth_memberships = 0;
  u64 candidate_memberships = 0;  ///< Of the largest candidate.
  bool weighted = false;
  bool wide_ids = false;
  bool ego_networks = false;
  u32 needs = measures::kCensus;  ///< Of the selected measures; rows for each community count as kProfiles.
};

/// Estimates the peak bytes of one rank in a group of `ranks` that scores `side_by_side` candidates at once.
[[nodiscard]] u64 estimate_memory(const Workload& workload, size_t ranks, size_t side_by_side);

}  // namespace commeval::distribute
