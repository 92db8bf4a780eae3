#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace commeval::cli {

[[nodiscard]] std::string join(const std::vector<std::string>& parts, std::string_view separator);

/// The word as a POSIX shell reads it back, in quotes only if it needs them.
[[nodiscard]] std::string shell_quoted(std::string_view word);

/// Whole lines: `term`, and beside it `text` wrapped to start at column `indent`.
[[nodiscard]] std::string hanging(std::string_view term, const std::string& text, size_t indent);

}  // namespace commeval::cli
