#include <algorithm>
#include <numeric>

#include "commeval/core/escape.hpp"
#include "commeval/core/parallel.hpp"
#include "commeval/results/print.hpp"
#include "results/cells.hpp"
#include "results/order.hpp"

namespace commeval::results {
namespace {

constexpr size_t kGap = 2;
constexpr size_t kPieceBytes = size_t{1} << 16;

/// Rather than cut text down any further, a table continues below.
constexpr size_t kNarrowestText = 32;

size_t line_width(std::span<const Cells> columns) {
  size_t width = 0;
  for (const Cells& column : columns) width += (width > 0 ? kGap : 0) + column.width;
  return width;
}

/// Keeps the first `essential` columns, and of the others as many as fit without cutting into any text.
void drop_optional(std::vector<Cells>& columns, size_t essential, size_t width) {
  size_t used = 0;
  for (size_t i = 0; i < columns.size(); ++i) {
    used += std::min(lossless_width(columns[i]), width / 2);
    if (i >= essential && used > width) return columns.resize(i);
    used += kGap;
  }
}

/// Narrows the widest columns a step at a time, down to their `floors`, until the line fits. Returns whether it does.
bool narrow(std::vector<size_t>& widths, const std::vector<size_t>& floors, size_t width) {
  for (size_t total = std::reduce(widths.begin(), widths.end(), kGap * (widths.size() - 1)); total > width; --total) {
    size_t* widest = nullptr;
    for (size_t i = 0; i < widths.size(); ++i) {
      if (widths[i] > floors[i] && (widest == nullptr || widths[i] > *widest)) widest = &widths[i];
    }
    if (widest == nullptr) return false;
    --*widest;
  }
  return true;
}

/// Shortens text so that the columns fit on a line. If that would cut too deep, leaves them for wrapping.
void squeeze(std::span<Cells> columns, size_t width) {
  std::vector<size_t> widths, lossless, narrowest;
  for (const Cells& column : columns) {
    const bool may_cut = column.is_text && column.heading != kWhy;
    widths.push_back(column.width);
    lossless.push_back(lossless_width(column));
    narrowest.push_back(may_cut ? std::min(lossless.back(), kNarrowestText) : column.width);
  }
  const std::vector<size_t> whole = widths;
  if (!narrow(widths, lossless, width) && !narrow(widths, narrowest, width)) {
    const size_t half = std::max(width / 2, kNarrowestText / 2);
    for (size_t i = 0; i < widths.size(); ++i) widths[i] = columns[i].is_text ? std::min(whole[i], half) : whole[i];
  }
  for (size_t i = 0; i < columns.size(); ++i) shorten(columns[i], widths[i]);
}

/// The parameters that vary, if with the other names they tell the rows apart as well as their paths do.
std::vector<std::string> stand_ins(const Table& table) {
  std::vector<std::string> names;
  std::vector<const Column*> columns;
  for (const Column& column : table.columns) {
    if (column.role == Column::Role::kParameter && classify(table.rows(), {&column}).count > 1)
      names.push_back(column.name);
    if (column.role == Column::Role::kParameter || column.name == "dataset") columns.push_back(&column);
  }
  const size_t without_paths = classify(table.rows(), columns).count;
  columns.push_back(&table.at("candidate"));
  return classify(table.rows(), columns).count == without_paths ? names : std::vector<std::string>{};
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

std::vector<Cells> cells_for(const Table& table, const std::vector<std::string>& names) {
  const bool summaries = names.size() < table.columns.size();
  std::vector<Cells> columns(names.size());
  const size_t parts = threads_for(table.rows());
  parallel_for(parts, [&](size_t part) {
    for (size_t i = part; i < names.size(); i += parts) columns[i] = make_cells(table, table.at(names[i]), summaries);
  });
  return columns;
}

void print_columns(const Table& table, std::vector<std::string> essential, const std::vector<std::string>& optional,
                   size_t width, const TextSink& sink) {
  std::vector<std::string> names = essential;
  for (const std::string& name : optional) {
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
  std::vector<Cells> columns = cells_for(table, names);
  drop_optional(columns, essential.size(), width);

  // A path with its middle cut out says less than the parameters that were taken from it.
  const auto path = std::ranges::find(essential, "candidate");
  size_t needed = 0;
  for (const Cells& column : columns) needed += lossless_width(column) + kGap;
  if (path != essential.end() && !optional.empty() && needed > width + kGap) {
    const std::vector<std::string> parameters = stand_ins(table);
    const size_t path_width = lossless_width(columns[static_cast<size_t>(path - essential.begin())]);
    if (!parameters.empty() && line_width(cells_for(table, parameters)) < path_width) {
      std::erase_if(essential, [&](const std::string& name) { return std::ranges::count(parameters, name) > 0; });
      essential.insert(essential.erase(std::ranges::find(essential, "candidate")), parameters.begin(),
                       parameters.end());
      return print_columns(table, essential, optional, width, sink);
    }
  }
  squeeze(columns, width);
  names.resize(columns.size());
  print_blocks(columns, count_names(table, names), width, sink);
}

}  // namespace

void print_aligned(const View& view, size_t width, const TextSink& sink) {
  if (width == 0) width = std::numeric_limits<u32>::max();
  if (view.table.rows() == 0 || view.essential.empty()) {
    sink("No rows.\n");
  } else {
    print_columns(view.table, view.essential, view.optional, width, sink);
  }
  if (!view.notes.empty()) sink("\n");
  for (const std::string& note : view.notes) sink(wrapped(printable(note), width));
}

}  // namespace commeval::results
