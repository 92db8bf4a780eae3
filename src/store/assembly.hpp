#pragma once

#include "commeval/store/output.hpp"
#include "store/ledger.hpp"

namespace commeval::store {

/// The rows of a ledger in the order of a layout, both of which must outlive it. An entry that lacks rows ends with a
/// pending one.
class Assembly {
 public:
  Assembly(const Layout& layout, const Ledger& ledger);

  [[nodiscard]] const Layout& layout() const { return layout_; }

  /// A pending row has no source.
  [[nodiscard]] const std::vector<const Row*>& rows() const { return rows_; }
  [[nodiscard]] size_t pending() const { return pending_; }

  [[nodiscard]] Table scores() const;
  [[nodiscard]] Table sources() const;
  [[nodiscard]] Table datasets() const;
  [[nodiscard]] Table measures() const;

 private:
  void add_measures(Table& scores) const;

  const Layout& layout_;
  const Ledger& ledger_;
  std::vector<const Row*> rows_;
  std::vector<size_t> slots_;  ///< Of each row.
  size_t pending_ = 0;
};

/// Streams the rows into a new results file in the output's place, and returns its scores.
Table publish_results(const LockedWorkspace& workspace, const Assembly& assembly, u64 run, u64 merged,
                      const RunInfo& info, const Derive& derive);

}  // namespace commeval::store
