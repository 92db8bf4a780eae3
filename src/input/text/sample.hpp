#pragma once

#include <optional>

#include "input/bytes/scan.hpp"
#include "input/text/fields.hpp"
#include "input/text/words.hpp"

namespace commeval::input {

inline constexpr size_t kMostTitles = 8;

/// The first rows of a text file, from which its format is told. It points into the head of its Source.
class Sample {
 public:
  struct Row {
    std::string_view text;
    Position start;
    Position next;
  };

  /// Collective. Takes rows until it has `bytes` of them, and a few however long they are. Refuses binary files.
  Sample(Source& source, size_t bytes);

  /// Rows that are not blank and no comments. Only the first can be cut short, when it is very long.
  std::vector<Row> rows;

  /// Those before the first row, without their marks and in lower case.
  std::vector<std::string> comments;

  /// Whether `rows` are all that the file has.
  bool complete = false;

  /// The start of the first row, or nothing.
  [[nodiscard]] std::string_view opening() const { return rows.empty() ? "" : trim(rows[0].text); }

  /// Tab, else semicolon, else comma, else spaces; but not one that only a title has.
  [[nodiscard]] Separator strongest_separator() const;

  /// The strongest separator that most rows have: for tables, where every row needs one.
  [[nodiscard]] Separator common_separator() const;

  /// How many rows with text stand above rows of nothing but numbers; 0 unless at least `fewest` of those follow.
  [[nodiscard]] size_t rows_above_numbers(size_t fewest) const;

 private:
  bool take_rows(const Source& source, size_t bytes);
};

/// The fields of a sample's rows.
class Cells {
 public:
  using Row = std::vector<std::string_view>;

  /// Ends before a row that cannot be split, which the scan will come to.
  Cells(const Sample& sample, Separator separator);

  std::vector<Row> rows;
  std::vector<size_t> widths;  ///< With the empty cells at the ends of the rows.

 private:
  Splitter splitter_;
};

}  // namespace commeval::input
