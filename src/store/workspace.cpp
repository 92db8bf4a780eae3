#include "store/workspace.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <thread>

#include "commeval/core/error.hpp"

namespace commeval::store {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr std::string_view kLockName = "lock";
constexpr std::string_view kTemporary = ".tmp";

/// The ranks of a killed run can take a moment to go.
constexpr auto kLockPatience = 2s;

fs::path resolve(const std::string& path) {
  std::error_code error;
  fs::path resolved = fs::weakly_canonical(fs::absolute(path, error), error);
  if (error) throw Error(path, error.message());
  return resolved;
}

std::string this_process() {
  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  return fmt::format("process {} on {}", getpid(), host.data());
}

std::string lock_holder(const fs::path& lock) {
  std::string holder(300, '\0');
  holder.resize(File(lock, O_RDONLY).read(0, holder));
  return holder;
}

/// Removes the half-written results files of runs that failed or were killed.
void remove_temporaries(const fs::path& folder) {
  std::error_code ignored;
  for (fs::directory_iterator next(folder, ignored), end; next != end; next.increment(ignored)) {
    const std::string name = next->path().filename();
    if (name.ends_with(kTemporary) && name.find_first_not_of("0123456789") == name.size() - kTemporary.size()) {
      fs::remove(next->path(), ignored);
    }
  }
}

bool is_still_named(const File& file) {
  struct stat opened {};
  struct stat named {};
  return fstat(file.descriptor(), &opened) == 0 && stat(file.path().c_str(), &named) == 0 &&
         opened.st_ino == named.st_ino;
}

}  // namespace

Workspace::Workspace(const std::string& output) : output_(resolve(output)), folder_(output_.string() + ".journal") {}

std::string Workspace::plan_path(u64 run) const { return folder_ / fmt::format("{}.plan", run); }

std::string Workspace::log_path(u64 run, u32 group) const { return folder_ / fmt::format("{}-{}.log", run, group); }

std::map<u64, std::vector<std::string>> Workspace::runs() const {
  std::map<u64, std::vector<std::string>> found;
  std::error_code error;
  for (const fs::path& path : fs::directory_iterator(folder_, error)) {
    const std::string name = path.filename();
    u64 run = 0;
    const auto [end, problem] = std::from_chars(name.data(), name.data() + name.size(), run);
    if (problem != std::errc{}) continue;
    const std::string_view rest = end;
    if (rest == ".plan") found.try_emplace(run);
    if (rest.starts_with('-') && rest.ends_with(".log")) found[run].push_back(path);
  }
  if (error && error != std::errc::no_such_file_or_directory && error != std::errc::not_a_directory &&
      error != std::errc::filename_too_long) {
    throw Error(folder_.string(), "cannot read: " + error.message());
  }
  for (auto& [run, logs] : found) std::ranges::sort(logs);
  return found;
}

u64 Workspace::next_run(u64 floor) const {
  const auto earlier = runs();
  if (!earlier.empty()) floor = std::max(floor, earlier.rbegin()->first);
  return std::max(floor + 1, static_cast<u64>(std::chrono::system_clock::now().time_since_epoch() / 1us));
}

LockedWorkspace::LockedWorkspace(const std::string& output) : Workspace(output), name_(output) {
  const auto deadline = std::chrono::steady_clock::now() + kLockPatience;
  while (!try_lock()) {
    if (std::chrono::steady_clock::now() > deadline) {
      throw Error(name_, fmt::format("another run is writing it ({}); wait for that one, or choose another output",
                                     lock_holder(folder_ / kLockName)));
    }
    std::this_thread::sleep_for(20ms);
  }
  // The name only improves the message above, so a full disk is left for the first real write to report.
  const std::string holder = this_process();
  if (::write(lock_->descriptor(), holder.data(), holder.size()) >= 0) {
    std::ignore = ftruncate(lock_->descriptor(), static_cast<off_t>(holder.size()));
  }
}

bool LockedWorkspace::try_lock() {
  std::error_code error;
  fs::create_directories(folder_, error);
  if (error) throw Error(name_, fmt::format("cannot write in {}: {}", output_.parent_path().string(), error.message()));
  try {
    lock_ = std::make_unique<File>(folder_ / kLockName, O_RDWR | O_CREAT);
  } catch (const Error&) {
    if (fs::exists(folder_, error)) throw;
    return false;  // A run that just ended took the folder with it.
  }
  // Other errors mean a file system mounted without locks. Runs still never write to each other's files there.
  if (flock(lock_->descriptor(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return false;
  return is_still_named(*lock_);
}

LockedWorkspace::~LockedWorkspace() {
  std::error_code ignored;
  remove_temporaries(folder_);
  fs::remove(folder_ / kLockName, ignored);
  lock_.reset();  // NFS keeps a removed file in its folder while it is open.
  rmdir(folder_.c_str());
}

void LockedWorkspace::publish(u64 run, const std::function<void(const std::string& path)>& write) const {
  remove_temporaries(folder_);
  const fs::path temporary = folder_ / fmt::format("{}{}", run, kTemporary);
  write(temporary);
  std::error_code error;
  if (const fs::file_status old = fs::status(output_, error); !error) {
    fs::permissions(temporary, old.permissions(), error);
  }
  sync_path(temporary);
  if (rename(temporary.c_str(), output_.c_str()) != 0) throw_errno(name_, "replace");
  sync_path(output_.parent_path());
}

void LockedWorkspace::remove_runs(u64 first, u64 last) const {
  std::error_code ignored;
  for (const auto& [run, logs] : runs()) {
    if (run < first || run > last) continue;
    for (const std::string& log : logs) fs::remove(log, ignored);
    fs::remove(plan_path(run), ignored);
  }
}

}  // namespace commeval::store
