#pragma once

#include "commeval/store/output.hpp"

namespace commeval::store {

/// A results file, a comparison, or the present state of a run that has not finished. It takes no lock.
/// Functions throw Error for what the file does not hold.
class Reader {
 public:
  explicit Reader(const std::string& path);
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;
  ~Reader();

  [[nodiscard]] bool is_comparison() const;
  [[nodiscard]] bool is_unfinished() const;
  [[nodiscard]] Shard shard() const;

  /// For a comparison, its candidates. An unfinished run has pending rows and no frontier columns.
  [[nodiscard]] Table scores() const;
  [[nodiscard]] Table sources() const;
  [[nodiscard]] Table datasets() const;
  [[nodiscard]] Table timings() const;

  /// The columns of /communities, with no rows.
  [[nodiscard]] Table community_columns() const;

  /// Passes on the communities of one row of the scores, a block at a time.
  void read_communities(size_t row, const std::function<void(const Table& block)>& sink) const;

  /// An empty name means the first.
  [[nodiscard]] Comparison::Matrix matrix(const std::string& measure) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace commeval::store
