#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/text.hpp"

namespace commeval::cli {
namespace {

/// The cases of one command: what may follow each option that takes a value, then what may stand anywhere.
void print_bash_cases(const Command& command) {
  std::vector<std::string> names{"--help"};
  std::vector<std::string> operands;
  for (const Option& option : command.options) {
    if (option.is(Option::kOperand)) {
      operands = option.choices;
      continue;
    }
    names.push_back("--" + option.name);
    if (option.is_flag() || option.is(Option::kPath)) continue;
    fmt::print("    '{} --{}') offers={} ;;\n", command.name, option.name, shell_quoted(join(option.choices, " ")));
  }
  fmt::print("    '{} '*) if [[ $word == -* ]]; then offers={}; else offers={}; fi ;;\n", command.name,
             shell_quoted(join(names, " ")), shell_quoted(join(operands, " ")));
}

/// With nothing to offer, `-o default` completes file names.
void print_bash() {
  fmt::print("_commeval() {{\n  local word=${{COMP_WORDS[COMP_CWORD]}} offers=''\n");
  fmt::print("  case \"${{COMP_WORDS[1]}} ${{COMP_WORDS[COMP_CWORD - 1]}}\" in\n");
  std::vector<std::string> names{"--help", "--version"};
  for (const Command& command : commands()) {
    names.push_back(command.name);
    print_bash_cases(command);
  }
  fmt::print("  esac\n  if ((COMP_CWORD == 1)); then offers={}; fi\n", shell_quoted(join(names, " ")));
  fmt::print("  # shellcheck disable=SC2207\n  COMPREPLY=($(compgen -W \"$offers\" -- \"$word\"))\n}}\n");
  fmt::print("complete -o default -F _commeval commeval\n");
}

Exit print_completion(const Arguments& arguments) {
  if (arguments.text("shell") == "zsh") fmt::print("autoload -U +X bashcompinit && bashcompinit\n");
  print_bash();
  return Exit::kSuccess;
}

}  // namespace

Command completion_command() {
  return {.name = "completion",
          .summary = "Print the script for shell completion",
          .description = "Prints a script that makes the shell complete commands, options and their values.",
          .options = {{.name = "shell",
                       .value = "SHELL",
                       .help = "The shell",
                       .traits = Option::kOperand,
                       .fallback = "bash",
                       .choices = {"bash", "zsh"}}},
          .examples = {"source <(commeval completion bash)"},
          .run = print_completion};
}

}  // namespace commeval::cli
