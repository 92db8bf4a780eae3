#include "study/recorder.hpp"

#include <algorithm>

#include "study/loading.hpp"
#include "study/wire.hpp"

namespace commeval::study {

store::RowRecord failed_row(const Task& task, std::string error) {
  store::RowRecord row;
  row.key = task.key;
  row.origin.path = task.path;
  row.error = std::move(error);
  return row;
}

Recorder::Recorder(const comm::Communicator& group, size_t group_number, const Job& job, std::string output, Log& log)
    : group_(group),
      log_(log),
      shows_progress_(group_number == 0 && group.is_root()),
      open_journal_([path = std::move(output), run = job.run, group_number] {
        return std::make_unique<store::Journal>(path, run, static_cast<u32>(group_number));
      }) {
  for (const Assignment& assignment : job.groups[group_number]) {
    total_cost_ += assignment.load_cost;
    for (const Task& task : assignment.tasks) total_cost_ += task.cost;
  }
}

/// The journal is made by the first append, so that a run that fails to load leaves nothing behind.
void Recorder::write(const std::function<void(store::Journal&)>& append) {
  on_root(group_, [&] {
    const PhaseTimer timer(Phase::kStore);
    std::unique_lock lock(mutex_);
    if (!journal_) journal_ = open_journal_();
    lock.unlock();
    append(*journal_);
  });
}

void Recorder::record(const store::DatasetRecord& dataset) {
  write([&](store::Journal& journal) {
    journal.append(dataset);
    report_.datasets.push_back(dataset);
  });
}

void Recorder::record(const store::RowRecord& row, const Result& result) {
  write([&](store::Journal& journal) {
    journal.append(row, result);
    count(row, result);
  });
}

void Recorder::count(const store::RowRecord& row, const Result& result) {
  constexpr size_t kMostWarnings = 10;
  const std::lock_guard lock(mutex_);
  if (!row.error.empty()) {
    ++report_.failed;
    log_.error(row.error);
    return;
  }
  ++report_.scored;
  auto format = std::ranges::find(report_.formats, row.origin.format, &Report::Format::name);
  if (format == report_.formats.end()) format = report_.formats.insert(format, {row.origin.format});
  ++format->rows;
  for (const std::string& warning : result.warnings) {
    if (++warnings_ <= kMostWarnings) log_.warn(about(row.origin.path, warning));
    if (warnings_ == kMostWarnings + 1) log_.warn("further warnings about candidates are left out");
  }
}

void Recorder::record_failure(const Assignment& assignment, const std::string& error) {
  write([&](store::Journal& journal) {
    // A failed row would void those that earlier runs finished, which a passing fault must not cost.
    for (const Task& task : assignment.tasks) {
      if (task.scored.empty()) journal.append(failed_row(task, error), {});
    }
    report_.failed += assignment.tasks.size();
    report_.dataset_errors.push_back(error);
  });
  for (const Task& task : assignment.tasks) advance(task.cost);
}

/// Groups have about equal costs, so the first one's progress stands for the job's.
void Recorder::advance(double cost) {
  if (shows_progress_) log_.progress((done_cost_ += cost) / total_cost_);
}

Report Recorder::close(bool durable) {
  on_root(group_, [&] {
    const PhaseTimer timer(Phase::kStore);
    if (journal_ && durable) journal_->sync();
    if (journal_) journal_->close();
  });
  return std::move(report_);
}

}  // namespace commeval::study
