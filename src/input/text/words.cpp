#include "input/text/words.hpp"

#include <algorithm>

namespace commeval::input {

std::vector<std::string_view> words_of(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> words;
  for (size_t begin = text.find_first_not_of(separators); begin != kNowhere;) {
    const size_t end = text.find_first_of(separators, begin);
    words.push_back(text.substr(begin, end - begin));
    begin = text.find_first_not_of(separators, end);
  }
  return words;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

bool is_among(std::string_view word, std::string_view list) {
  while (!list.empty()) {
    if (take_word(list) == word) return true;
  }
  return false;
}

bool starts_with_spreadsheet_error(std::string_view text) {
  return text.starts_with('#') &&
         is_among(text.substr(0, text.find_first_of(" \t,;")), "#N/A #REF! #VALUE! #DIV/0! #NAME? #NUM! #NULL!");
}

std::string cite(std::string_view text) {
  constexpr size_t kShown = 48;
  size_t size = std::min(text.size(), kShown);
  while (size > 0 && size < text.size() && (text[size] & 0xC0) == 0x80) --size;  // Keeps UTF-8 characters whole.
  std::string shown(text.substr(0, size));
  for (char& c : shown) {
    if (static_cast<u8>(c) < ' ') c = c == '\t' ? ' ' : '?';
  }
  return "'" + shown + (size < text.size() ? "...'" : "'");
}

std::string cite_all(const std::vector<std::string>& texts) {
  constexpr size_t kShown = 24;
  std::string list;
  for (size_t i = 0; i < std::min(texts.size(), kShown); ++i) list += (i == 0 ? "" : ", ") + cite(texts[i]);
  return texts.size() > kShown ? list + ", ..." : list;
}

u64 line_at(std::string_view text, size_t offset) {
  const std::string_view before = text.substr(0, offset);
  return 1 + static_cast<u64>(std::count(before.begin(), before.end(), '\n'));
}

void append_utf8(std::string& text, u32 code_point) {
  const int followers = int{code_point >= 0x80} + int{code_point >= 0x800} + int{code_point >= 0x10000};
  const u32 lead = followers == 0 ? 0 : 0xFF80U >> followers;
  text += static_cast<char>(lead | code_point >> (6 * followers));
  for (int i = followers - 1; i >= 0; --i) text += static_cast<char>(0x80 | (code_point >> (6 * i) & 0x3F));
}

}  // namespace commeval::input
