#pragma once

#include "commeval/model/summary.hpp"
#include "distribute/labelling.hpp"
#include "distribute/member_lists.hpp"

namespace commeval::distribute {

/// One rank's part of the truth. Communities y are numbered by size and then by their order in the file, so that a tie
/// between matches goes to the lower number.
struct TruthShard {
  MemberLists lists;
  Buffer<u32> sizes;                ///< Of every y.
  Buffer<u8> in_truth;              ///< For each of this rank's nodes.
  SharedLabels labels;              ///< Of this rank's nodes, with communities in the order of the file.
  size_t labelled_communities = 0;  ///< The range of `labels`.
  u64 nodes = 0;
  SizeCounts size_counts;
  Buffer<Key> keys;  ///< Of every y.
  std::vector<std::string> community_names;

  [[nodiscard]] size_t communities() const { return sizes.size(); }
};

/// Collective.
[[nodiscard]] TruthShard build_truth_shard(const Communicator& group, const Labelling& labelling,
                                           std::vector<std::string> community_names);

}  // namespace commeval::distribute
