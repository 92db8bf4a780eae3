#include "input/text/sample.hpp"

#include <fmt/core.h>

#include "input/limits.hpp"
#include "input/text/numbers.hpp"
#include "input/text/row_reader.hpp"

namespace commeval::input {
namespace {

constexpr size_t kFewRows = 4;
constexpr size_t kLongRows = size_t{256} << 10;

unsigned bit_of(Separator separator) { return 1U << static_cast<unsigned>(separator); }

}  // namespace

Sample::Sample(Source& source, size_t bytes) {
  source.require_text();
  while (!take_rows(source, bytes)) {
    if (source.head().size() >= kMaxPreambleBytes) {
      throw Error(source.path(), fmt::format("no row in the first {} MiB, the limit", kMaxPreambleBytes >> 20));
    }
    source.grow_head();
  }
}

/// False if the head is too short.
bool Sample::take_rows(const Source& source, size_t bytes) {
  constexpr size_t kMostComments = 256;
  const std::string_view head = source.head();
  rows.clear();
  comments.clear();
  size_t taken = 0;
  Position at{head.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0, 1};
  while (at.offset < head.size()) {
    if (taken >= bytes && (rows.size() >= kFewRows || taken >= kLongRows)) return true;
    const size_t end = std::min(head.find('\n', at.offset), head.size());
    const Row row{
        without_returns(head.substr(at.offset, end - at.offset)), at, {std::min(end + 1, head.size()), at.line + 1}};
    const bool comment = is_comment(row.text);
    if (end == head.size() && !source.head_is_whole()) {
      if (rows.empty() && !comment && row.text.size() >= kLongRows && !trim(row.text).empty()) rows.push_back(row);
      return !rows.empty() && head.size() - rows[0].start.offset >= kLongRows;
    }
    if (comment && rows.empty() && comments.size() < kMostComments) {
      // With CR alone between its lines, a file that opens with a comment would seem to be nothing else.
      if (row.text.find('\r') != std::string_view::npos) throw Error(source.path(), at.line, kLoneReturn);
      const std::string_view text = trim(row.text);
      comments.push_back(lower_case(trim(text.substr(std::min(text.size(), text.find_first_not_of("#%")), 1024))));
    } else if (!comment && !is_empty_row(row.text)) {
      rows.push_back(row);
      taken += row.text.size() + 1;
    }
    at = row.next;
  }
  complete = source.head_is_whole();
  return complete || (!rows.empty() && head.size() - rows[0].start.offset >= kLongRows);
}

Separator Sample::strongest_separator() const {
  constexpr size_t kTelling = 512;  // Of a long row. A scan notices if the rest calls for another separator.
  if (rows.empty()) return Separator::kSpaces;
  unsigned in_any = 0;
  unsigned in_all = ~0U;
  const auto separators = [](const Row& row) {
    const bool cut =
        row.text.size() > kTelling && row.text.substr(0, kTelling).find_first_of("([{") == std::string_view::npos;
    return separators_in(cut ? row.text.substr(0, kTelling) : row.text);
  };
  for (const Row& row : std::span(rows).subspan(1)) {
    const unsigned found = separators(row);
    in_any |= found;
    in_all &= found;
  }
  const Separator below = strongest_of(in_any);
  const bool table_below = rows.size() > 2 && below != Separator::kSpaces && (in_all & bit_of(below)) != 0;
  return table_below ? below : std::max(below, strongest_of(separators(rows[0])));
}

Separator Sample::common_separator() const {
  for (const Separator separator : {Separator::kTab, Separator::kSemicolon, Separator::kComma, Separator::kSpaces}) {
    const auto has_it = [&](const Row& row) { return (separators_in(row.text) & bit_of(separator)) != 0; };
    if (2 * static_cast<size_t>(std::count_if(rows.begin(), rows.end(), has_it)) > rows.size()) return separator;
  }
  return strongest_separator();
}

size_t Sample::rows_above_numbers(size_t fewest) const {
  const auto has_text = [](const Row& row) { return count_numbers(row.text.substr(0, 256), " \t,;") == 0; };
  if (rows.empty() || !has_text(rows[0])) return 0;
  const auto numbers = std::find_if_not(rows.begin(), rows.end(), has_text);
  const bool holds = static_cast<size_t>(rows.end() - numbers) >= fewest && std::none_of(numbers, rows.end(), has_text);
  return holds ? static_cast<size_t>(numbers - rows.begin()) : 0;
}

Cells::Cells(const Sample& sample, Separator separator) : splitter_(separator) {
  try {
    for (const Sample::Row& row : sample.rows) {
      const Fields fields = splitter_.split(row.text);
      rows.emplace_back(fields.begin(), fields.end());
      widths.push_back(splitter_.width());
    }
  } catch (const BadRow&) {
    return;
  }
}

}  // namespace commeval::input
