#pragma once

#include "study/job.hpp"

namespace commeval::study {

/// A dataset's pending work, as large as the starts and sizes of its files suggest.
struct Demand {
  size_t dataset = 0;
  std::vector<Task> tasks;
  distribute::Workload workload{};
  double load_cost = 0;  ///< Like Task::cost.
  bool compressed_candidates = false;
  bool expects_vectors = false;  ///< The truth or the largest candidate has labels without node ids.
};

/// A file's preview, or a guess without a format if it is absent, a pipe or unreadable.
[[nodiscard]] input::Preview glance(const std::string& path, const input::GraphOptions& options);
[[nodiscard]] input::Preview glance(const std::string& path, const input::CommunityOptions& options);

/// Whether the file has labels without node ids.
[[nodiscard]] bool is_vector(const input::Preview& preview);

[[nodiscard]] distribute::Workload workload_of(const input::Preview& graph, const input::Preview& truth,
                                               const input::Preview& candidate);

/// Fills in the sizes and costs. Of the candidates it opens only the largest and any label matrices. A file that cannot
/// be read is guessed at, and fails later with the reader's full message.
void survey(Demand& demand, const DatasetFiles& files, const Reading& reading);

}  // namespace commeval::study
