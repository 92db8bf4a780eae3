#include "commeval/core/escape.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "commeval/core/types.hpp"

namespace commeval {
namespace {

constexpr std::string_view kReplacement = "\xEF\xBF\xBD";

/// The length of the character that starts `text`, or 0 if it is not well-formed (Unicode standard, table 3-7).
size_t character_length(std::string_view text) {
  const auto lead = static_cast<u8>(text[0]);
  if (lead < 0x80) return 1;
  const size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  if (lead < 0xC2 || lead > 0xF4 || text.size() < length) return 0;
  const auto second = static_cast<u8>(text[1]);
  const u8 lowest = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
  const u8 highest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
  const auto continues = [](char byte) { return (static_cast<u8>(byte) & 0xC0) == 0x80; };
  return second >= lowest && second <= highest && std::ranges::all_of(text.substr(2, length - 2), continues) ? length
                                                                                                             : 0;
}

/// Calls `visit` with each character of `text`, and with U+FFFD for each stray byte.
template <typename Visit>
void for_each_character(std::string_view text, Visit visit) {
  while (!text.empty()) {
    const size_t length = character_length(text);
    visit(length == 0 ? kReplacement : text.substr(0, length));
    text.remove_prefix(std::max<size_t>(length, 1));
  }
}

/// True for the C0 and C1 controls and DEL. The last byte of such a character is its code point.
bool is_control(std::string_view character) {
  const auto lead = static_cast<u8>(character[0]);
  return lead < 0x20 || lead == 0x7F || (lead == 0xC2 && static_cast<u8>(character[1]) < 0xA0);
}

bool is_plain_number(std::string_view text) {
  if (text.starts_with('+') || text.starts_with('-')) text.remove_prefix(1);
  double value = 0;
  return !text.empty() && text.find_first_of("0123456789.") == 0 &&
         std::from_chars(text.begin(), text.end(), value).ptr == text.end();
}

bool looks_like_formula(std::string_view text) {
  if (text.starts_with('\t') || text.starts_with('\r')) return true;
  const size_t first = text.find_first_not_of(" \n");
  if (first == std::string_view::npos) return false;
  const char sign = text[first];
  return (sign == '=' || sign == '+' || sign == '-' || sign == '@') && !is_plain_number(text);
}

}  // namespace

void append_csv_cell(std::string& out, std::string_view text) {
  // Spreadsheets in many locales also split at semicolons and tabs.
  const bool quoted = std::ranges::any_of(
      text, [](char c) { return c == ',' || c == '"' || c == '\n' || c == '\r' || c == ';' || c == '\t'; });
  if (quoted) out += '"';
  if (looks_like_formula(text)) out += '\'';
  if (!quoted) {
    out += text;
    return;
  }
  for (const char c : text) out.append(c == '"' ? 2 : 1, c);
  out += '"';
}

void append_json_string(std::string& out, std::string_view text) {
  out += '"';
  for_each_character(text, [&](std::string_view character) {
    if (is_control(character)) {
      out += fmt::format("\\u{:04x}", static_cast<u8>(character.back()));
      return;
    }
    if (character[0] == '"' || character[0] == '\\') out += '\\';
    out += character;
  });
  out += '"';
}

std::string printable(std::string_view text) {
  std::string out;
  for_each_character(text, [&](std::string_view character) {
    if (is_control(character)) {
      out += fmt::format("\\x{:02x}", static_cast<u8>(character.back()));
    } else {
      out += character;
    }
  });
  return out;
}

}  // namespace commeval
