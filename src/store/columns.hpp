#pragma once

#include "commeval/store/table.hpp"
#include "store/arrays.hpp"

namespace commeval::store::h5 {

// Text has a fixed length, which deflates well and reads quickly. Only if one long text would blow up a whole column
// is each stored at its own length.

/// Writes a column as a one-dimensional array, a block of rows at a time.
class ColumnWriter {
 public:
  /// Takes name, description and type from `like`. No text may be longer than `width` bytes.
  ColumnWriter(hid_t group, const Column& like, size_t rows, size_t width);

  void append(const Values& values);
  void close() { array_ ? array_->close() : ragged_->close(); }

 private:
  void append_ragged(const Texts& texts);

  std::optional<ArrayWriter> array_;
  std::optional<Id> ragged_;
  size_t ragged_rows_ = 0;
};

class ColumnReader {
 public:
  ColumnReader(hid_t group, const std::string& name);

  [[nodiscard]] size_t rows() const { return rows_; }
  [[nodiscard]] Column read(Range rows);

 private:
  void read_texts(Range rows, Texts& texts);
  void read_ragged(Range rows, Texts& texts) const;

  Column empty_;
  size_t rows_ = 0;
  std::optional<ArrayReader> array_;
  std::optional<Id> ragged_;
};

void write_column(hid_t group, const Column& column);

/// Makes a group with an array for each column, and returns it.
Id write_table(hid_t parent, const std::string& name, const Table& table);

/// Reads every array of a group, and checks that they are equally long.
[[nodiscard]] Table read_table(hid_t parent, const std::string& name);

}  // namespace commeval::store::h5
