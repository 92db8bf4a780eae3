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
};

/// A description with its patterns and manifests replaced by the files that they name.
struct Study {
  std::vector<DatasetFiles> datasets;
  std::vector<CandidateFile> candidates;  ///< In the order of the rows.
  std::vector<std::string> parameters;    ///< In the order of first mention.
  std::vector<std::string> manifests;
};

/// Throws Error for a pattern that matches nothing, and warns of holes in a grid of parameters.
[[nodiscard]] Study expand(const Description& description, Log& log);

/// Calls `visit` with the path of every file that the study reads.
void for_each_input(const Study& study, const std::function<void(const std::string&)>& visit);

/// Throws Error if writing `output` would destroy one of the study's files.
void check_output_is_no_input(const Study& study, const std::string& output);

}  // namespace commeval::study
