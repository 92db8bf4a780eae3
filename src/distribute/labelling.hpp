#pragma once

#include "distribute/halo.hpp"
#include "distribute/node_set.hpp"

namespace commeval::distribute {

/// The node of each row of a file, as a key of the dataset.
struct RowNodes {
  Columns columns;                 ///< One for each block of rows.
  std::vector<KeyColumn> storage;  ///< Holds the columns unless they are the file's own.
  bool padded = false;             ///< Rows of unknown nodes only fill gaps between ids, and are dropped.

  void replace(std::vector<KeyColumn> keys);
};

/// A truth or candidate, held by the owners of its nodes.
struct Labelling {
  SharedLabels labels;    ///< Of this rank's nodes, in the order of NodeSet. A cover on all ranks or on none.
  Directory communities;  ///< One whose rows were all padding has a number and no node.
  KeyIndex unknown;       ///< This rank's nodes that the dataset lacks.
  u64 nodes = 0;          ///< With a community, on all ranks.
  u64 base_nodes = 0;     ///< Those of them that are base nodes.
  u64 unknown_nodes = 0;
};

/// Collective. Sends each row to the owner of its node.
[[nodiscard]] Labelling label_nodes(const NodeSet& nodes, const Memberships& file, const RowNodes& row_nodes);

/// Collective. Removes the rows of nodes that are not base nodes.
void drop_padding(const NodeSet& nodes, Pairs& rows);

/// Collective. Makes labels of each node's ascending list of communities.
[[nodiscard]] SharedLabels to_labels(const Communicator& group, Buckets<Index> lists);

}  // namespace commeval::distribute
