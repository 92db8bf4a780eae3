#pragma once

#include <atomic>
#include <mutex>

#include "commeval/store/output.hpp"
#include "commeval/study/score.hpp"
#include "study/job.hpp"

namespace commeval::study {

/// What one group did, as its rank 0 tells the job's.
struct Report {
  struct Format {
    std::string name;
    u64 rows = 0;

    void fields(auto& visit) { visit(name, rows); }
  };

  u64 scored = 0;
  u64 failed = 0;
  std::vector<store::DatasetRecord> datasets;
  std::vector<std::string> dataset_errors;  ///< Several groups may have the same, so they are not yet printed.
  std::vector<Format> formats;

  void fields(auto& visit) { visit(scored, failed, datasets, dataset_errors, formats); }
};

/// Takes what a group finishes to its journal, its report and the log. Its functions are collective, and throw Error if
/// the journal cannot be written. In a group of one rank, several threads may call them at once.
class Recorder {
 public:
  Recorder(const comm::Communicator& group, size_t group_number, const Job& job, std::string output, Log& log);

  void record(const store::DatasetRecord& dataset);
  void record(const store::RowRecord& row, const Result& result);

  /// Fails every task of a dataset that could not be loaded.
  void record_failure(const Assignment& assignment, const std::string& error);

  /// Counts some of the group's cost as done. Not collective.
  void advance(double cost);

  /// `durable` waits for the disk, for a run that will not write its results file.
  [[nodiscard]] Report close(bool durable);

 private:
  void write(const std::function<void(store::Journal&)>& append);
  void count(const store::RowRecord& row, const Result& result);

  comm::Communicator group_;
  Log& log_;
  bool shows_progress_;
  double total_cost_ = 0;
  std::atomic<double> done_cost_ = 0;
  std::function<std::unique_ptr<store::Journal>()> open_journal_;

  std::mutex mutex_;  ///< Guards the members below.
  std::unique_ptr<store::Journal> journal_;
  Report report_;
  size_t warnings_ = 0;
};

/// The row of a task whose file could not be opened.
[[nodiscard]] store::RowRecord failed_row(const Task& task, std::string error);

}  // namespace commeval::study
