#pragma once

#include "results/order.hpp"

namespace commeval::results {

/// A condition on one column: NAME, then one of = == != < <= > >= ~ !~, then a value.
class Filter {
 public:
  /// Throws Error if `text` is not of that form.
  explicit Filter(std::string_view text);

  [[nodiscard]] const std::string& column() const { return column_; }

  /// Removes the rows that fail it. Throws Error if the value does not suit the column.
  void apply(const Table& table, Rows& rows) const;

 private:
  [[nodiscard]] std::vector<std::string> alternatives() const;
  [[nodiscard]] double number(const std::string& text) const;
  void apply_pattern(const Column& column, Rows& rows) const;
  void apply_equality(const Column& column, Rows& rows) const;
  void apply_order(const Column& column, Rows& rows) const;

  std::string text_;
  std::string column_;
  std::string operator_;
  std::string value_;
};

/// Keeps the rows that pass all `filters`.
void keep_passing(Table& table, const std::vector<Filter>& filters);

}  // namespace commeval::results
