#pragma once

#include <functional>

#include "commeval/results/query.hpp"

namespace commeval::results {

/// Takes text a piece at a time.
using TextSink = std::function<void(std::string_view)>;

/// Prints rounded numbers in aligned columns, then the notes. Within `width`, unless that is 0, optional columns are
/// dropped, long text is shortened, and what still does not fit continues in another table below.
void print_aligned(const View& view, size_t width, const TextSink& sink);

/// Prints tables of the same columns as one CSV file or one JSON array of objects. Numbers read back exactly; an
/// undefined one is an empty cell or null.
class RecordPrinter {
 public:
  enum class Format : u8 { kCsv, kJson };

  RecordPrinter(Format format, TextSink sink) : format_(format), sink_(std::move(sink)) {}

  void print(const store::Table& table);
  void finish();

 private:
  Format format_;
  TextSink sink_;
  bool has_header_ = false;
  size_t rows_ = 0;
};

}  // namespace commeval::results
