#pragma once

#include "distribute/row_order.hpp"

namespace commeval::distribute {

/// What the order of an edge list's rows says about its nodes.
struct Appearance {
  RowOrder order;      ///< The nodes as they first appear.
  Buffer<Key> sample;  ///< Both ends of a few thousand evenly spaced edges, the same on every rank.
};

/// Collective. `edges` holds node numbers in place of keys.
[[nodiscard]] Appearance find_appearance(const NodeSet& nodes, const Pairs& edges);

/// Tells whether a label vector was written in order of appearance rather than by ascending id, from the number of
/// sampled edges that each order puts inside communities. All functions are collective.
class OrderProbe {
 public:
  OrderProbe(const Communicator& group, const RowOrder& sorted, const Appearance& appearance);

  [[nodiscard]] bool prefers_appearance(const Pairs& vector) const;

 private:
  /// Each probed row's label plus one, or 0 if it has none.
  [[nodiscard]] std::vector<u64> probed_labels(const Pairs& vector) const;

  Communicator group_;
  Buffer<Key> rows_;  ///< Those that either order gives to an end of a sampled edge, ascending.
  Buffer<Index> sorted_ends_;
  Buffer<Index> appearance_ends_;  ///< The sample as places in `rows_`.
};

}  // namespace commeval::distribute
