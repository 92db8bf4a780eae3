#pragma once

#include <functional>

#include "input/text/sample.hpp"

namespace commeval::input {

/// The row of a sample that names its columns.
struct Header {
  size_t row = 0;                  ///< Those before it are titles.
  std::vector<std::string> names;  ///< One for each column; an index has an empty one.

  /// Whether the first column is an unnamed index beside at least two others.
  [[nodiscard]] bool has_index() const { return names.size() > 2 && names[0].empty(); }

  /// The columns whose plain name is in the list `wanted`, by their place in it.
  [[nodiscard]] std::vector<size_t> columns_named(std::string_view wanted) const;

  /// The column with this very name, else the only one with its plain name.
  [[nodiscard]] std::optional<size_t> column_called(const std::string& name) const;
};

/// Empty without a header.
[[nodiscard]] inline std::string_view last_name(const std::optional<Header>& header) {
  return header && !header->names.empty() ? header->names.back() : std::string_view();
}

/// A column's name in lower case, with nothing but its letters and digits.
[[nodiscard]] std::string plain_name(std::string_view name);

/// Finds a row that is `familiar`, text above numbers, or pandas' column numbers, under at most a few titles.
[[nodiscard]] std::optional<Header> find_header(const Cells& cells, const std::function<bool(const Header&)>& familiar);

/// Takes a row for the header, whatever it holds.
[[nodiscard]] Header header_at(const Cells& cells, size_t row);

/// Whether a name of the header, its digits apart, also stands in a row below, as with the ids v1 and v2.
[[nodiscard]] bool resembles_data(const Header& header, const Cells& cells);

/// Whether a column has numbers below `row`, and nothing else.
[[nodiscard]] bool is_numeric_below(const Cells& cells, size_t row, size_t column);

/// Whether a row repeats the header, as where files were joined.
[[nodiscard]] bool repeats(const Header& header, Fields fields);

}  // namespace commeval::input
