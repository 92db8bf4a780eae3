#pragma once

#include "study/pattern.hpp"

namespace commeval::study {

/// A CSV table of candidates: a column `path`, perhaps `holdout` and `dataset`, and any parameters.
struct Manifest {
  struct Row {
    u64 line = 0;
    std::string path;  ///< Relative to the manifest, like `holdout`.
    std::string holdout;
    std::string dataset;
    Bindings values;  ///< Empty cells are left out.
  };

  std::vector<std::string> parameters;
  std::vector<Row> rows;
};

/// Throws Error with the line for a table that is malformed or has no rows.
[[nodiscard]] Manifest read_manifest(const std::string& path);

/// Whether a file given as a candidate is a `.csv` with a column `path` whose first cell names a file.
[[nodiscard]] bool looks_like_manifest(const std::string& path);

}  // namespace commeval::study
