#pragma once

#include <array>

#include "input/text/fields.hpp"
#include "input/text/row_sink.hpp"
#include "input/text/spellings.hpp"

/// Readers of the rows that large files are made of: plain ids and numbers with one separator between them. They stop
/// at any other row and leave it to the Splitter, so they never refuse anything, and never change what a file means.
namespace commeval::input::quick {

/// The characters that separate numbers, among which tabs and spaces mix.
[[nodiscard]] constexpr std::array<char, 2> cuts_of(Separator separator) {
  if (separator == Separator::kTab || separator == Separator::kSpaces) return {' ', '\t'};
  return {character_of(separator), character_of(separator)};
}

/// Digits that are exact as a double give a correctly rounded quotient with these.
inline constexpr std::array kPowersOfTen{1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};

/// The ids that a file allows.
struct Ids {
  u32 first = 0;
  u32 last = std::numeric_limits<u32>::max();

  [[nodiscard]] bool has(u32 a, u32 b) const { return std::max(a - first, b - first) <= last - first; }
};

/// Each takes leading rows off whole, padded `lines` and returns how many.
size_t pairs(std::string_view& lines, Separator separator, Ids ids, RowSink& sink);
size_t weighted_pairs(std::string_view& lines, Separator separator, Ids ids, RowSink& sink);

/// Rows of two ids of any kind, or of such an id and an integer label.
struct KeyedRows {
  Separator separator;
  bool second_is_label;
  std::string_view header_end;  ///< A row that ends so may be the header again, and is left.
};
size_t keyed_pairs(std::string_view& lines, const KeyedRows& form, KeyMaker& ids, RowSink& sink);

/// Adds (row number, integer), counting from `first_row`.
size_t singles(std::string_view& lines, u64 first_row, RowSink& sink);

/// Replaces `values` by the integers of a padded row, which may end in a separator. False if it has anything else.
[[nodiscard]] bool list(std::string_view row, Separator separator, Buffer<u32>& values);

}  // namespace commeval::input::quick
