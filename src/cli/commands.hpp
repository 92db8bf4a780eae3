#pragma once

#include "cli/command.hpp"

/// Each command is made by a file of its own, and listed in commands.cpp.
namespace commeval::cli {

[[nodiscard]] Command score_command();
[[nodiscard]] Command show_command();
[[nodiscard]] Command merge_command();
[[nodiscard]] Command export_command();
[[nodiscard]] Command compare_command();
[[nodiscard]] Command holdout_command();
[[nodiscard]] Command generate_command();
[[nodiscard]] Command measures_command();
[[nodiscard]] Command man_command();
[[nodiscard]] Command completion_command();

}  // namespace commeval::cli
