#include "input/text/header.hpp"

#include "input/text/numbers.hpp"

namespace commeval::input {
namespace {

size_t filled_cells(const Cells::Row& row) {
  return static_cast<size_t>(
      std::count_if(row.begin(), row.end(), [](std::string_view cell) { return !cell.empty(); }));
}

bool has_number(const Cells::Row& row) { return std::any_of(row.begin(), row.end(), is_numeric); }

/// ",0,1": what pandas writes above an index and columns without names.
bool is_column_numbers(const Cells& cells, size_t index) {
  const Cells::Row& row = cells.rows[index];
  for (size_t column = 1; column < row.size(); ++column) {
    if (row[column] != std::to_string(column - 1)) return false;
  }
  const bool indexed_below =
      index + 1 == cells.rows.size() || (!cells.rows[index + 1].empty() && !cells.rows[index + 1][0].empty());
  return row.size() > 1 && row[0].empty() && indexed_below;
}

template <typename Test>
bool any_cell_below(const Cells& cells, size_t row, const Test& test) {
  const auto differs_and_has = [&](const Cells::Row& below) {
    return below != cells.rows[row] && std::any_of(below.begin(), below.end(), test);
  };
  return std::any_of(cells.rows.begin() + static_cast<std::ptrdiff_t>(row) + 1, cells.rows.end(), differs_and_has);
}

/// Whether a row has text over a column of numbers, and no number of its own.
bool is_text_above_numbers(const Cells& cells, size_t index, size_t first_above_data) {
  const Cells::Row& row = cells.rows[index];
  if (has_number(row) || std::any_of(row.begin(), row.end(), is_list)) return false;
  for (size_t column = 0; column < row.size(); ++column) {
    if (is_numeric_below(cells, first_above_data, column)) return true;
  }
  return false;
}

/// Whether the rows above a header cannot be data.
bool has_only_titles_above(const Cells& cells, size_t header, bool familiar) {
  for (size_t index = 0; index < header; ++index) {
    const Cells::Row& row = cells.rows[index];
    if (!row.empty() && std::all_of(row.begin(), row.end(), is_numeric)) return false;
    const bool other_width = filled_cells(row) != filled_cells(cells.rows[header]);
    if (!other_width && !(familiar && is_text_above_numbers(cells, index, header))) return false;
  }
  return true;
}

/// Whether a row that could pass for the header stands above a better one.
bool is_title_of_next(const Cells& cells, const Header& header, const std::function<bool(const Header&)>& familiar) {
  const size_t next = header.row + 1;
  if (next >= cells.rows.size() || cells.rows[next].empty() || cells.rows[next] == cells.rows[header.row]) return false;
  if (is_column_numbers(cells, next)) return true;
  if (has_number(cells.rows[next])) return false;
  const bool narrower = cells.rows[header.row].size() < cells.rows[next].size();
  const int signs =
      int{narrower} + int{is_text_above_numbers(cells, next, next)} + int{familiar(header_at(cells, next))};
  return signs >= 2;
}

std::string_view without_digits(std::string_view text) {
  return text.substr(0, text.find_last_not_of("0123456789") + 1);
}

}  // namespace

std::string plain_name(std::string_view name) {
  std::string plain = lower_case(name);
  std::erase_if(plain, [](char c) { return !is_digit(c) && (c < 'a' || c > 'z') && static_cast<u8>(c) < 0x80; });
  return plain;
}

std::vector<size_t> Header::columns_named(std::string_view wanted) const {
  std::vector<std::string> plain(names.size());
  std::transform(names.begin(), names.end(), plain.begin(), plain_name);
  std::vector<size_t> columns;
  while (!wanted.empty()) {
    const std::string_view name = take_word(wanted);
    for (size_t column = 0; column < plain.size(); ++column) {
      if (plain[column] == name) columns.push_back(column);
    }
  }
  return columns;
}

std::optional<size_t> Header::column_called(const std::string& name) const {
  const auto exact = std::find(names.begin(), names.end(), name);
  if (exact != names.end()) return exact - names.begin();
  const std::vector<size_t> alike = columns_named(plain_name(name));
  return alike.size() == 1 ? std::optional(alike[0]) : std::nullopt;
}

Header header_at(const Cells& cells, size_t row) {
  Header header{row, {cells.rows[row].begin(), cells.rows[row].end()}};
  if (header.names.empty()) return header;
  if (header.names[0] == "Unnamed: 0") header.names[0].clear();  // An index that pandas has read and saved again.
  // R's write.table gives the row names no cell in the header.
  const std::span below = std::span(cells.rows).subspan(row + 1);
  const auto is_one_wider = [&](const Cells::Row& other) { return other.size() == header.names.size() + 1; };
  if (!below.empty() && std::all_of(below.begin(), below.end(), is_one_wider)) {
    std::vector<std::string_view> firsts;
    for (const Cells::Row& other : below) firsts.push_back(other[0]);
    std::sort(firsts.begin(), firsts.end());
    if (std::adjacent_find(firsts.begin(), firsts.end()) == firsts.end()) header.names.emplace(header.names.begin());
  }
  return header;
}

std::optional<Header> find_header(const Cells& cells, const std::function<bool(const Header&)>& familiar) {
  std::optional<Header> unfamiliar;
  for (size_t index = 0; index < std::min(cells.rows.size(), kMostTitles + 1); ++index) {
    const Cells::Row& row = cells.rows[index];
    if (row.empty()) continue;
    if (std::all_of(row.begin(), row.end(), is_numeric)) break;
    Header header = header_at(cells, index);
    if (is_title_of_next(cells, header, familiar)) continue;
    if ((is_column_numbers(cells, index) || familiar(header)) && has_only_titles_above(cells, index, true))
      return header;
    if (unfamiliar || !is_text_above_numbers(cells, index, index) || !has_only_titles_above(cells, index, false))
      continue;
    const auto is_name = [&](std::string_view cell) {
      return !cell.empty() && std::find(row.begin(), row.end(), cell) != row.end();
    };
    // A very wide row is a community, and comparing it with all cells would be slow.
    if (row.size() <= 4096 && !any_cell_below(cells, index, is_name)) unfamiliar = std::move(header);
  }
  return unfamiliar;
}

bool resembles_data(const Header& header, const Cells& cells) {
  return any_cell_below(cells, header.row, [&](std::string_view cell) {
    const std::string_view stem = without_digits(cell);
    const auto has_stem = [&](const std::string& name) { return without_digits(name) == stem; };
    return !stem.empty() && std::any_of(header.names.begin(), header.names.end(), has_stem);
  });
}

bool is_numeric_below(const Cells& cells, size_t row, size_t column) {
  bool found = false;
  for (const Cells::Row& below : std::span(cells.rows).subspan(row + 1)) {
    if (column >= below.size() || below[column].empty() || below == cells.rows[row]) continue;
    if (!is_numeric(below[column])) return false;
    found = true;
  }
  return found;
}

bool repeats(const Header& header, Fields fields) {
  if (fields.empty() || fields.back() != header.names.back()) return false;
  return std::equal(fields.begin(), fields.end(), header.names.begin(), header.names.end());
}

}  // namespace commeval::input
