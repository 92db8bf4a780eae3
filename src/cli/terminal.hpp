#pragma once

#include <string_view>

#include "commeval/core/types.hpp"

namespace commeval::cli {

/// The columns of standard output: COLUMNS if it is set, else the terminal's, else 0 for no limit.
[[nodiscard]] size_t terminal_width();

/// Writes to standard output. Throws Error if that fails.
void write_out(std::string_view text);

}  // namespace commeval::cli
