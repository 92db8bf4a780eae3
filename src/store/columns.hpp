#pragma once

#include "commeval/store/table.hpp"
#include "store/arrays.hpp"

namespace commeval::store::h5 {

/// Writes a column as a one-dimensional array, a block of rows at a time.
class ColumnWriter {
 public:
  /// Takes name, description and type from `like`. No text may be longer than `width` bytes.
  ColumnWriter(hid_t group, const Column& like, size_t rows, size_t width);

  void append(const Values& values);
  void close() { array_.close(); }

 private:
  ArrayWriter array_;
};

class ColumnReader {
 public:
  ColumnReader(hid_t group, const std::string& name);

  [[nodiscard]] size_t rows() const { return array_.shape()[0]; }
  [[nodiscard]] Column read(Range rows);

 private:
  ColumnReader(const std::string& name, Id dataset);

  Column empty_;
  ArrayReader array_;
};

void write_column(hid_t group, const Column& column);

/// Makes a group with an array for each column, and returns it.
Id write_table(hid_t parent, const std::string& name, const Table& table);

/// Reads every array of a group, and checks that they are equally long.
[[nodiscard]] Table read_table(hid_t parent, const std::string& name);

}  // namespace commeval::store::h5
