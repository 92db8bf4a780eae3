#pragma once

#include <string>
#include <vector>

#include "commeval/model/keys.hpp"

namespace commeval {

/// Where an input came from and how it was read. The same on every rank.
struct Origin {
  std::string path;
  std::string format;   ///< The name that selects it by option.
  std::string details;  ///< For the summary, such as "gzip, comma-separated, header on line 2".
  u64 fingerprint = 0;  ///< Of the file's bytes.
};

/// One rank's share of a graph file, with repeated rows and self-loops still in it.
struct EdgeList {
  Origin origin;
  Pairs rows;
  bool weighted = false;  ///< The same on every rank.
  KeyColumn declared;     ///< Nodes that the file declares, in its order. Lower ranks hold earlier ones.
  KeyColumn labels;       ///< Empty on every rank, or each declared node's label: a second name for it.
  Names names;
};

/// One rank's share of a truth or a candidate. All but `rows` and `names` is the same on every rank.
struct Memberships {
  Origin origin;

  /// (node, community), perhaps repeated; unassigned nodes have no row. Community keys ascend in the order that
  /// breaks ties: that of the file for lists of nodes, else that of the labels.
  Pairs rows;
  Names names;

  /// Empty if the community keys are the labels; else key k has the label `community_names[k]`.
  std::vector<std::string> community_names;

  /// For a label vector, its length, unassigned rows included; the nodes in `rows` are then row numbers from 0.
  std::optional<u64> vector_length;

  /// The file has one row for each membership and leaves no node unassigned, so losing its end would not show.
  bool could_be_cut_short = false;

  std::string part;       ///< What tells it from the file's other candidates, levels apart: a column name or a row.
  u32 level = 1;          ///< In a hierarchy, from 1 for the finest.
  bool top_level = true;  ///< The coarsest level, or no part of a hierarchy.
};

/// What readers may ask about the nodes of the graph, or without one of the truth, to settle a doubtful format.
class KnownNodes {
 public:
  struct Count {
    u64 distinct = 0;  ///< Distinct keys.
    u64 known = 0;     ///< Those of them that are nodes.
  };

  virtual ~KnownNodes() = default;
  [[nodiscard]] virtual u64 node_count() const = 0;

  /// Whether the graph came from the file with this fingerprint.
  [[nodiscard]] virtual bool is_graph_file(u64 /*fingerprint*/) const { return false; }

  /// Collective, over the columns of all ranks. It costs a pass over them, so try cheaper tests first.
  [[nodiscard]] virtual Count count(const std::vector<const KeyColumn*>& columns) const = 0;
};

}  // namespace commeval
