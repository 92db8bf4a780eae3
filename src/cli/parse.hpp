#pragma once

#include <optional>

#include "cli/command.hpp"

namespace commeval::cli {

/// Parses a command line whose second word named `command`. Returns nothing if it asks for help.
[[nodiscard]] std::optional<Arguments> parse(const Command& command, const std::vector<std::string>& words);

}  // namespace commeval::cli
