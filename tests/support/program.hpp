#pragma once

#include <sys/types.h>

#include <chrono>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

/// Helpers for tests that run the executable as a user would.
namespace commeval::test {

using Words = std::vector<std::string>;

struct Outcome {
  int status = 0;  ///< 128 plus the signal, if one ended the process.
  std::string out;
  std::string err;
};

/// A running program, in a process group of its own. It is killed if it outlives this object.
class Process {
 public:
  /// `command` may start with NAME=VALUE words, as for env(1).
  Process(const Words& command, const std::filesystem::path& folder);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  void signal(int number) const;

  /// The processes that it has started: for a launcher, the ranks.
  [[nodiscard]] std::vector<pid_t> children() const;

  /// What it has written to standard error so far.
  [[nodiscard]] std::string err() const;

  /// Throws if the program takes longer than `limit`.
  Outcome wait(std::chrono::seconds limit = std::chrono::seconds(120));

 private:
  int out_;
  int err_;
  pid_t id_ = 0;
};

/// The command that runs commeval with `arguments`: alone for one rank, else under mpiexec.
[[nodiscard]] Words commeval_command(const Words& arguments, size_t ranks = 1);

/// The rows of CSV text, each from column name to cell.
using Rows = std::vector<std::map<std::string, std::string>>;
[[nodiscard]] Rows parse_csv(const std::string& text);

/// A temporary folder, in which programs run. Names are relative to it.
class Folder {
 public:
  Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

  /// Makes any folders that `name` needs.
  void write(const std::string& name, const std::string& content) const;
  [[nodiscard]] std::string read(const std::string& name) const;

  [[nodiscard]] Outcome run(const Words& command) const { return Process(command, path_).wait(); }
  [[nodiscard]] Outcome commeval(const Words& arguments, size_t ranks = 1) const {
    return run(commeval_command(arguments, ranks));
  }

  /// The rows that `show --format csv` prints. Throws if it prints none.
  [[nodiscard]] Rows scores(const std::string& results) const;

 private:
  std::filesystem::path path_;
};

/// A path in the source tree.
[[nodiscard]] std::filesystem::path source_path(const std::string& name);

[[nodiscard]] Words operator+(Words first, const Words& second);

}  // namespace commeval::test
