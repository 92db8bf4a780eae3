#include "study/sweep.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "commeval/study/stop.hpp"
#include "study/lanes.hpp"
#include "study/loading.hpp"

namespace commeval::study {
namespace {

std::vector<size_t> pending_rows(const Task& task, size_t rows_in_file) {
  const Range rows = task.matrix_rows.size() != 0 ? task.matrix_rows : Range{0, rows_in_file};
  std::vector<size_t> pending;
  for (size_t row = rows.begin; row < std::min(rows.end, rows_in_file); ++row) {
    if (!std::ranges::binary_search(task.scored, row)) pending.push_back(row);
  }
  return pending;
}

}  // namespace

Sweep::Sweep(const comm::Communicator& group, const distribute::Dataset& dataset, const DatasetFiles& files,
             const Reading& reading, distribute::ScoreOptions options, const Assignment& assignment, Recorder& recorder)
    : group_(group),
      dataset_(dataset),
      holdout_options_{.format = "", .weights = input::Weights::kIgnore},
      candidate_options_(reading.candidates),
      score_options_(std::move(options)),
      assignment_(assignment),
      recorder_(recorder) {
  candidate_options_.known = &dataset.known_nodes();
  load_hidden(files.holdout, shared_hidden_);
}

bool Sweep::run() {
  // A label matrix keeps all lanes busy with its own rows, and the ego networks are too much work for one.
  std::vector<const Task*> files;
  std::vector<Hidden> hidden(assignment_.side_by_side, shared_hidden_);
  for (const Task& task : assignment_.tasks) {
    if (task.units() == 1 && !task.path.empty()) {
      files.push_back(&task);
    } else if (!stopped_) {
      score_task(task, hidden[0]);
    }
  }
  spread(files.size(), [&](size_t file, size_t lane) { score_task(*files[file], hidden[lane]); });
  return !stopped_;
}

void Sweep::spread(size_t items, const std::function<void(size_t item, size_t lane)>& step) {
  const size_t lanes = std::min(assignment_.side_by_side, thread_count());
  // A last round that would leave half the lanes idle is quicker one item at a time, on all threads.
  const size_t last_round = items % lanes;
  const size_t together = assignment_.threads_combine && 2 * last_round <= lanes ? items - last_round : items;
  const auto may_go_on = [&] {
    if (!stopped_ && group_.any(stop_requested())) stopped_ = true;
    return !stopped_;
  };
  in_lanes(together, lanes, [&](size_t item, size_t lane) {
    if (may_go_on()) step(item, lane);
  });
  for (size_t item = together; item < items && may_go_on(); ++item) step(item, 0);
}

void Sweep::load_hidden(const std::string& path, Hidden& hidden) const {
  if (hidden.path == path) return;
  hidden = {};
  if (path.empty()) return;
  EdgeList edges = input::read_graph(group_, path, holdout_options_);
  const u64 fingerprint = edges.origin.fingerprint;
  hidden = {path, fingerprint, dataset_.hide(std::move(edges))};
}

distribute::ScoreOptions Sweep::options_for(const Task& task) const {
  distribute::ScoreOptions options = score_options_;
  options.resolution = task.resolution;
  return options;
}

void Sweep::score_task(const Task& task, Hidden& hidden) {
  std::unique_ptr<input::CommunityFile> file;
  const std::optional<std::string> error = attempt(group_, [&] {
    load_hidden(task.holdout, hidden);
    const PhaseTimer timer(Phase::kReadCandidate);
    if (!task.path.empty()) file = input::open_communities(group_, task.path, candidate_options_);
  });
  if (error || !file) {
    error ? recorder_.record(failed_row(task, about(task.path, *error)), {}) : score_ego_networks(task, hidden);
    recorder_.advance(task.cost);
    return;
  }
  const std::vector<size_t> rows = pending_rows(task, file->size());
  spread(rows.size(), [&](size_t row, size_t /*lane*/) {
    score_row(task, *file, rows[row], hidden);
    recorder_.advance(task.cost / static_cast<double>(rows.size()));
  });
}

void Sweep::score_ego_networks(const Task& task, const Hidden& hidden) {
  store::RowRecord row;
  row.key = task.key;
  row.stamp = task.stamp(0, hidden.fingerprint);
  row.origin.format = "ego-networks";
  Result result;
  const auto score = [&] { result = dataset_.score_ego_networks(options_for(task), hidden.edges.get()); };
  row.error = attempt(group_, score).value_or("");
  recorder_.record(row, result);
}

void Sweep::score_row(const Task& task, input::CommunityFile& file, size_t index, const Hidden& hidden) {
  store::RowRecord row;
  row.key = task.key;
  row.index = static_cast<u32>(index);
  row.last = index + 1 == file.size();
  Result result;
  const std::optional<std::string> error = attempt(group_, [&] {
    const Memberships candidate = [&] {
      const PhaseTimer timer(Phase::kReadCandidate);
      return file.take(index);
    }();
    row.origin = candidate.origin;
    row.part = candidate.part;
    row.level = candidate.level;
    row.top_level = candidate.top_level;
    result = dataset_.score(candidate, options_for(task), hidden.edges.get());
  });
  if (error) row.error = about(task.path, *error);
  if (error && file.size() > 1) row.error += fmt::format(" (candidate {} of the file's {})", index + 1, file.size());
  if (row.origin.path.empty() && file.size() > 1 && !task.streamed) {
    // A row that could not be read still needs the stamp of its siblings, or it would void them.
    std::ignore = attempt(group_, [&] { row.origin.fingerprint = input::fingerprint(group_, task.path); });
  }
  row.stamp = task.stamp(row.origin.fingerprint, hidden.fingerprint);
  recorder_.record(row, result);
}

}  // namespace commeval::study
