#include <cmath>

#include "commeval/core/escape.hpp"
#include "commeval/core/parallel.hpp"
#include "commeval/results/print.hpp"
#include "results/names.hpp"

namespace commeval::results {
namespace {

constexpr size_t kCellsPerTask = size_t{1} << 15;

/// Appends a line of `count` cells. A lone empty cell is quoted, as readers skip empty lines.
void append_csv_line(std::string& out, size_t count, const auto& append_cell) {
  const size_t start = out.size();
  for (size_t i = 0; i < count; ++i) {
    if (i > 0) out += ',';
    append_cell(i);
  }
  out += out.size() == start ? "\"\"\n" : "\n";
}

void append_csv_row(std::string& out, const Table& table, size_t row) {
  append_csv_line(out, table.columns.size(), [&](size_t i) {
    if (const Column& column = table.columns[i]; column.is_text()) {
      append_csv_cell(out, column.texts()[row]);
    } else {
      column.append_text(out, row);
    }
  });
}

/// What comes before each column's value in an object.
std::vector<std::string> json_keys(const Table& table) {
  std::vector<std::string> keys;
  for (const Column& column : table.columns) {
    std::string key = keys.empty() ? "" : ", ";
    append_json_string(key, column.name);
    keys.push_back(key + ": ");
  }
  return keys;
}

void append_json_row(std::string& out, const Table& table, size_t row, const std::vector<std::string>& keys) {
  out += "  {";
  for (size_t i = 0; i < keys.size(); ++i) {
    out += keys[i];
    if (const Column& column = table.columns[i]; column.is_text()) {
      append_json_string(out, column.texts()[row]);
    } else if (std::isfinite(column.number(row))) {
      column.append_text(out, row);
    } else {
      out += "null";
    }
  }
  out += '}';
}

}  // namespace

void RecordPrinter::print(const Table& table) {
  if (format_ == Format::kCsv && !std::exchange(has_header_, true)) {
    std::string header;
    append_csv_line(header, table.columns.size(), [&](size_t i) { append_csv_cell(header, table.columns[i].name); });
    sink_(header);
  }
  const std::vector<std::string> keys = json_keys(table);
  const size_t step = 1 + kCellsPerTask / (1 + table.columns.size());
  std::vector<std::string> pieces(8 * thread_count());
  for (size_t first = 0; first < table.rows(); first += step * pieces.size()) {
    const size_t tasks = std::min(pieces.size(), (table.rows() - first + step - 1) / step);
    parallel_for(tasks, [&](size_t task) {
      // Threads that appended to neighbouring strings would share a cache line.
      std::string out = std::move(pieces[task]);
      out.clear();
      const size_t end = std::min(first + (task + 1) * step, table.rows());
      for (size_t row = first + task * step; row < end; ++row) {
        if (format_ == Format::kCsv) {
          append_csv_row(out, table, row);
        } else {
          out += rows_ + row == 0 ? "[\n" : ",\n";
          append_json_row(out, table, row, keys);
        }
      }
      pieces[task] = std::move(out);
    });
    for (size_t task = 0; task < tasks; ++task) sink_(pieces[task]);
  }
  rows_ += table.rows();
}

void RecordPrinter::finish() {
  if (format_ == Format::kJson) sink_(rows_ == 0 ? "[]\n" : "\n]\n");
}

}  // namespace commeval::results
