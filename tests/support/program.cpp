#include "support/program.hpp"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <sstream>
#include <thread>

namespace commeval::test {
namespace {

std::string read_file(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  std::ostringstream content;
  content << file.rdbuf();
  return content.str();
}

std::string read_descriptor(int descriptor) { return read_file("/proc/self/fd/" + std::to_string(descriptor)); }

std::vector<Words> split_csv(const std::string& text) {
  std::vector<Words> rows;
  Words row(1);
  bool quoted = false;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"') {
      if (!quoted && i > 0 && text[i - 1] == '"') row.back() += '"';
      quoted = !quoted;
    } else if (quoted || (text[i] != ',' && text[i] != '\n' && text[i] != '\r')) {
      row.back() += text[i];
    } else if (text[i] == ',') {
      row.emplace_back();
    } else if (text[i] == '\n') {
      rows.push_back(row);
      row = Words(1);
    }
  }
  return rows;
}

}  // namespace

Process::Process(const Words& command, const std::filesystem::path& folder)
    : out_(memfd_create("out", MFD_CLOEXEC)), err_(memfd_create("err", MFD_CLOEXEC)) {
  Words words = Words{"env", "--chdir", folder.string()} + command;
  std::vector<char*> pointers(words.size() + 1);
  for (size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", 0, 0);
  posix_spawn_file_actions_adddup2(&files, out_, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, err_, STDERR_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int error = posix_spawnp(&id_, "env", &files, &attributes, pointers.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) throw std::system_error(error, std::generic_category(), "posix_spawnp");
}

Process::~Process() {
  if (id_ != 0) {
    kill(-id_, SIGKILL);
    waitpid(id_, nullptr, 0);
  }
  close(out_);
  close(err_);
}

void Process::signal(int number) const {
  if (id_ != 0) kill(id_, number);
}

std::vector<pid_t> Process::children() const {
  std::vector<pid_t> found;
  for (const auto& process : std::filesystem::directory_iterator("/proc")) {
    std::ifstream status(process.path() / "stat");
    pid_t child = 0;
    pid_t parent = 0;
    std::string name;
    std::string state;
    if (status >> child >> name >> state >> parent && parent == id_ && state != "Z") found.push_back(child);
  }
  return found;
}

std::string Process::err() const { return read_descriptor(err_); }

Outcome Process::wait(std::chrono::seconds limit) {
  const auto deadline = std::chrono::steady_clock::now() + limit;
  int status = 0;
  while (waitpid(id_, &status, WNOHANG) == 0) {
    if (std::chrono::steady_clock::now() > deadline) throw std::runtime_error("the program hangs:\n" + err());
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  id_ = 0;
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read_descriptor(out_), err()};
}

Words commeval_command(const Words& arguments, size_t ranks) {
  const Words launcher = ranks == 1 ? Words{} : Words{COMMEVAL_MPIEXEC, "-n", std::to_string(ranks)};
  return launcher + Words{COMMEVAL_PROGRAM} + arguments;
}

Rows parse_csv(const std::string& text) {
  const std::vector<Words> lines = split_csv(text);
  Rows rows;
  for (size_t line = 1; line < lines.size(); ++line) {
    if (lines[line].size() != lines[0].size()) throw std::runtime_error("ragged CSV:\n" + text);
    rows.emplace_back();
    for (size_t column = 0; column < lines[0].size(); ++column) rows.back()[lines[0][column]] = lines[line][column];
  }
  return rows;
}

Folder::Folder() {
  std::string name = (std::filesystem::temp_directory_path() / "commeval-test-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) throw std::system_error(errno, std::generic_category(), name);
  path_ = name;
}

Folder::~Folder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

void Folder::write(const std::string& name, const std::string& content) const {
  std::filesystem::create_directories((path_ / name).parent_path());
  std::ofstream(path_ / name, std::ios::binary) << content;
}

std::string Folder::read(const std::string& name) const { return read_file(path_ / name); }

Rows Folder::scores(const std::string& results) const {
  const Outcome shown = commeval({"show", results, "--format", "csv"});
  if (shown.out.empty()) throw std::runtime_error("show printed nothing: " + shown.err);
  return parse_csv(shown.out);
}

std::filesystem::path source_path(const std::string& name) { return std::filesystem::path(COMMEVAL_SOURCE) / name; }

Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace commeval::test
