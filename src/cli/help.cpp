#include "cli/help.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/text.hpp"

namespace commeval::cli {

std::string version() { return "commeval " COMMEVAL_VERSION; }

std::string signature(const Option& option) {
  if (option.is(Option::kOperand)) return option.value + (option.is(Option::kRepeated) ? "..." : "");
  std::string names = "--" + option.name;
  if (option.letter != 0) names = fmt::format("-{}, {}", option.letter, names);
  if (option.is_flag()) return names;
  return option.is(Option::kValueOptional) ? fmt::format("{} [{}]", names, option.value) : names + " " + option.value;
}

std::string synopsis(const Command& command) {
  std::string line = "commeval " + command.name;
  const auto is_optional = [](const Option& option) { return !option.is(Option::kOperand | Option::kRequired); };
  if (std::ranges::any_of(command.options, is_optional)) line += " [OPTION...]";
  for (const Option& option : command.options) {
    if (option.is(Option::kOperand)) {
      line += option.is(Option::kRequired) ? " " + signature(option) : " [" + signature(option) + "]";
    } else if (option.is(Option::kRequired)) {
      line += option.letter != 0 ? fmt::format(" -{} {}", option.letter, option.value) : " " + signature(option);
    }
  }
  return line;
}

std::string explanation(const Option& option) {
  std::string text = option.help;
  if (!option.choices.empty()) text += ". One of: " + join(option.choices, ", ");
  if (!option.fallback.empty()) text += ". Default: " + option.fallback;
  return text;
}

std::string program_help() {
  constexpr size_t kIndent = 14;
  std::string text = fmt::format("{}: {}\n\nUsage: commeval COMMAND [ARGUMENT...]\n\nCommands:\n", version(), kPurpose);
  for (const Command& command : commands()) text += hanging("  " + command.name, command.summary, kIndent);
  text += "\nExit status:\n";
  for (const auto& [status, meaning] : kExitMeanings) {
    text += hanging(fmt::format("  {}", static_cast<int>(status)), std::string(meaning), kIndent);
  }
  return text + "\n`commeval COMMAND --help` gives a command's options and examples.\n";
}

std::string command_help(const Command& command) {
  constexpr size_t kIndent = 28;
  std::string text = fmt::format("Usage: {}\n\n{}\n", synopsis(command), hanging("", command.description, 0));
  for (const Option& option : command.options) text += hanging("  " + signature(option), explanation(option), kIndent);
  text += hanging("  -h, --help", "Print this help", kIndent);
  if (!command.examples.empty()) text += "\nExamples:\n  " + join(command.examples, "\n  ") + "\n";
  return text;
}

}  // namespace commeval::cli
