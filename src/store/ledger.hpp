#pragma once

#include <unordered_map>

#include "store/journal_reader.hpp"
#include "store/results_reader.hpp"

namespace commeval::store {

/// The newest version of every finished row, gathered from results files and journals, oldest first.
class Ledger {
 public:
  struct Dataset {
    DatasetRow row;
    bool scored = false;  ///< Some row was scored against it, so its inputs may no longer change.
  };

  /// Ascending by index, perhaps with gaps.
  using Rows = std::map<u32, Row>;

  /// Messages start with `name`.
  explicit Ledger(std::string name) : name_(std::move(name)) {}

  /// Both throw Error if rows were scored against different versions of a dataset.
  Layout add_file(std::unique_ptr<ResultsReader> reader, StoredResults stored);
  void add_journals(u64 run, const Layout& layout, const std::vector<std::string>& paths);

  [[nodiscard]] const std::map<std::string, Dataset>& datasets() const { return datasets_; }
  [[nodiscard]] const std::unordered_map<u64, Rows>& entries() const { return entries_; }
  [[nodiscard]] const Rows& rows(u64 key) const;
  [[nodiscard]] bool has_scored_rows() const { return has_scored_rows_; }

  /// Whether these are all the rows of their entry, scored or failed.
  [[nodiscard]] static bool is_whole(const Rows& rows);

 private:
  void add_row(Row row);
  void add_dataset(DatasetRow dataset, bool scored);

  std::string name_;
  std::vector<std::unique_ptr<Source>> sources_;
  std::map<std::string, Dataset> datasets_;
  std::unordered_map<u64, Rows> entries_;
  std::unordered_map<u64, u64> stamps_;
  bool has_scored_rows_ = false;
};

/// Which inputs changed, such as "the graph g.txt has changed"; empty if none did.
[[nodiscard]] std::string dataset_difference(const DatasetRecord& earlier, const DatasetRecord& now);

/// An output as it is now: its results file, brought up to date by the journals of later runs.
struct Recovered {
  Ledger ledger;
  std::optional<Layout> layout{};  ///< Of the latest run, if there was one.
  u64 since = 0;                   ///< As in RunPlan.
};

/// Whether some run began after `file` was written and has not finished.
[[nodiscard]] bool has_unfinished_run(const Workspace& workspace, const std::optional<OpenFile>& file);

[[nodiscard]] Recovered recover(const std::string& output, std::optional<OpenFile> file);

}  // namespace commeval::store
