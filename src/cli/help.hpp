#pragma once

#include <array>

#include "cli/command.hpp"

namespace commeval::cli {

inline constexpr std::string_view kPurpose = "evaluate community-detection results in batches";

struct ExitMeaning {
  Exit status;
  std::string_view meaning;
};
inline constexpr std::array<ExitMeaning, 4> kExitMeanings{{
    {Exit::kSuccess, "Everything was done"},
    {Exit::kSomeFailed, "Some candidates failed; the others are in the output"},
    {Exit::kCannotRun, "Nothing could run: usage, graph, truth or output"},
    {Exit::kInterrupted, "Stopped by a signal; the same command continues"},
}};

/// Such as "commeval 1.2.3".
[[nodiscard]] std::string version();

/// Such as "commeval merge [OPTION...] -o FILE PART...".
[[nodiscard]] std::string synopsis(const Command& command);

/// Such as "-o, --output FILE".
[[nodiscard]] std::string signature(const Option& option);

/// The option's help with its choices and fallback.
[[nodiscard]] std::string explanation(const Option& option);

[[nodiscard]] std::string program_help();
[[nodiscard]] std::string command_help(const Command& command);

}  // namespace commeval::cli
