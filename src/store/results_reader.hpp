#pragma once

#include "store/columns.hpp"
#include "store/header.hpp"
#include "store/layout.hpp"
#include "store/records.hpp"

namespace commeval::store {

/// All of a results file but its histograms and communities, in the form from which it was written.
struct StoredResults {
  Layout layout;
  std::vector<DatasetRow> datasets;
  std::vector<Row> rows;
  std::vector<bool> scored;  ///< For each dataset, whether any of its rows was.
};

/// A file that `score` or `merge` wrote. A row's place is its number.
class ResultsReader final : public Source {
 public:
  explicit ResultsReader(OpenFile file) : file_(std::move(file)) {}

  [[nodiscard]] const OpenFile& file() const { return file_; }
  [[nodiscard]] bool has(const std::string& group) const;
  [[nodiscard]] Table table(const std::string& group) const;
  [[nodiscard]] StoredResults load();

  void read_histograms(u64 place, std::span<u32> precision_recall, std::span<u32> f1) override;
  void read_communities(u64 place, const CommunitySink& sink) override;

 private:
  void open_communities();

  OpenFile file_;
  std::vector<h5::ArrayReader> histograms_;
  std::vector<h5::ColumnReader> communities_;
  Integers offsets_;
};

}  // namespace commeval::store
