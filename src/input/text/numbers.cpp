#include "input/text/numbers.hpp"

#include <fast_float/fast_float.h>

#include <charconv>
#include <cmath>

#include "input/bytes/scan.hpp"
#include "input/text/words.hpp"

namespace commeval::input {
namespace {

std::string_view take_digits(std::string_view& text) {
  size_t size = 0;
  while (size < text.size() && is_digit(text[size])) ++size;
  const std::string_view digits = text.substr(0, size);
  text.remove_prefix(size);
  return digits;
}

bool take_one_of(std::string_view& text, std::string_view characters) {
  if (text.empty() || characters.find(text.front()) == std::string_view::npos) return false;
  text.remove_prefix(1);
  return true;
}

/// The digits of `whole` and `fraction` with the point moved right by `exponent`, if no digit but 0 is left behind it.
std::optional<u64> shifted(std::string_view whole, std::string_view fraction, size_t exponent) {
  if (fraction.find_first_not_of('0', exponent) != std::string_view::npos) return std::nullopt;
  u64 value = 0;
  const auto append = [&](char digit) {
    return !__builtin_mul_overflow(value, 10, &value) && !__builtin_add_overflow(value, digit - '0', &value);
  };
  if (!std::all_of(whole.begin(), whole.end(), append)) return std::nullopt;
  for (size_t place = 0; place < exponent; ++place) {
    if (!append(place < fraction.size() ? fraction[place] : '0')) return std::nullopt;
  }
  return value;
}

std::optional<double> parse_with_point(std::string_view text, char point) {
  double value = 0;
  const char* end = text.data() + text.size();
  const fast_float::parse_options options(fast_float::chars_format::general, point);
  const auto [stop, status] = fast_float::from_chars_advanced(text.data(), end, value, options);
  if (status == std::errc::invalid_argument || stop != end) return std::nullopt;
  return value;
}

}  // namespace

std::optional<u64> parse_count(std::string_view text) {
  u64 value = 0;
  const char* end = text.data() + text.size();
  const auto [stop, status] = std::from_chars(text.data(), end, value);
  if (status != std::errc() || stop != end) return std::nullopt;
  return value;
}

std::vector<u64> counts_in(std::string_view row) {
  std::vector<u64> counts;
  for (const std::string_view word : words_of(row)) {
    const std::optional<u64> count = parse_count(word);
    if (!count) return {};
    counts.push_back(*count);
  }
  return counts;
}

std::optional<u64> whole_number(std::string_view text, bool decimal_comma) {
  std::string_view rest = text;
  const std::string_view whole = take_digits(rest);
  if (whole.empty() || (whole.size() > 1 && whole[0] == '0')) return std::nullopt;
  const bool has_point = take_one_of(rest, decimal_comma ? ".," : ".");
  const std::string_view fraction = take_digits(rest);
  if (rest.empty()) return shifted(whole, fraction, 0);

  if (!take_one_of(rest, "eE")) return std::nullopt;
  const bool has_sign = take_one_of(rest, "+");
  const std::optional<u64> exponent = parse_count(rest);
  if (!exponent || *exponent > 20 || !(has_point || has_sign)) return std::nullopt;
  // printf's %g and spreadsheets keep six digits. R writes 1e+05 and 1.2e+07, but only where that is exact.
  if (has_sign && fraction.size() >= 4 && fraction.size() < *exponent && fraction.back() != '0') {
    throw BadRow(cite(text) + " was rounded when it was saved, which merges ids; save them as integers");
  }
  return shifted(whole, fraction, *exponent);
}

std::optional<double> parse_number(std::string_view text, bool decimal_comma) {
  if (text.starts_with('+')) text.remove_prefix(1);
  if (text.empty()) return std::nullopt;
  if (const std::optional<double> value = parse_with_point(text, '.')) return value;
  const size_t comma = text.find(',');
  const bool thousands = comma <= 3 && text.size() == comma + 4 && text[0] != '0';
  if (comma == std::string_view::npos || (thousands && !decimal_comma)) return std::nullopt;
  return parse_with_point(text, ',');
}

double parse_weight(std::string_view text, bool decimal_comma) {
  const std::optional<double> weight = parse_number(text, decimal_comma);
  if (weight && *weight >= 0 && std::isfinite(*weight)) return *weight + 0.0;  // Makes -0 into 0.
  const char* fault = "is not a number";
  if (weight && !std::isnan(*weight)) fault = *weight < 0 ? "is negative" : "is infinite";
  throw BadRow("the weight " + cite(text) + " " + fault + "; --weights ignore reads the graph without weights");
}

bool means_unassigned(std::string_view label) {
  if (label.empty()) return true;
  if (label[0] == '-') return label == "-1" || label == "-nan" || whole_number(label.substr(1), true) == 1;
  if (is_digit(label[0])) return label == "18446744073709551615" || label.starts_with("1.84467440737095");
  return label.size() <= 4 && is_among(label, "NA nan NaN NAN null NULL None <NA> N/A #N/A");
}

bool is_numeric(std::string_view text) { return !text.empty() && (parse_number(text, true) || means_unassigned(text)); }

size_t count_numbers(std::string_view text, std::string_view separators) {
  size_t count = 0;
  while (!text.empty()) {
    const std::string_view word = text.substr(0, text.find_first_of(separators));
    if (!word.empty() && !is_numeric(word)) return 0;
    count += word.empty() ? 0 : 1;
    text.remove_prefix(std::min(text.size(), word.size() + 1));
  }
  return count;
}

}  // namespace commeval::input
