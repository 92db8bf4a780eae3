#pragma once

#include "results/order.hpp"

namespace commeval::results {

/// For the group of each of `rows`, how many runs it lacks: the settings of the other parameters that comparable
/// groups have. Groups are comparable if they use the same parameters. Where they share few settings, as when every
/// run has its own seed, the largest group is the yardstick instead. NaN unless the keys are parameters, `dataset` or
/// `level`; a hierarchy that is not as deep as others lacks nothing.
[[nodiscard]] Reals missing_runs(const Table& scores, std::vector<const Column*> keys, const Rows& rows);

}  // namespace commeval::results
