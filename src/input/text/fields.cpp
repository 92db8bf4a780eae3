#include "input/text/fields.hpp"

#include <array>

#include "input/bytes/scan.hpp"
#include "input/text/numbers.hpp"
#include "input/text/simd.hpp"
#include "input/text/words.hpp"

namespace commeval::input {
namespace {

constexpr std::string_view kFrozenSet = "frozenset(";

bool opens(char c) { return c == '(' || c == '[' || c == '{'; }
bool closes(char c) { return c == ')' || c == ']' || c == '}'; }
bool is_quote(char c) { return c == '"' || c == '\''; }

/// The length of the Python string that `text` starts with, or 0.
size_t string_length(std::string_view text) {
  for (size_t i = 1; i < text.size(); i += text[i] == '\\' ? 2 : 1) {
    if (text[i] == text[0]) return i + 1;
  }
  return 0;
}

/// The length of the brackets that `text` starts with; 0 if it has none, or they do not close before a tab.
size_t bracket_length(std::string_view text) {
  size_t i = text.starts_with(kFrozenSet) ? kFrozenSet.size() - 1 : 0;
  if (text.empty() || !opens(text[i])) return 0;
  for (size_t depth = 0; i < text.size() && text[i] != '\t'; ++i) {
    const char c = text[i];
    if (opens(c)) ++depth;
    if (closes(c) && --depth == 0) return i + 1;
    if (is_quote(c) && (opens(text[i - 1]) || text[i - 1] == ' ' || text[i - 1] == ',')) {
      i += std::max<size_t>(string_length(text.substr(i)), 1) - 1;
    }
  }
  return 0;
}

/// bracket_length() for the fields of one row. After brackets that never close it looks no further, as a row of many
/// such would take quadratic time.
class BracketFinder {
 public:
  size_t length(std::string_view text) {
    if (given_up_ || text.empty() || !(opens(text[0]) || text.starts_with(kFrozenSet))) return 0;
    const size_t found = bracket_length(text);
    given_up_ = found == 0;
    return found;
  }

