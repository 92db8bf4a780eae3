#pragma once

#include "results/names.hpp"

namespace commeval::results {

/// A column as a person reads it.
struct Cells {
  std::string heading;
  Texts texts;
  size_t width = 0;  ///< On a terminal, of the heading or the widest text.
  bool is_text = false;
};

/// Rounds numbers and makes text printable. With `summary`, a group's mean is followed by its deviation, and by its
/// count if some runs left the measure undefined.
[[nodiscard]] Cells make_cells(const Table& table, const Column& column, bool summary);

/// The width to which text can be shortened without losing anything but the folders that all rows share.
[[nodiscard]] size_t lossless_width(const Cells& cells);

/// Cuts texts down to `width`. The folders that all share go first, then the middle.
void shorten(Cells& cells, size_t width);

[[nodiscard]] size_t display_width(std::string_view text);

}  // namespace commeval::results
