#pragma once

#include "results/order.hpp"

namespace commeval::results {

// Rows compete within their class of `rivals`: their dataset, or for groups all that share a dataset with them.

/// Sets the frontier flags and the 2FQ interval, for the planes whose measures the table has.
void set_frontiers(Table& table, const Classes& rivals);

/// The rows on the frontier of two rankings, class by class and the best in `x` first. Appends to `reasons` why each
/// is there. The table's 2FQ intervals must be those of `rivals`.
[[nodiscard]] Rows explain_frontier(const Table& table, const Classes& rivals, Ranking x, Ranking y, Texts& reasons);

/// Whether these are Modularity and MDensity, both maximised.
[[nodiscard]] bool is_two_fq_plane(const Table& table, Ranking x, Ranking y);

}  // namespace commeval::results
