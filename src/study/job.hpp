#pragma once

#include "commeval/core/parallel.hpp"
#include "study/expand.hpp"

namespace commeval::study {

/// A candidate file, or some rows of a label matrix, that is still to be scored.
struct Task {
  u64 key = 0;
  u64 salt = 0;      ///< A hash of the options and node list that its scores depend on.
  std::string path;  ///< Empty for the ego networks.
  std::string holdout;
  double resolution = 1;
  bool streamed = false;    ///< From a pipe, so it can be read only once.
  std::vector<u32> scored;  ///< Rows that earlier runs finished, ascending.
  Range matrix_rows;        ///< Empty unless the file is a label matrix.
  double cost = 0;          ///< Seconds of one thread, roughly.

  void fields(auto& visit) { visit(key, salt, path, holdout, resolution, streamed, scored, matrix_rows, cost); }

  /// Changes with anything that the task's rows depend on, other than graph and truth.
  [[nodiscard]] u64 stamp(u64 file_fingerprint, u64 holdout_fingerprint) const {
    return mix(mix(salt ^ (streamed ? 0 : file_fingerprint)) ^ holdout_fingerprint);
  }

  /// The rows that could be scored independently, as far as is known without reading the file.
  [[nodiscard]] size_t units() const { return std::max<size_t>(matrix_rows.size(), 1); }
};

/// What one group does with one dataset.
struct Assignment {
  size_t dataset = 0;
  double load_cost = 0;
  size_t side_by_side = 1;      ///< The candidates that the group's threads score at once.
  bool threads_combine = true;  ///< False if a candidate is too small or too serial for several threads.
  bool expects_vectors = false;
  std::vector<Task> tasks;

  void fields(auto& visit) { visit(dataset, load_cost, side_by_side, threads_combine, expects_vectors, tasks); }
};

/// All that the ranks need to know of a study, as rank 0 planned it.
struct Job {
  u64 run = 0;
  measures::Available available;
  std::vector<DatasetFiles> datasets;
  std::vector<std::vector<Assignment>> groups;

  void fields(auto& visit) { visit(run, available, datasets, groups); }
};

}  // namespace commeval::study
