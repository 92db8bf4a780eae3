#pragma once

#include <filesystem>
#include <functional>

#include "commeval/comm/communicator.hpp"
#include "commeval/model/inputs.hpp"

namespace commeval::generate {

struct HoldoutOptions {
  std::filesystem::path graph;
  std::filesystem::path folder;
  double fraction = 0.1;
  size_t splits = 20;
  u64 seed = 1;
  bool overwrite = false;
};

struct HoldoutCounts {
  u64 edges = 0;  ///< Distinct, without self-loops.
  u64 hidden = 0;
  u64 self_loops = 0;
  u64 merged_rows = 0;
};

/// Collective. Writes `train-S.txt` and `hidden-S.txt` for each split S from 0, for the protocol of Cazabet et al.
/// 2015, section III.1. `read` returns this rank's share of the graph, and is called once the folder is known to be
/// good.
///
/// Each split hides `fraction` of the edges, rounded to the nearest count and drawn uniformly. Rows that name the same
/// pair are one edge with the sum of their weights; self-loops stay in the training graph. The files depend on the
/// edges and the seed alone, not on the order of rows or the number of ranks.
HoldoutCounts write_holdout(const comm::Communicator& ranks, const std::function<EdgeList()>& read,
                            const HoldoutOptions& options);

}  // namespace commeval::generate
