#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/help.hpp"
#include "commeval/measures/catalog.hpp"

namespace commeval::cli {
namespace {

/// One line of roff that prints as `text`.
std::string literal(std::string_view text) {
  std::string line = "\\&";
  for (const char letter : text) {
    switch (letter) {
      case '\\':
        line += "\\e";
        break;
      case '-':
        line += "\\-";
        break;
      case '\'':
        line += "\\(aq";
        break;
      case '`':
        line += "\\(ga";
        break;
      default:
        line += letter;
    }
  }
  return line;
}

void print_entry(std::string_view term, std::string_view text) {
  fmt::print(".TP\n\\fB{}\\fR\n{}\n", literal(term), literal(text));
}

void print_command(const Command& command) {
  fmt::print(".SS {}\n{}\n", literal(synopsis(command)), literal(command.description));
  for (const Option& option : command.options) print_entry(signature(option), explanation(option));
  for (const std::string& example : command.examples) fmt::print(".PP\n.EX\n{}\n.EE\n", literal(example));
}

Exit print_manual(const Arguments& /*arguments*/) {
  fmt::print(".TH COMMEVAL 1 \"\" \"{}\" \"User Commands\"\n.nh\n.ad l\n", version());
  fmt::print(".SH NAME\ncommeval \\- {}\n", kPurpose);
  fmt::print(".SH SYNOPSIS\n[\\fBmpirun\\fR | \\fBsrun\\fR] \\fBcommeval\\fR \\fICOMMAND\\fR [\\fIARGUMENT\\fR...]\n");
  fmt::print(".SH COMMANDS\n");
  for (const Command& command : commands()) print_command(command);
  fmt::print(".SH MEASURES\n");
  for (const measures::Measure& measure : measures::catalog()) print_entry(measure.name, measure.description);
  fmt::print(".SH EXIT STATUS\n");
  for (const auto& [status, meaning] : kExitMeanings) print_entry(std::to_string(static_cast<int>(status)), meaning);
  fmt::print(".SH SEE ALSO\n\\fBh5dump\\fR(1), \\fBmpirun\\fR(1), \\fBsbatch\\fR(1)\n");
  return Exit::kSuccess;
}

}  // namespace

Command man_command() {
  return {.name = "man",
          .summary = "Print the manual page",
          .description = "Prints the manual page, in roff.",
          .options = {},
          .examples = {"commeval man | man -l -"},
          .run = print_manual};
}

}  // namespace commeval::cli
