#include "cli/parse.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <filesystem>

#include "cli/text.hpp"
#include "commeval/core/error.hpp"
#include "commeval/core/wording.hpp"

namespace commeval::cli {
namespace {

const CLI::Option* declare(CLI::App& parser, const Option& option) {
  std::string names = option.is(Option::kOperand) ? option.value : "--" + option.name;
  if (option.letter != 0) names += std::string(",-") + option.letter;
  if (option.is_flag()) return parser.add_flag(names)->disable_flag_override();
  CLI::Option* declared = parser.add_option(names)->required(option.is(Option::kRequired));
  if (option.is(Option::kValueOptional)) declared->expected(0, 1);
  if (option.is(Option::kRepeated | Option::kCommaList)) {
    declared->take_all();
    if (option.is(Option::kOperand)) declared->expected(1, -1)->allow_extra_args();
  }
  return declared;
}

std::string quoted_line(std::vector<std::string> words) {
  for (std::string& word : words) word = shell_quoted(word);
  return join(words, " ");
}

/// An unknown option comes first: it may be the required one, mistyped.
std::string cause_of(const CLI::ParseError& error, const CLI::App& parser, const Command& command) {
  for (const std::string& word : parser.remaining()) {
    if (std::error_code unknown; word.starts_with('-') && std::filesystem::exists(word, unknown)) {
      return "there is no option " + word + "; write a file of that name as ./" + word;
    }
    if (!word.starts_with("--") || word == "--") continue;
    std::vector<std::string> names = names_of(command.options);
    for (std::string& name : names) name.insert(0, "--");
    const std::string typed = word.substr(0, word.find('='));
    std::erase(names, typed);
    return "there is no option " + typed + suggestion(typed, names);
  }
  return error.what();
}

}  // namespace

std::optional<Arguments> parse(const Command& command, const std::vector<std::string>& words) {
  CLI::App parser;
  std::vector<const CLI::Option*> declared;
  declared.reserve(command.options.size());
  for (const Option& option : command.options) declared.push_back(declare(parser, option));
  try {
    parser.parse(std::vector<std::string>(words.rbegin(), words.rend() - 2));
  } catch (const CLI::CallForHelp&) {
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw Error(cause_of(error, parser, command) + "; see `commeval " + command.name + " --help`");
  }

  Arguments arguments(command, quoted_line(words));
  for (size_t i = 0; i < declared.size(); ++i) {
    if (declared[i]->empty()) continue;
    const Option& option = command.options[i];
    std::vector<std::string> values = option.is_flag() ? std::vector<std::string>() : declared[i]->results();
    if (option.is(Option::kValueOptional)) std::erase(values, "");
    arguments.set(option, values);
  }
  return arguments;
}

}  // namespace commeval::cli
