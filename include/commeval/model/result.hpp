#pragma once

#include <string>
#include <vector>

#include "commeval/core/types.hpp"

namespace commeval {

/// One community of a candidate. Values that the inputs do not define are NaN; without a match the overlap is 0.
struct CommunityRow {
  u64 size = 0;
  u64 overlap = 0;
  double precision = kUndefined;
  double recall = kUndefined;
  double f1 = kUndefined;
  double inside_edges = kUndefined;
  double volume = kUndefined;
  double density = kUndefined;
  double conductance = kUndefined;
};

/// A candidate's communities in file or label order, with the user's own labels. The arrays are equally long.
struct CommunityTable {
  std::vector<CommunityRow> rows;
  std::vector<std::string> labels;
  std::vector<std::string> matches;  ///< The label of the matched truth community, or empty.
};

/// Everything computed for one candidate.
struct Result {
  std::vector<double> values;         ///< One for each selected measure, in the selection's order.
  std::vector<u64> precision_recall;  ///< [precision bin][recall bin]; empty unless matches were computed.
  std::vector<u64> f1;                ///< [bin]; empty like `precision_recall`.
  CommunityTable communities;         ///< If asked for, on the group's rank 0.
  std::vector<std::string> warnings;  ///< Such as why a measure was refused.
};

/// The counts that describe a dataset; 0 for a part that it lacks.
struct DatasetFacts {
  u64 nodes = 0;  ///< Of the graph.
  u64 edges = 0;  ///< Distinct, self-loops included.
  u64 merged_rows = 0;
  u64 self_loops = 0;
  bool weighted = false;
  u64 truth_communities = 0;
  u64 truth_nodes = 0;
  u64 truth_memberships = 0;
  u64 truth_nodes_outside_graph = 0;
  bool truth_overlapping = false;
};

}  // namespace commeval
