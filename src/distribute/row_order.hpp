#pragma once

#include "distribute/node_set.hpp"

namespace commeval::distribute {

/// A list of nodes, such as those of a label vector's rows, spread over the ranks. All functions are collective.
class RowOrder {
 public:
  /// Lower ranks hold earlier nodes.
  RowOrder(const Communicator& group, KeyColumn keys);

  /// The base nodes by ascending id: integers, then texts by their bytes.
  [[nodiscard]] static RowOrder sorted(const NodeSet& nodes);

  [[nodiscard]] u64 size() const { return rows_.total(); }

  /// The node of each row number in the columns.
  [[nodiscard]] std::vector<KeyColumn> keys_of(const Columns& rows) const;

  /// The row of each of the keys, which are in the list and the same on every rank.
  [[nodiscard]] std::vector<u64> rows_of(const KeyIndex& keys) const;

  /// Whether the columns, all ranks' end to end, are the first `count` nodes, each in one or more rows running.
  [[nodiscard]] bool starts_with(const Columns& columns, u64 count) const;

 private:
  Communicator group_;
  Ownership rows_;
  KeyColumn keys_;
};

}  // namespace commeval::distribute
