#pragma once

#include "distribute/aliases.hpp"
#include "distribute/spelling.hpp"

namespace commeval::distribute {

/// A dataset's nodes. Each rank numbers those in its range of keys from 0: first the base nodes, which are the graph's
/// or, without a graph, the truth's; then those that only the truth has; then those that only a candidate has.
struct NodeSet final : KnownNodes {
  Communicator group;
  Directory base;
  Buffer<u32> base_keys;  ///< Empty, or those that this rank owns.
  KeyIndex truth_only;
  Aliases aliases;
  Names names;  ///< Of the base nodes.
  bool has_graph = false;
  u64 graph_fingerprint = 0;

  /// Collective. Makes the base nodes of the keys in `columns`, and returns their numbers.
  Numbering set_base(const Columns& columns, const Origin& origin);

  /// Makes find_owned() quicker for rows that list the nodes in order, as most files do, at four bytes a node.
  void expect_sorted_rows();
  /// As KeyIndex::translate, among this rank's base nodes.
  void find_owned(const KeyColumn& column, Range rows, Index* numbers) const;

  [[nodiscard]] size_t owned_base() const { return base.owned().size(); }
  [[nodiscard]] size_t owned() const { return owned_base() + truth_only.size(); }

  /// "graph" or "truth", for messages.
  [[nodiscard]] std::string_view base_name() const { return has_graph ? "graph" : "truth"; }

  [[nodiscard]] u64 node_count() const override { return base.size(); }
  [[nodiscard]] bool is_graph_file(u64 fingerprint) const override {
    return has_graph && fingerprint == graph_fingerprint;
  }
  [[nodiscard]] Count count(const Columns& columns) const override;
};

/// Throws Error if a file brings the nodes to more than the limit.
void check_node_limit(u64 nodes, const Origin& origin);

}  // namespace commeval::distribute
