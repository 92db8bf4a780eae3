#pragma once

#include "commeval/core/wording.hpp"
#include "commeval/store/table.hpp"

namespace commeval::results {

using store::Column;
using store::Integers;
using store::Reals;
using store::Table;
using store::Texts;

/// Grouping turns a measure into three columns with these endings.
inline constexpr std::string_view kMean = "_mean";
inline constexpr std::string_view kDeviation = "_std";
inline constexpr std::string_view kCount = "_count";

inline constexpr const char* kTwoFq = "two_fq";
inline constexpr const char* kWhy = "why";

/// The column of that name, or else the group means of that measure. Null if there is neither.
[[nodiscard]] const Column* find_column(const Table& table, std::string_view name);

/// As `find_column`, but throws Error.
[[nodiscard]] const Column& column_named(const Table& table, std::string_view name);

/// A column with a direction.
struct Ranking {
  const Column* column;
  bool highest_first;
};

/// Reads "name", "name:asc" or "name:min", "name:desc" or "name:max". Without an ending the best values come first,
/// and text, parameters and levels ascend.
[[nodiscard]] Ranking parse_ranking(const Table& table, std::string_view text);

/// Whether the catalog says so of this measure, or of the one whose means these are.
[[nodiscard]] bool has_trait(const Column& column, unsigned trait);

/// Appends a column, or replaces the one of its name.
void set_column(Table& table, Column column);

}  // namespace commeval::results