 private:
  bool given_up_ = false;
};

/// Cuts off a comment that follows numbers, or that stands apart in a row with nothing but spaces between fields.
/// Elsewhere # may belong to a name or a colour.
std::string_view without_comment(std::string_view line) {
  const size_t mark = line.find('#');
  if (mark == kNowhere || mark == 0 || !is_blank(line[mark - 1])) return line;
  const std::string_view before = line.substr(0, mark - 1);
  const bool apart = mark + 1 == line.size() || line[mark + 1] == ' ';
  const size_t numbers = count_numbers(before, " \t,;");
  const bool spaced = line.find('\t') == kNowhere && before.find_first_of(",;\"'") == kNowhere;
  return (apart ? numbers >= 1 || spaced : numbers >= 2 && line[mark - 1] == ' ') ? before : line;
}

void refuse_control_characters(std::string_view line) {
  for (const char c : line) {
    if (static_cast<u8>(c) >= ' ' || c == '\t') continue;
    if (c == '\r') throw BadRow(kLoneReturn);
    throw BadRow("binary data (a control character), where text is expected");
  }
}

}  // namespace

std::string describe(Separator separator) {
  constexpr std::array kNames{"space", "comma", "semicolon", "tab"};
  return std::string(kNames[static_cast<size_t>(separator)]) + "-separated";
}

unsigned separators_in(std::string_view row) {
  row = trim(without_comment(row));
  unsigned found = 0;
  BracketFinder brackets;
  bool field_start = true;
  for (size_t i = 0; i < row.size(); ++i) {
    if (field_start && row[i] == '"') {
      do i = row.find('"', i + 1);
      while (i < row.size() - 1 && row[i + 1] == '"' && ++i != 0);
      if (i == kNowhere) break;
    } else if (field_start) {
      i += std::max<size_t>(brackets.length(row.substr(i)), 1) - 1;
    }
    const char c = row[i];
    const unsigned bit =
        unsigned{c == ' '} | unsigned{c == ','} << 1 | unsigned{c == ';'} << 2 | unsigned{c == '\t'} << 3;
    found |= bit;
    field_start = bit != 0;
  }
  return found;
}

Separator strongest_of(unsigned separators) { return static_cast<Separator>(std::bit_width(separators | 1U) - 1); }

bool is_comment(std::string_view line) {
  while (line.starts_with(' ')) line.remove_prefix(1);
  if (line.starts_with('\t')) return trim(line).starts_with("# ");  // Else it may follow an empty cell.
  return (line.starts_with('#') && !starts_with_spreadsheet_error(line)) || line.starts_with('%');
}

Fields Splitter::split(std::string_view line) {
  fields_.clear();
  if (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());  // Left by joining files.
  if (!split_plain(line)) {
    fields_.clear();
    if (is_comment(line) || is_empty_row(line)) return {};
    split_any(line);
  }
  const size_t cells = fields_.size();
  size_t size = cells;
  while (size > 0 && fields_[size - 1].empty()) --size;
  ended_open_ = size < cells && separator_ != Separator::kSpaces;
  // A lone "" is how pandas writes a missing value in a single column.
  if (size == 0 && cells == 1 && line.starts_with('"')) size = 1;
  return fields_.span().first(size);
}

/// The quick way, for a row with no character that needs thought.
bool Splitter::split_plain(std::string_view line) {
  const auto separator = static_cast<u8>(character_of(separator_));
  size_t begin = 0;
  for (size_t at = 0; at < line.size(); at += 16) {
    const auto bytes = simd::load<simd::Bytes>(line.data() + at);
    const u32 inside = (1U << std::min<size_t>(line.size() - at, 16)) - 1;
    u32 cuts = simd::bits(bytes == separator) & inside;
    const u32 special = simd::bits(simd::needs_thought(bytes));
    if ((special & inside & ~cuts) != 0) return false;
    for (; cuts != 0; cuts &= cuts - 1) {
      const size_t end = at + static_cast<size_t>(std::countr_zero(cuts));
      if (end > begin || separator_ != Separator::kSpaces) fields_.push_back({line.data() + begin, end - begin});
      begin = end + 1;
    }
  }
  fields_.push_back({line.data() + begin, line.size() - begin});
  return true;
}

bool Splitter::separates(char c) const {
  return separator_ == Separator::kSpaces ? is_blank(c) : c == character_of(separator_);
}

void Splitter::skip_blanks(std::string_view& rest) const {
  while (!rest.empty() && is_blank(rest[0]) && (rest[0] == ' ' || separator_ != Separator::kTab)) rest.remove_prefix(1);
}

void Splitter::split_any(std::string_view line) {
  refuse_control_characters(line);
  line = without_comment(line);
  const bool blanks_mix = separator_ == Separator::kTab
                              ? trim(line).find(' ') != kNowhere
                              : separator_ == Separator::kSpaces && line.find(',') == kNowhere;
  if (blanks_mix && count_numbers(line, " \t") > 0) {
    for (std::string_view word = take_word(line); !word.empty(); word = take_word(line)) fields_.push_back(word);
    return;
  }
  if (separator_ != Separator::kTab) strongest_ = std::max(strongest_, strongest_of(separators_in(line)));

  BracketFinder brackets;
  for (std::string_view rest = line;; rest.remove_prefix(1)) {
    skip_blanks(rest);
    if (!rest.starts_with('"') || !take_quoted(rest)) {
      size_t size = brackets.length(rest);
      while (size < rest.size() && !separates(rest[size])) ++size;
      fields_.push_back(trim(rest.substr(0, size)));
      rest.remove_prefix(size);
    }
    if (rest.empty()) return;
  }
}

/// False if text follows the closing quote, which makes the quotes part of the field.
bool Splitter::take_quoted(std::string_view& rest) {
  const auto ends_field = [&](size_t at) { return at >= rest.size() || separates(rest[at]); };
  // A quote is escaped by doubling it or, in R's write.table, by a backslash.
  const auto is_escape = [&](size_t at) {
    return at + 1 < rest.size() && rest[at + 1] == '"' &&
           (rest[at] == '"' || (rest[at] == '\\' && !ends_field(at + 2)));
  };
  size_t close = 1;
  bool escaped = false;
  for (; close < rest.size() && (rest[close] != '"' || is_escape(close)); ++close) {
    if (is_escape(close)) {
      escaped = true;
      ++close;
    }
  }
  if (close >= rest.size()) throw BadRow("a quote is not closed on its line; fields cannot hold line breaks");
  std::string_view after = rest.substr(close + 1);
  if (separator_ != Separator::kSpaces) skip_blanks(after);
  if (!after.empty() && !separates(after[0])) return false;

  std::string_view field = rest.substr(1, close - 1);
  if (escaped) {
    std::string& text = unescaped_.emplace_front();
    for (size_t at = 1; at < close; ++at) text += rest[is_escape(at) ? ++at : at];
    const size_t size = text.size();
    field = std::string_view(text.append(kPadding, '\0')).substr(0, size);
  }
  fields_.push_back(trim(field));
  rest = after;
  return true;
}

Fields without_empty(Fields fields) {
  const auto end = std::remove_if(fields.begin(), fields.end(), [](std::string_view field) { return field.empty(); });
  return {fields.begin(), end};
}

bool is_list(std::string_view field) {
  return !field.empty() && closes(field.back()) && bracket_length(field) == field.size();
}

std::string_view bare(std::string_view item) {
  item = trim(item);
  if (const size_t open = item.starts_with("np.") ? item.find('(') : kNowhere;
      open != kNowhere && item.ends_with(')')) {
    item = item.substr(open + 1, item.size() - open - 2);
  }
  if (item.starts_with("u'")) item.remove_prefix(1);  // Python 2.
  if (!item.empty() && is_quote(item[0]) && string_length(item) == item.size()) item = item.substr(1, item.size() - 2);
  return item;
}

void append_items(std::string_view list, Buffer<std::string_view>& items) {
  if (list.starts_with(kFrozenSet)) list = list.substr(kFrozenSet.size(), list.size() - kFrozenSet.size() - 1);
  if (list.size() < 2) return;
  const std::string_view inside = list.substr(1, list.size() - 2);
  const char separator = inside.find(',') == kNowhere && !list.starts_with("{'") ? ' ' : ',';
  BracketFinder brackets;
  size_t begin = 0;
  for (size_t i = 0; i <= inside.size(); ++i) {
    if (i == inside.size() || inside[i] == separator) {
      if (const std::string_view item = bare(inside.substr(begin, i - begin)); !item.empty()) items.push_back(item);
      begin = i + 1;
    } else if (!is_digit(inside[i]) && (i == begin || inside[i - 1] == ' ' || inside[i - 1] == '(')) {
      const std::string_view rest = inside.substr(i);
      i += std::max<size_t>(is_quote(rest[0]) ? string_length(rest) : brackets.length(rest), 1) - 1;
    }
  }
}

}  // namespace commeval::input
