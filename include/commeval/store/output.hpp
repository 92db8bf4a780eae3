#pragma once

#include <functional>
#include <memory>

#include "commeval/store/run.hpp"
#include "commeval/store/table.hpp"

namespace commeval::store {

/// How far earlier runs got with an entry.
struct Progress {
  u64 stamp = 0;
  u64 fingerprint = 0;      ///< Of the candidate file when it was scored.
  std::vector<u32> scored;  ///< The indices of the rows that need no retry, ascending.
  bool complete = false;    ///< Every row is there, and none failed.
};

/// What the results file and the journals of an output hold from earlier runs.
class Earlier {
 public:
  /// Nothing at all.
  Earlier();

  /// Takes no lock and writes nothing. Throws Error for a file that is not ours or is of a later format.
  explicit Earlier(const std::string& output);
  Earlier(Earlier&&) noexcept;
  Earlier& operator=(Earlier&&) noexcept;
  ~Earlier();

  /// Throws Error, saying what differs, if there are scored rows that `plan` cannot continue.
  void check(const Plan& plan) const;

  /// The datasets that have scored rows.
  [[nodiscard]] std::vector<DatasetRecord> datasets() const;

  [[nodiscard]] Progress progress(u64 key) const;

  /// How many scored rows belong to no entry of `plan`, and would be left out of its results.
  [[nodiscard]] size_t rows_outside(const Plan& plan) const;

 private:
  friend class Output;
  struct State;
  std::unique_ptr<State> state_;
};

/// Throws Error, naming `output` and the file that changed, unless both records are of the same graph and truth.
void check_same_inputs(const std::string& output, const DatasetRecord& earlier, const DatasetRecord& now);

/// Adds the columns that depend on all rows to the scores.
using Derive = std::function<void(Table& scores)>;

/// One process's exclusive hold on an output, which ends with the process. Work in progress is in OUTPUT.journal/.
class Output {
 public:
  /// Makes missing folders. Throws Error if another run holds the output, if its folder cannot be written, or if it is
  /// a file that is not ours. With `overwrite` earlier rows are ignored; the old file stays until `finish` replaces it.
  Output(std::string path, bool overwrite);
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  [[nodiscard]] const Earlier& earlier() const;

  /// Checks the plan against `earlier()`, records it, and returns the number of this run, which journals need.
  [[nodiscard]] u64 begin(const Plan& plan);

  /// Once every journal is closed: writes the results file from the newest rows of the plan's entries, removes the
  /// journals, and returns the scores; `earlier()` is then empty. If it throws, the files are as they were. A file
  /// that would not change is only touched, and keeps the timings of the run that did the work.
  Table finish(const RunInfo& info, const Derive& derive);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Where one group appends what it finishes. An append survives the process at once, and the machine once it is
/// synced, which happens every few seconds.
/// Threads may append at the same time. Every function throws Error if the disk is full.
class Journal {
 public:
  Journal(const std::string& output, u64 run, u32 group);
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  ~Journal();

  /// Each journal needs it before any scored row of that dataset.
  void append(const DatasetRecord& dataset);

  /// `result` is empty for a row that failed.
  void append(const RowRecord& row, const Result& result);

  /// Waits for the disk. For a run that stops without finishing.
  void sync();

  /// Makes all appends visible to other nodes.
  void close();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// The agreement of every candidate with every other.
struct Comparison {
  struct Matrix {
    MeasureColumn measure;
    std::vector<double> values;  ///< [i * n + j] scores candidate i with candidate j as the truth.
  };

  Table candidates;  ///< n rows: `candidate`, `part`, `level`, `status`, `error`, parameters, and any others.
  std::vector<Matrix> matrices;
  std::vector<Setting> settings;
};

/// Throws Error unless `path` is free or a comparison, in a folder that can be written. `overwrite` allows scores too.
void check_replaceable(const std::string& path, bool overwrite = false);

/// Replaces `path` atomically, after `check_replaceable`.
void write_comparison(const std::string& path, const Comparison& comparison, const RunInfo& info);

}  // namespace commeval::store
