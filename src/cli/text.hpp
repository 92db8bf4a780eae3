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

/// The names of commands or options.
template <typename Named>
[[nodiscard]] std::vector<std::string> names_of(const std::vector<Named>& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const Named& item : items) names.push_back(item.name);
  return names;
}

}  // namespace commeval::cli
