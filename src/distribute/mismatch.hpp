#pragma once

#include "distribute/node_orders.hpp"

/// Refusals of node sets that do not fit: shifted ids and results of another graph are the usual ways to a wrong
/// number. Both are collective and throw Error.
namespace commeval::distribute {

void check_truth_fits(const NodeSet& nodes, const Memberships& file, const Labelling& labelling);

void check_candidate_fits(const NodeSet& nodes, const NodeOrders& orders, const Memberships& file,
                          const RowNodes& row_nodes, const Labelling& labelling);

}  // namespace commeval::distribute
