#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "commeval/core/types.hpp"

namespace commeval::store {

/// Strings end to end in one allocation.
class Texts {
 public:
  [[nodiscard]] size_t size() const { return ends_.size(); }

  [[nodiscard]] std::string_view operator[](size_t row) const {
    const size_t begin = row == 0 ? 0 : ends_[row - 1];
    return {bytes_.data() + begin, ends_[row] - begin};
  }

  void push_back(std::string_view text) {
    bytes_ += text;
    ends_.push_back(bytes_.size());
  }

  void reserve(size_t rows) { ends_.reserve(rows); }

  bool operator==(const Texts&) const = default;

 private:
  std::string bytes_;
  std::vector<size_t> ends_;
};

using Integers = std::vector<i64>;
using Reals = std::vector<double>;
using Values = std::variant<Integers, Reals, Texts>;

struct Column {
  /// What a column of /scores is for. Grouping needs to tell parameters from measures.
  enum class Role : u8 { kLabel, kParameter, kMeasure, kFrontier };

  std::string name;
  std::string description;
  Values values;
  Role role = Role::kLabel;

  [[nodiscard]] size_t size() const;
  [[nodiscard]] bool is_text() const { return std::holds_alternative<Texts>(values); }

  /// Each throws Error if the column is of another type.
  [[nodiscard]] const Integers& integers() const;
  [[nodiscard]] const Reals& reals() const;
  [[nodiscard]] const Texts& texts() const;

  /// The value of a numeric column.
  [[nodiscard]] double number(size_t row) const;

  /// The value as text that reads back exactly; empty for NaN.
  [[nodiscard]] std::string text(size_t row) const;
  void append_text(std::string& out, size_t row) const;

  /// The given rows, in that order.
  [[nodiscard]] Column take(std::span<const size_t> rows) const;

  /// Appends the rows of a column of the same type.
  void extend(const Column& more);
};

/// Equally long columns with distinct names.
struct Table {
  std::vector<Column> columns;

  [[nodiscard]] size_t rows() const { return columns.empty() ? 0 : columns.front().size(); }

  /// Null for an unknown name.
  [[nodiscard]] const Column* find(std::string_view name) const;

  /// Throws Error for an unknown name, listing the known ones.
  [[nodiscard]] const Column& at(std::string_view name) const;

  [[nodiscard]] Table take(std::span<const size_t> rows) const;

  /// Appends the rows of a table with the same columns. A table without columns takes those of `more`.
  void extend(const Table& more);
};

/// Nothing unless all of `text` is a finite number.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);

/// Throws Error unless HDF5 can give an array this name.
void check_column_name(std::string_view name);

/// A column of integers or reals if all `values` that are not empty are such, else of text.
[[nodiscard]] Column parameter_column(std::string name, const Texts& values);

/// The values of the column `status`. Only an unfinished run has pending rows.
inline constexpr std::string_view kStatusOk = "ok";
inline constexpr std::string_view kStatusFailed = "failed";
inline constexpr std::string_view kStatusPending = "pending";

}  // namespace commeval::store
