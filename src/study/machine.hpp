#pragma once

#include <filesystem>
#include <optional>

#include "commeval/comm/communicator.hpp"
#include "commeval/study/description.hpp"
#include "commeval/study/log.hpp"

namespace commeval::study {

/// What the job has to work with. Where ranks differ, the figures are those of the poorest.
struct Machine {
  size_t ranks = 1;
  size_t nodes = 1;
  size_t threads = 1;  ///< Of each rank.
  u64 memory = 0;      ///< Bytes for each rank.
  std::chrono::steady_clock::time_point claimed = std::chrono::steady_clock::now();

  [[nodiscard]] double elapsed() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - claimed).count();
  }
  [[nodiscard]] size_t ranks_per_node() const { return (ranks + nodes - 1) / nodes; }
};

/// Collective. Fills in what the user left open, sets this rank's thread count, and warns if the launcher has squeezed
/// the ranks onto few cores.
[[nodiscard]] Machine claim_machine(const comm::Communicator& world, const Resources& chosen, Log& log);

/// The tightest limits of a process's control groups and their ancestors.
struct GroupLimits {
  std::optional<double> bytes;
  std::optional<double> cores;
};

/// Reads version 1 and 2 alike. `root` is the root of the file system.
[[nodiscard]] GroupLimits control_group_limits(const std::filesystem::path& root);

/// Collective. What each rank has spent so far.
[[nodiscard]] store::RunInfo gather_run_info(const comm::Communicator& world, const std::string& command_line,
                                             const Machine& machine, size_t groups);

}  // namespace commeval::study
