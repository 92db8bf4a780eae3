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
    Bindings values;  ///< Empty cells and R's NA are left out.
  };

  std::vector<std::string> parameters;
  std::vector<Row> rows;
};

/// A column that differs from one of `spellings` in letter case alone takes that name. Throws Error with the line for a
/// table that is malformed or has no rows.
[[nodiscard]] Manifest read_manifest(const std::string& path, std::vector<std::string> spellings = {});

/// Whether a file given as a candidate is a table with a column `path` that names a file in its first rows.
[[nodiscard]] bool looks_like_manifest(const std::string& path);

}  // namespace commeval::study
