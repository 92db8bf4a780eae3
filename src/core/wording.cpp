#include "commeval/core/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <numeric>

namespace commeval {
namespace {

/// The fewest letters to insert, delete or replace, whatever their case.
size_t edit_distance(std::string_view first, std::string_view second) {
  std::vector<size_t> row(second.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  const auto lower = [](unsigned char letter) { return std::tolower(letter); };
  for (const char letter : first) {
    size_t diagonal = row[0]++;
    for (size_t i = 0; i < second.size(); ++i) {
      const size_t replaced = diagonal + (lower(letter) == lower(second[i]) ? 0 : 1);
      diagonal = row[i + 1];
      row[i + 1] = std::min({replaced, row[i] + 1, row[i + 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string counted(u64 count, std::string_view noun, std::string_view plural) {
  std::string digits = std::to_string(count);
  for (size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  if (count != 1 && !plural.empty()) return fmt::format("{} {}", digits, plural);
  return fmt::format("{} {}{}", digits, noun, count == 1 ? "" : "s");
}

std::string size_text(u64 bytes) {
  const double mebibytes = static_cast<double>(bytes) / 0x1p20;
  if (mebibytes < 1) return fmt::format("{} KiB", bytes >> 10);
  return mebibytes < 1024 ? fmt::format("{:.0f} MiB", mebibytes) : fmt::format("{:.1f} GiB", mebibytes / 1024);
}

std::string suggestion(std::string_view typed, const std::vector<std::string>& names) {
  const auto distance = [&](const std::string& name) { return edit_distance(typed, name); };
  const auto nearest = std::ranges::min_element(names, {}, distance);
  if (nearest == names.end() || distance(*nearest) > (typed.size() < 5 ? 1 : 2)) return "";
  return fmt::format(" (did you mean '{}'?)", *nearest);
}

}  // namespace commeval
