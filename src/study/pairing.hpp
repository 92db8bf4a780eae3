#pragma once

#include <span>

#include "commeval/study/log.hpp"
#include "study/expand.hpp"
#include "study/manifest.hpp"

namespace commeval::study {

/// Guards against candidates that meet the wrong graph. One that lacks a `{name}` of the graphs goes to all of them,
/// and as benchmark graphs share their ids, nothing later would notice.
class Pairing {
 public:
  /// `graphs` is the pattern of the graphs, or without any of the truths; `datasets` has the values of its matches.
  Pairing(std::string graphs, std::span<const Bindings> datasets);

  /// `candidate` has values of its own for the names `own`, and goes to `dataset`. Throws Error if its path spells one
  /// of the dataset's other values, so that it is meant for that graph alone; else warns once that it is shared.
  void check(const std::string& candidate, const std::vector<std::string>& own, const Bindings& dataset, Log& log);

 private:
  std::string graphs_;
  std::vector<std::string> varying_;  ///< The names in which the graphs differ.
  bool warned_ = false;
};

/// Throws Error if a manifest's row has a column `graph` or `truth` that names another file than its dataset's.
void check_files_of_row(const std::string& manifest, const Manifest::Row& row, const DatasetFiles& dataset);

}  // namespace commeval::study
