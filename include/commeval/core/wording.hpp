#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "commeval/core/types.hpp"

namespace commeval {

/// Such as "1 rank" or "12,000 ranks". The plural adds an s unless it is given.
[[nodiscard]] std::string counted(u64 count, std::string_view noun, std::string_view plural = {});

/// Such as "350 MiB" or "1.5 GiB".
[[nodiscard]] std::string size_text(u64 bytes);

/// Such as " (did you mean 'nmi'?)" if one of `names` is within a slip or two of `typed`; else empty.
[[nodiscard]] std::string suggestion(std::string_view typed, const std::vector<std::string>& names);

}  // namespace commeval
