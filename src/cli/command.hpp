#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "commeval/core/types.hpp"

namespace commeval::cli {

enum class Exit : u8 { kSuccess = 0, kSomeFailed = 1, kCannotRun = 2, kInterrupted = 75 };

/// One row of a command's table, from which its parser, help, manual, completion and study-file keys all follow.
struct Option {
  enum Traits : u16 {
    kPlain = 0,
    kOperand = 1U << 0,        ///< Given by its place, with no `--name`.
    kRequired = 1U << 1,       ///< Leaving it out is an error.
    kRepeated = 1U << 2,       ///< May be given several times.
    kCommaList = 1U << 3,      ///< May be given several times, and each value is split at commas.
    kValueOptional = 1U << 4,  ///< May stand without its value.
    kPath = 1U << 5,           ///< Names a file or folder.
    kPerDataset = 1U << 6,     ///< May also stand in a dataset of a study file.
  };

  std::string name;   ///< Without dashes.
  std::string value;  ///< What the help calls the value, such as FILE; empty for a flag.
  std::string help;   ///< Without a final full stop.
  unsigned traits = kPlain;
  char letter = 0;                     ///< Its short form, if any.
  std::string fallback{};              ///< The value if it is not given.
  std::vector<std::string> choices{};  ///< The only values allowed, if any.

  [[nodiscard]] bool is(unsigned any_of) const { return (traits & any_of) != 0; }
  [[nodiscard]] bool is_flag() const { return value.empty(); }
};

struct Command;

/// The values of a command's options. Getters take an option's name, and throw an Error that names it for a bad value.
class Arguments {
 public:
  Arguments(const Command& command, std::string command_line);

  /// Replaces an option's values, after splitting lists and checking choices. A flag that is on has no values.
  void set(const Option& option, const std::vector<std::string>& values);

  [[nodiscard]] const Command& command() const { return *command_; }
  [[nodiscard]] const Option& option(std::string_view name) const;

  /// The whole command, quoted for a shell.
  [[nodiscard]] const std::string& command_line() const { return command_line_; }

  /// Whether the option was given; a fallback does not count.
  [[nodiscard]] bool has(std::string_view name) const;

  /// The value, else the fallback, which may be empty.
  [[nodiscard]] std::string text(std::string_view name) const;
  [[nodiscard]] std::vector<std::string> list(std::string_view name) const;
  [[nodiscard]] u64 whole(std::string_view name, u64 lowest = 0, u64 highest = ~u64{0}) const;
  [[nodiscard]] double number(std::string_view name, double lowest, double highest) const;

  /// A size such as 512M or 1.5GiB, in powers of 1024.
  [[nodiscard]] u64 bytes(std::string_view name) const;

  /// The place of the value among the option's choices.
  [[nodiscard]] size_t choice(std::string_view name) const;

 private:
  const Command* command_;
  std::string command_line_;
  std::map<std::string, std::vector<std::string>, std::less<>> values_;
};

struct Command {
  std::string name;
  std::string summary;      ///< One line, without a final full stop.
  std::string description;  ///< One paragraph.
  std::vector<Option> options;
  std::vector<std::string> examples;  ///< Whole command lines.

  /// An Error that it throws is printed once, and gives Exit::kCannotRun.
  Exit (*run)(const Arguments&) = nullptr;

  /// Runs on every rank of comm::world(), and throws Error on all or none. Otherwise it runs on rank 0 alone.
  bool collective = false;

  /// Signals ask it to stop, with Exit::kInterrupted, instead of ending it on the spot.
  bool resumable = false;
};

/// Every command, in the order of the help.
[[nodiscard]] const std::vector<Command>& commands();

}  // namespace commeval::cli
