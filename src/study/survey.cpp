#include "study/survey.hpp"

#include <algorithm>

#include "commeval/core/error.hpp"
#include "study/files.hpp"

namespace commeval::study {
namespace {

// Seconds of one thread. They only need to be right in proportion to each other.
constexpr double kLoadOnce = 200e-6;
constexpr double kLoadRow = 45e-9;
constexpr double kScoreOnce = 50e-6;
constexpr double kScoreEdge = 1.5e-9;
constexpr double kScoreMembership = 6e-9;
constexpr double kReadByte = 1e-9;
constexpr double kReadCompressedByte = 10e-9;

/// The ego networks cost about as much as this many partitions.
constexpr double kEgoNetworksFactor = 50;

constexpr u64 kTypicalRowBytes = 12;

u64 size_of(const std::string& path) {
  std::error_code error;
  const u64 bytes = std::filesystem::file_size(path, error);
  return error ? 0 : bytes;
}

bool has_extension(const std::string& path, std::initializer_list<std::string_view> extensions) {
  return std::ranges::any_of(extensions, [&](std::string_view extension) { return path.ends_with(extension); });
}

template <typename Options>
input::Preview look_at(const std::string& path, const Options& options,
                       input::Preview (*preview)(const std::string&, const Options&)) {
  if (path.empty() || is_stream(path)) return {};
  try {
    return preview(path, options);
  } catch (const Error&) {
    return {.format = "", .rows = size_of(path) / kTypicalRowBytes};
  }
}

/// The preview of the candidate with the most memberships. Also gives each task the cost of reading it.
input::Preview survey_candidates(std::vector<Task>& tasks, const input::CommunityOptions& options) {
  input::Preview largest;
  const auto consider = [&](Task& task) {
    const input::Preview preview = glance(task.path, options);
    task.matrix_rows = {0, preview.matrix_rows};
    if (preview.rows > largest.rows) largest = preview;
  };
  for (Task& task : tasks) {
    const double byte_cost = has_extension(task.path, {".gz", ".zst"}) ? kReadCompressedByte : kReadByte;
    task.cost = byte_cost * static_cast<double>(size_of(task.path));
    if (has_extension(task.path, {".npy", ".h5", ".hdf5"})) consider(task);
  }
  consider(*std::ranges::max_element(tasks, {}, &Task::cost));
  return largest;
}

}  // namespace

input::Preview glance(const std::string& path, const input::GraphOptions& options) {
  return look_at(path, options, input::preview_graph);
}

input::Preview glance(const std::string& path, const input::CommunityOptions& options) {
  return look_at(path, options, input::preview_communities);
}

bool is_vector(const input::Preview& preview) { return preview.format == "vector" || preview.matrix_rows != 0; }

distribute::Workload workload_of(const input::Preview& graph, const input::Preview& truth,
                                 const input::Preview& candidate) {
  return {.edge_rows = graph.rows,
          .nodes = std::max({graph.nodes, truth.nodes, candidate.nodes}),
          .truth_memberships = truth.rows,
          .candidate_memberships = candidate.rows,
          .weighted = graph.weighted,
          .wide_ids = graph.wide_ids || truth.wide_ids || candidate.wide_ids};
}

void survey(Demand& demand, const DatasetFiles& files, const Reading& reading) {
  const input::Preview graph = glance(files.graph, reading.graph);
  const input::Preview truth = glance(files.truth, reading.truth);
  const input::Preview candidate = survey_candidates(demand.tasks, reading.candidates);
  demand.workload = workload_of(graph, truth, candidate);
  demand.workload.ego_networks = std::ranges::any_of(demand.tasks, [](const Task& task) { return task.path.empty(); });
  demand.compressed_candidates = candidate.compressed;
  demand.expects_vectors = files.nodes.empty() && (is_vector(truth) || is_vector(candidate));
  demand.load_cost = kLoadOnce + kLoadRow * static_cast<double>(graph.rows + truth.rows);
  const double score_cost = kScoreOnce + kScoreEdge * static_cast<double>(graph.rows) +
                            kScoreMembership * static_cast<double>(truth.rows + demand.workload.nodes);
  for (Task& task : demand.tasks) {
    task.cost += score_cost * (task.path.empty() ? kEgoNetworksFactor : static_cast<double>(task.units()));
  }
}

}  // namespace commeval::study
