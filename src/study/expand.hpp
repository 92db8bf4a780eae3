#pragma once

#include "commeval/study/log.hpp"
#include "study/pattern.hpp"

namespace commeval::study {

/// The files of one dataset. Those that it lacks are empty.
struct DatasetFiles {
  std::string name;
  size_t described = 0;  ///< Its place in Description::datasets.
  std::string graph;
  std::string truth;
  std::string nodes;
  std::string holdout;  ///< Only if all its candidates share it.

  void fields(auto& visit) { visit(name, described, graph, truth, nodes, holdout); }
};

struct CandidateFile {
  size_t dataset = 0;
  std::string name;
  std::string path;  ///< Empty for the ego networks.
  std::string holdout;
  Bindings parameters;

  /// Only rank 0 needs the parameters.
  void fields(auto& visit) { visit(dataset, name, path, holdout); }
};

/// A description with its patterns and manifests replaced by the files that they name.
struct Study {
  std::vector<DatasetFiles> datasets;
  std::vector<CandidateFile> candidates;  ///< In the order of the rows.
  std::vector<std::string> parameters;    ///< In the order of first mention.
  std::vector<std::string> manifests;

  void fields(auto& visit) { visit(datasets, candidates); }
};

/// Throws Error for a pattern that matches nothing, and warns of holes in a grid of parameters.
[[nodiscard]] Study expand(const Description& description, Log& log);

}  // namespace commeval::study
