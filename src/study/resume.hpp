#pragma once

#include "commeval/store/output.hpp"
#include "study/job.hpp"

namespace commeval::study {

/// Decides by the files' contents which rows of earlier runs still hold.
class Resumption {
 public:
  /// Throws Error, saying what differs, if the settings changed or earlier rows would be lost.
  Resumption(const Description& description, const Study& study, const store::Plan& plan,
             const store::Earlier& earlier);

  /// The files that earlier rows were made from.
  [[nodiscard]] std::vector<std::string> files_to_compare() const;

  /// Takes their present fingerprints. Throws Error if a graph or truth has changed.
  void compare(std::map<std::string, u64> fingerprints);

  /// Throws Error if a dataset, as loaded, is not the one that earlier rows were scored on.
  void check_loaded(const store::DatasetRecord& dataset) const;

  /// Marks the task's rows that need no work. Returns whether any others are left.
  [[nodiscard]] bool resume(Task& task, const DatasetFiles& dataset);

  [[nodiscard]] u64 kept_rows() const { return kept_rows_; }
  [[nodiscard]] u64 changed_files() const { return changed_files_; }

  /// The files whose rows are kept although they can no longer be read.
  [[nodiscard]] const std::vector<std::string>& gone() const { return gone_; }

  /// Null if the dataset has no earlier rows.
  [[nodiscard]] const store::DatasetRecord* earlier_record(const std::string& dataset) const;

 private:
  void check_nothing_is_lost() const;

  const Description& description_;
  const Study& study_;
  const store::Plan& plan_;
  const store::Earlier& earlier_;
  std::map<std::string, store::DatasetRecord> records_;
  std::map<std::string, u64> fingerprints_;
  std::vector<std::string> gone_;
  u64 kept_rows_ = 0;
  u64 changed_files_ = 0;
};

}  // namespace commeval::study
