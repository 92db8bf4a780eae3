#pragma once

#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "store/file.hpp"

namespace commeval::store {

/// The folder OUTPUT.journal, which holds a lock, RUN.plan and RUN-GROUP.log for each unfinished run, and its results
/// as RUN.tmp while they are written. Runs are numbered in ascending order.
class Workspace {
 public:
  explicit Workspace(const std::string& output);

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  [[nodiscard]] std::string plan_path(u64 run) const;
  [[nodiscard]] std::string log_path(u64 run, u32 group) const;

  /// The runs that left files here, each with the paths of its logs.
  [[nodiscard]] std::map<u64, std::vector<std::string>> runs() const;

  /// A number above `floor` and above that of every run here.
  [[nodiscard]] u64 next_run(u64 floor) const;

 protected:
  std::filesystem::path output_;  ///< With links followed, so that all names of an output share one workspace.
  std::filesystem::path folder_;
};

/// A workspace that only this process may change. The kernel drops the lock however the process ends.
class LockedWorkspace : public Workspace {
 public:
  /// Makes the folder. Throws Error if that fails or another process keeps the lock.
  explicit LockedWorkspace(const std::string& output);
  LockedWorkspace(const LockedWorkspace&) = delete;
  LockedWorkspace& operator=(const LockedWorkspace&) = delete;

  /// Removes the folder if no run has files in it.
  ~LockedWorkspace();

  /// The output as the user named it.
  [[nodiscard]] const std::string& name() const { return name_; }

  /// Calls `write` with a temporary path, and puts that file in the output's place once it is on the disk.
  void publish(u64 run, const std::function<void(const std::string& path)>& write) const;

  /// Removes the files of the runs from `first` to `last`.
  void remove_runs(u64 first, u64 last) const;

 private:
  [[nodiscard]] bool try_lock();

  std::string name_;
  std::unique_ptr<File> lock_;
};

}  // namespace commeval::store
