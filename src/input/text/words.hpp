#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "commeval/core/types.hpp"

namespace commeval::input {

inline constexpr size_t kNowhere = std::string_view::npos;

[[nodiscard]] constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
[[nodiscard]] constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }

[[nodiscard]] constexpr std::string_view trim(std::string_view text) {
  const auto is_space = [](char c) { return is_blank(c) || c == '\r' || c == '\n'; };
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

/// Takes the first run of non-blanks off `text`; empty when there is none.
[[nodiscard]] constexpr std::string_view take_word(std::string_view& text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  size_t size = 0;
  while (size < text.size() && !is_blank(text[size])) ++size;
  const std::string_view word = text.substr(0, size);
  text.remove_prefix(size);
  return word;
}

[[nodiscard]] std::vector<std::string_view> words_of(std::string_view text, std::string_view separators = " \t");
[[nodiscard]] std::string lower_case(std::string_view text);

/// Whether `word` is in a list of words with one space between them.
[[nodiscard]] bool is_among(std::string_view word, std::string_view list);

/// Whether `text` starts with what a spreadsheet shows for a failed formula, such as #REF!.
[[nodiscard]] bool starts_with_spreadsheet_error(std::string_view text);

/// Whether a row has nothing but separators.
[[nodiscard]] inline bool is_empty_row(std::string_view row) { return row.find_first_not_of(" \t,;") == kNowhere; }

/// A user's text for a message: in quotes, shortened, and with no control character.
[[nodiscard]] std::string cite(std::string_view text);

/// Several such texts, with commas between them.
[[nodiscard]] std::string cite_all(const std::vector<std::string>& texts);

/// The number of the line that holds `text[offset]`.
[[nodiscard]] u64 line_at(std::string_view text, size_t offset);

void append_utf8(std::string& text, u32 code_point);

}  // namespace commeval::input
