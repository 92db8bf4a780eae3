#include "results/cells.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "commeval/core/escape.hpp"
#include "commeval/measures/catalog.hpp"

namespace commeval::results {
namespace {

constexpr std::string_view kEllipsis = "...";
constexpr std::string_view kNoValue = "-";

bool is_plain(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; });
}

bool is_continuation(char byte) { return (static_cast<u8>(byte) & 0xC0) == 0x80; }

/// Enough decimals for four digits of the column's largest value; none for counts.
int decimals_for(const Column& column) {
  double largest = 0;
  bool whole = true;
  for (const double value : column.reals()) {
    if (!std::isfinite(value)) continue;
    largest = std::max(largest, std::abs(value));
    whole = whole && value == std::trunc(value);
  }
  const bool is_share =
      column.role != Column::Role::kLabel && largest <= 1 && !has_trait(column, measures::Measure::kCount);
  if (whole && !is_share) return 0;
  if (largest == 0 || (largest >= 0.1 && largest < 10 && !has_trait(column, measures::Measure::kCount))) return 4;
  return std::clamp(3 - static_cast<int>(std::floor(std::log10(largest))), 1, 6);
}

void append_rounded(std::string& out, double value, int decimals) {
  if (std::isnan(value)) {
    out += kNoValue;
    return;
  }
  constexpr std::array kSmallestShown{0.0, 1e-1, 1e-2, 1e-3, 1e-4, 1e-5, 1e-6};
  const double size = std::abs(value);
  const bool fixed = value == 0 || (size >= kSmallestShown.at(static_cast<size_t>(decimals)) && size < 1e15);
  std::array<char, 32> digits{};
  const auto format = fixed ? std::chars_format::fixed : std::chars_format::scientific;
  out.append(
      digits.data(),
      std::to_chars(digits.data(), digits.data() + digits.size(), value + 0.0, format, fixed ? decimals : 1).ptr);
}

Cells collect(std::string_view heading, size_t rows, bool is_text, const auto& append) {
  Cells cells{printable(heading), {}, 0, is_text};
  cells.width = display_width(cells.heading);
  cells.texts.reserve(rows);
  std::string text;
  for (size_t row = 0; row < rows; ++row) {
    text.clear();
    append(text, row);
    cells.texts.push_back(text);
    cells.width = std::max(cells.width, display_width(text));
  }
  return cells;
}

Cells summary_cells(const Table& table, const Column& means, const std::string& measure) {
  const Column& deviations = table.at(measure + std::string(kDeviation));
  const Column& counts = table.at(measure + std::string(kCount));
  const Column& runs = table.at("runs");
  const bool spread = std::ranges::any_of(deviations.reals(), [](double value) { return value > 0; });
  const int decimals = std::max(decimals_for(means), spread ? 1 : 0);
  const Cells tails = collect("", means.size(), false, [&](std::string& out, size_t row) {
    if (!std::isnan(deviations.number(row))) append_rounded(out += " ±", deviations.number(row), decimals);
    if (counts.number(row) > 0 && counts.number(row) < runs.number(row)) out += " (" + counts.text(row) + ")";
  });
  return collect(measure, means.size(), false, [&](std::string& out, size_t row) {
    append_rounded(out, means.number(row), decimals);
    out.append(tails.texts[row]).append(tails.width - display_width(tails.texts[row]), ' ');
  });
}

/// The folders with which all texts start, without the last slash.
std::string_view common_folder(const Texts& texts) {
  std::string_view common = texts[0];
  for (size_t row = 1; row < texts.size(); ++row) {
    common = {common.begin(), std::ranges::mismatch(common, texts[row]).in1};
  }
  const size_t slash = common.rfind('/');
  return common.substr(0, slash != std::string_view::npos && slash > kEllipsis.size() ? slash : 0);
}

/// Appends the start and the end of `text` with dots between them, `width` wide at most.
void append_ends(std::string& out, std::string_view text, size_t width) {
  // No character is wider than it is long.
  const size_t kept = std::min(width - kEllipsis.size(), text.size());
  size_t head = kept / 3;
  size_t tail = text.size() - (kept - head);
  while (head > 0 && is_continuation(text[head])) --head;
  while (tail < text.size() && is_continuation(text[tail])) ++tail;
  out.append(text.substr(0, head)).append(kEllipsis).append(text.substr(tail));
}

}  // namespace

size_t display_width(std::string_view text) {
  if (is_plain(text)) return text.size();
  // fmt knows which characters are wide, and shows it by how much it pads.
  return 2 * text.size() - fmt::format("{:{}}", text, text.size()).size();
}

Cells make_cells(const Table& table, const Column& column, bool summary) {
  if (summary && column.name.ends_with(kMean)) {
    const std::string measure = column.name.substr(0, column.name.size() - kMean.size());
    if (find_column(table, measure) == &column) return summary_cells(table, column, measure);
  }
  const bool rounds = std::holds_alternative<Reals>(column.values) && column.role != Column::Role::kParameter;
  const int decimals = rounds ? decimals_for(column) : 0;
  return collect(column.name, column.size(), column.is_text(), [&](std::string& out, size_t row) {
    if (rounds) return append_rounded(out, column.number(row), decimals);
    column.append_text(out, row);
    if (!is_plain(out)) out = printable(out);
    if (out.empty() && !column.is_text()) out = kNoValue;
  });
}

size_t lossless_width(const Cells& cells) {
  const std::string_view folder = cells.is_text ? common_folder(cells.texts) : "";
  if (folder.empty()) return cells.width;
  return std::max(display_width(cells.heading),
                  cells.width + kEllipsis.size() - std::max(display_width(folder), kEllipsis.size()));
}

void shorten(Cells& cells, size_t width) {
  if (cells.width <= width) return;
  const std::string_view folder = common_folder(cells.texts);
  const size_t dropped = std::min(folder.find('/', cells.width - width + kEllipsis.size()), folder.size());
  cells = collect(cells.heading, cells.texts.size(), true, [&](std::string& out, size_t row) {
    const std::string_view rest = cells.texts[row].substr(dropped);
    out.append(dropped > 0 ? kEllipsis : "").append(rest);
    if (display_width(out) <= width) return;
    out.clear();
    append_ends(out, rest.substr(dropped > 0 ? 1 : 0), width);
  });
}

}  // namespace commeval::results
