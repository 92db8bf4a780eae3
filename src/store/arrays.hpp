#pragma once

#include <span>

#include "commeval/core/buffer.hpp"
#include "commeval/core/parallel.hpp"
#include "store/hdf5.hpp"

namespace commeval::store::h5 {

// An array is a sequence of rows along its first axis. Large ones are stored in deflated chunks of whole rows.
// HDF5's own filter is serial zlib, so the chunks are deflated and inflated here, by ISA-L on all threads.

using Shape = std::vector<hsize_t>;

[[nodiscard]] Shape shape_of(hid_t dataset);

/// The dataspace of an array, with only `rows` selected.
[[nodiscard]] Id select_rows(const Shape& shape, Range rows);

/// Fills a new array from the first row to the last, holding only a few chunks at a time.
class ArrayWriter {
 public:
  ArrayWriter(hid_t group, const std::string& name, hid_t type, const Shape& shape);

  [[nodiscard]] hid_t id() const { return dataset_; }
  [[nodiscard]] size_t row_bytes() const { return row_bytes_; }

  /// Zeroed room for the next rows, at least one and at most `rows`, to be filled before the next call.
  [[nodiscard]] std::span<char> next(size_t rows);

  void append(std::span<const std::byte> rows);

  /// Call it after the last row.
  void close();

 private:
  void flush();
  void write_chunks();

  size_t row_bytes_;
  size_t rows_;
  size_t chunk_rows_;  ///< 0 for a small array, which is stored as it is.
  Id dataset_;
  size_t capacity_;
  Buffer<char> pending_;
  std::vector<Buffer<char>> deflated_;
  size_t flushed_rows_ = 0;
};

/// Reads rows of an array in any order, and fastest in ascending order.
class ArrayReader {
 public:
  /// `type` is that of the values in memory.
  ArrayReader(Id dataset, hid_t type);

  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] size_t row_bytes() const { return row_bytes_; }

  /// The first of `rows`, at least one. Valid until the next call.
  [[nodiscard]] std::span<const char> view(Range rows);

  void read(Range rows, void* out);

 private:
  void inflate_window();
  void read_window();

  Id dataset_;
  Id type_;
  Shape shape_;
  size_t row_bytes_;
  size_t chunk_rows_;  ///< 0 unless the chunks are as ArrayWriter makes them.
  Range window_;
  Buffer<char> bytes_;
};

}  // namespace commeval::store::h5
