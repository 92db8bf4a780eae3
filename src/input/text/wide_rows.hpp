#pragma once

#include "input/text/quick_rows.hpp"

/// The quick readers in AVX-512, for numbers of up to nine digits. They take only rows that the portable ones would
/// take, with the same values, and may stop before any row. They read nothing outside their text.
namespace commeval::input::quick {

struct WideReaders {
  /// Takes leading rows off whole `lines`, writes them to `room` and returns how many.
  using Rows = size_t(std::string_view& lines, Separator separator, Ids ids, RowSink::Room room);

  Rows* pairs;
  Rows* weighted_pairs;
  Rows* singles;  ///< Writes only the second column, and allows any integer.
  bool (*list)(std::string_view row, Separator separator, Buffer<u32>& values);
};

/// Null if the processor lacks the instructions.
[[nodiscard]] const WideReaders* wide_readers();

}  // namespace commeval::input::quick
