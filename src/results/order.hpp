#pragma once

#include "results/names.hpp"

namespace commeval::results {

/// Numbers of rows in a table.
using Rows = std::vector<size_t>;

/// 0, 1, ... up to `count`.
[[nodiscard]] Rows first_rows(size_t count);

/// Those of the first `count` rows that pass.
[[nodiscard]] Rows rows_where(size_t count, const auto& passes) {
  Rows rows;
  for (size_t row = 0; row < count; ++row) {
    if (passes(row)) rows.push_back(row);
  }
  return rows;
}

/// Sorts stably, by the first ranking foremost. Undefined values come last, and digits within text count as numbers,
/// so that seed2 comes before seed10.
void sort_rows(Rows& rows, const std::vector<Ranking>& rankings);

/// A division of a table's rows.
struct Classes {
  std::vector<size_t> of_row;
  size_t count = 0;

  /// The rows of each class, ascending.
  [[nodiscard]] std::vector<Rows> members() const;
};

/// Puts rows together that agree in all `columns`. Classes are numbered as they first appear.
[[nodiscard]] Classes classify(size_t rows, const std::vector<const Column*>& columns);

/// A class for each dataset, or one for all rows if there is no such column.
[[nodiscard]] Classes datasets_of(const Table& table);

}  // namespace commeval::results
