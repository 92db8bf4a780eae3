#include <algorithm>
#include <numeric>

#include "commeval/core/escape.hpp"
#include "commeval/core/parallel.hpp"
#include "commeval/results/print.hpp"
#include "results/cells.hpp"

namespace commeval::results {
namespace {

constexpr size_t kGap = 2;
constexpr size_t kPieceBytes = size_t{1} << 16;

/// Text is shortened no further than this.
constexpr size_t kNarrowestText = 20;

size_t line_width(std::span<const Cells> columns) {
  size_t width = 0;
  for (const Cells& column : columns) width += (width > 0 ? kGap : 0) + column.width;
  return width;
}

/// Shortens the widest names until the columns fit or none can be shortened.
void squeeze(std::span<Cells> columns, size_t width) {
  std::vector<size_t> widths;
  for (const Cells& column : columns) widths.push_back(column.is_text && column.heading != kWhy ? column.width : 0);
  for (size_t total = line_width(columns); total > width; --total) {
    const auto widest = std::ranges::max_element(widths);
    if (*widest <= kNarrowestText) break;
    --*widest;
  }
  for (size_t i = 0; i < columns.size(); ++i) {
    if (widths[i] > 0) shorten(columns[i], widths[i]);
  }
}

/// Keeps the first `essential` columns, and of the others as many as fit beside text of a comfortable width.
void drop_optional(std::vector<Cells>& columns, size_t essential, size_t width) {
  const size_t comfortable = std::max(kNarrowestText, width * 2 / 5);
  size_t used = 0;
  for (size_t i = 0; i < columns.size(); ++i) {
    used +=
        columns[i].is_text && columns[i].heading != kWhy ? std::min(columns[i].width, comfortable) : columns[i].width;
    if (i >= essential && used > width) {
      columns.resize(i);
      return;
    }
    used += kGap;
  }
}

void append_line(std::string& out, const std::vector<const Cells*>& columns, const auto& text_of) {
  const size_t start = out.size();
  for (const Cells* column : columns) {
    const std::string_view text = text_of(*column);
    const size_t padding = column->width - display_width(text);
    out.append(column->is_text ? 0 : padding, ' ').append(text).append(kGap + (column->is_text ? padding : 0), ' ');
  }
  while (out.size() > start && out.back() == ' ') out.pop_back();
  out += '\n';
}

void print_block(const std::vector<const Cells*>& columns, const TextSink& sink) {
  std::string out;
  append_line(out, columns, [](const Cells& column) { return std::string_view(column.heading); });
  for (size_t row = 0; row < columns.front()->texts.size(); ++row) {
    append_line(out, columns, [&](const Cells& column) { return column.texts[row]; });
    if (out.size() < kPieceBytes) continue;
    sink(out);
    out.clear();
  }
  sink(out);
}

/// Each block repeats the columns that name the rows, unless they take most of the room.
void print_blocks(std::span<const Cells> columns, size_t names, size_t width, const TextSink& sink) {
  while (names > 0 && line_width(columns.first(names)) > width * 2 / 3) --names;
  size_t next = names;
  do {
    if (next > names) sink("\n");
    std::vector<const Cells*> block;
    size_t used = 0;
    const auto add = [&](const Cells& column) {
      block.push_back(&column);
      used += column.width + kGap;
    };
    std::ranges::for_each(columns.first(names), add);
    while (next < columns.size() && (block.size() == names || used + columns[next].width <= width))
      add(columns[next++]);
    print_block(block, sink);
  } while (next < columns.size());
}

std::string wrapped(std::string text, size_t width) {
  for (size_t start = 0; text.size() - start > width;) {
    size_t space = text.rfind(' ', start + width);
    if (space == std::string::npos || space < start) space = text.find(' ', start);
    if (space == std::string::npos) break;
    text[space] = '\n';
    start = space + 1;
  }
  return text + '\n';
}

/// The leading columns that say which row is which.
size_t count_names(const Table& table, const std::vector<std::string>& names) {
  const auto is_name = [&](const std::string& name) {
    const Column& column = table.at(name);
    return column.role == Column::Role::kParameter || name == "level" || name == "number" || name == "dataset" ||
           name == "candidate" || name == "part" || name == "label" || name == "name" || name == "phase";
  };
  return static_cast<size_t>(std::ranges::find_if_not(names, is_name) - names.begin());
}

}  // namespace

void print_aligned(const View& view, size_t width, const TextSink& sink) {
  if (width == 0) width = std::numeric_limits<u32>::max();
  std::vector<std::string> names = view.essential;
  names.insert(names.end(), view.optional.begin(), view.optional.end());
  const bool summaries = names.size() < view.table.columns.size();

  if (view.table.rows() == 0 || names.empty()) {
    sink("No rows.\n");
  } else {
    std::vector<Cells> columns(names.size());
    const size_t parts = threads_for(view.table.rows());
    parallel_for(parts, [&](size_t part) {
      for (size_t i = part; i < names.size(); i += parts)
        columns[i] = make_cells(view.table, view.table.at(names[i]), summaries);
    });
    drop_optional(columns, view.essential.size(), width);
    squeeze(columns, width);
    names.resize(columns.size());
    print_blocks(columns, count_names(view.table, names), width, sink);
  }
  if (!view.notes.empty()) sink("\n");
  for (const std::string& note : view.notes) sink(wrapped(printable(note), width));
}

}  // namespace commeval::results
