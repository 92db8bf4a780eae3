#pragma once

#include "input/text/fields.hpp"
#include "input/text/row_sink.hpp"

/// Readers of the rows that large files are made of: plain 32-bit integers with one separator between them. They stop
/// at any other row and leave it to the Splitter, so they never refuse anything, and never change what a file means.
namespace commeval::input::quick {

/// The ids that a file allows.
struct Ids {
  u32 first = 0;
  u32 last = std::numeric_limits<u32>::max();

  [[nodiscard]] bool has(u32 a, u32 b) const { return std::max(a - first, b - first) <= last - first; }
};

/// Each takes leading rows off whole, padded `lines` and returns how many.
size_t pairs(std::string_view& lines, Separator separator, Ids ids, RowSink& sink);
size_t weighted_pairs(std::string_view& lines, Separator separator, Ids ids, RowSink& sink);

/// Adds (row number, integer), counting from `first_row`.
size_t singles(std::string_view& lines, u64 first_row, RowSink& sink);

/// Replaces `values` by the integers of a padded row, which may end in a separator. False if it has anything else.
[[nodiscard]] bool list(std::string_view row, Separator separator, Buffer<u32>& values);

}  // namespace commeval::input::quick
