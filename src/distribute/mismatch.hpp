#pragma once

#include "distribute/node_orders.hpp"

/// Refusals of node sets that do not fit: shifted ids and results of another graph are the usual ways to a wrong
/// number. Both are collective and throw Error.
namespace commeval::distribute {

void check_truth_fits(const NodeSet& nodes, const Memberships& file, const Labelling& labelling);

/// `unseen` is empty, or marks those of this rank's base nodes that the detector may never have seen.
void check_candidate_fits(const NodeSet& nodes, const NodeOrders& orders, const Memberships& file,
                          const RowNodes& row_nodes, const Labelling& labelling, std::span<const u8> unseen);

}  // namespace commeval::distribute
