#include <fmt/core.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "cli/help.hpp"
#include "cli/parse.hpp"
#include "cli/text.hpp"
#include "commeval/comm/runtime.hpp"
#include "commeval/core/error.hpp"
#include "commeval/core/wording.hpp"
#include "commeval/study/stop.hpp"

namespace commeval::cli {
namespace {

Exit print_once(const std::string& text) {
  if (comm::world().is_root()) fmt::print("{}", text);
  return Exit::kSuccess;
}

const Command& find_command(const std::string& name) {
  const auto found = std::ranges::find(commands(), name, &Command::name);
  if (found != commands().end()) return *found;
  throw Error(fmt::format("no command is called '{}'{}; `commeval --help` lists them", name,
                          suggestion(name, names_of(commands()))));
}

Exit dispatch(const std::vector<std::string>& words) {
  if (words.size() < 2) throw Error("a command is needed\n\n" + program_help());
  if (words[1] == "--version" || words[1] == "-V") return print_once(version() + "\n");
  if (words[1] == "--help" || words[1] == "-h" || words[1] == "help") {
    return print_once(words.size() > 2 ? command_help(find_command(words[2])) : program_help());
  }
  const Command& command = find_command(words[1]);
  const std::optional<Arguments> arguments = parse(command, words);
  if (!arguments) return print_once(command_help(command));
  return command.collective || comm::world().is_root() ? command.run(*arguments) : Exit::kSuccess;
}

void complain(const char* message) { std::fprintf(stderr, "commeval: %s\n", message); }

/// For a failure that other ranks know nothing of: they would wait for this one forever.
[[noreturn]] void give_up(const char* message) {
  complain(message);
  comm::abort_job(static_cast<int>(Exit::kCannotRun));
}

Exit run(const std::vector<std::string>& words) {
  try {
    // Lets tests send every transfer in many rounds.
    if (const char* cap = std::getenv("COMMEVAL_MESSAGE_CAP")) comm::set_message_cap(std::max(1UL, std::stoul(cap)));
    const Exit status = dispatch(words);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) throw Error("standard output could not be written");
    return status;
  } catch (const Error& error) {
    if (comm::world().is_root()) complain(error.what());
    return Exit::kCannotRun;
  } catch (const std::bad_alloc&) {
    give_up("out of memory");
  } catch (const std::exception& error) {
    give_up(error.what());
  }
}

/// Before MPI starts, which takes long enough for a signal to arrive.
void prepare_for_signals(const std::vector<std::string>& words) {
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on file size then fails the write, like a full disk.
  const auto is_resumed = [&](const Command& command) { return command.resumable && command.name == words[1]; };
  if (words.size() > 1 && std::ranges::any_of(commands(), is_resumed)) {
    study::stop_on_signals(static_cast<int>(Exit::kInterrupted));
  }
}

}  // namespace
}  // namespace commeval::cli

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv, argv + argc);
  commeval::cli::prepare_for_signals(words);
  const commeval::comm::Runtime runtime;
  return static_cast<int>(commeval::cli::run(words));
}
