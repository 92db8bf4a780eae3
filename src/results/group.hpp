#pragma once

#include "results/order.hpp"

namespace commeval::results {

struct Grouped {
  /// A row for each group, ascending: its keys; `runs`, `failed`, `pending` and `missing`; and each measure's mean,
  /// sample deviation and count of defined values.
  Table table;

  /// Groups are in one class if they share a dataset, or are linked by others that do.
  Classes rivals;

  std::vector<std::string> notes;
};

/// Takes only the top level of each hierarchy, unless `level` is among the keys.
[[nodiscard]] Grouped group_rows(Table scores, const std::vector<std::string>& keys);

}  // namespace commeval::results
