#pragma once

#include "commeval/distribute/dataset.hpp"

namespace commeval::distribute {

/// Collective over the group and its peers. The first group reads the graph, and each of its ranks passes its share to
/// the ranks at its place in the other groups.
[[nodiscard]] EdgeList read_shared_graph(const DatasetSources& sources);

}  // namespace commeval::distribute
