#pragma once

#include "commeval/distribute/dataset.hpp"
#include "distribute/directory.hpp"

namespace commeval::distribute {

/// The labels that a graph file gives its nodes beside their ids. Every rank holds them all: the formats that have
/// labels are those of small graphs.
class Aliases {
 public:
  Aliases() = default;

  /// Collective.
  Aliases(const Communicator& group, const EdgeList& graph);

  [[nodiscard]] bool is_label(Key key) const { return labels_.find(key) != kNone; }

  /// Collective. If the file names its nodes by label, the ids of the nodes in `columns`. Throws Error if it could name
  /// them either way, or names one by a label that several nodes have.
  [[nodiscard]] std::optional<std::vector<KeyColumn>> resolve(const Memberships& file, const Columns& columns,
                                                              NodeKey choice) const;

 private:
  [[nodiscard]] bool names_by_label(const Memberships& file, const Columns& columns) const;

  Communicator group_;
  KeyIndex labels_;
  KeyIndex ids_;
  std::vector<std::optional<Key>> id_of_label_;  ///< Empty for a label that several nodes have.
};

}  // namespace commeval::distribute
