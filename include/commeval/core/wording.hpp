#pragma once

#include <string>
#include <string_view>

#include "commeval/core/types.hpp"

namespace commeval {

/// Such as "1 rank" or "12,000 ranks". The plural adds an s unless it is given.
[[nodiscard]] std::string counted(u64 count, std::string_view noun, std::string_view plural = {});

/// Such as "350 MiB" or "1.5 GiB".
[[nodiscard]] std::string size_text(u64 bytes);

}  // namespace commeval
