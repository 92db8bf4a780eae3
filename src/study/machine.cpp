#include "study/machine.hpp"

#include <fmt/core.h>
#include <omp.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <bitset>
#include <cmath>
#include <fstream>

#include "commeval/core/wording.hpp"
#include "commeval/store/table.hpp"
#include "commeval/study/score.hpp"

namespace commeval::study {
namespace {

namespace fs = std::filesystem;

using Cores = std::bitset<CPU_SETSIZE>;

/// Keeps the lower of two limits. Zero and below stand for none.
void tighten(std::optional<double>& limit, std::optional<double> other) {
  if (other && *other > 0 && (!limit || *other < *limit)) limit = other;
}

std::optional<double> number_from_file(const fs::path& path, size_t place = 0) {
  std::ifstream file(path);
  std::string word;
  for (size_t i = 0; i <= place; ++i) file >> word;
  return store::parse_number(word);
}

std::optional<double> number_from_environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? std::nullopt : store::parse_number(value);
}

void tighten_by_group(GroupLimits& limits, const fs::path& folder) {
  tighten(limits.bytes, number_from_file(folder / "memory.max"));
  tighten(limits.bytes, number_from_file(folder / "memory.limit_in_bytes"));
  if (const auto quota = number_from_file(folder / "cpu.max")) {
    tighten(limits.cores, *quota / number_from_file(folder / "cpu.max", 1).value_or(1));
  }
  if (const auto quota = number_from_file(folder / "cpu.cfs_quota_us")) {
    tighten(limits.cores, *quota / number_from_file(folder / "cpu.cfs_period_us").value_or(1));
  }
}

double node_memory(std::optional<double> limit) {
  const double installed = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  tighten(limit, number_from_environment("SLURM_MEM_PER_NODE").value_or(0) * 0x1p20);
  tighten(limit, number_from_environment("SLURM_MEM_PER_CPU").value_or(0) * 0x1p20 *
                     number_from_environment("SLURM_CPUS_ON_NODE").value_or(0));
  return std::min(installed, limit.value_or(installed));
}

Cores affinity_of(pid_t process) {
  cpu_set_t mask;
  CPU_ZERO(&mask);
  sched_getaffinity(process, sizeof mask, &mask);
  Cores cores;
  for (size_t core = 0; core < cores.size(); ++core) cores[core] = CPU_ISSET(core, &mask);
  return cores;
}

/// With OMP_PROC_BIND the main thread is already pinned, and only OpenMP's places recall the process's other cores.
Cores own_cores() {
  Cores cores = affinity_of(0);
  for (int place = 0; place < omp_get_num_places(); ++place) {
    std::vector<int> ids(static_cast<size_t>(omp_get_place_num_procs(place)));
    omp_get_place_proc_ids(place, ids.data());
    for (const int id : ids) cores[static_cast<size_t>(id) % cores.size()] = true;
  }
  return cores;
}

/// Each core counts for the ranks that may use it in equal parts.
double share_of(const Cores& mine, std::span<const Cores> all) {
  double share = 0;
  for (size_t core = 0; core < mine.size(); ++core) {
    if (mine[core]) share += 1.0 / static_cast<double>(std::ranges::count_if(all, [&](auto& c) { return c[core]; }));
  }
  return share;
}

size_t default_threads(double share, std::optional<double> node_cores, size_t node_ranks) {
  if (std::getenv("OMP_NUM_THREADS") != nullptr) return thread_count();
  std::optional<double> limit = number_from_environment("SLURM_CPUS_PER_TASK");
  tighten(limit, node_cores.value_or(0) / static_cast<double>(node_ranks));
  return std::max<size_t>(1, static_cast<size_t>(std::min(share, limit.value_or(share)) + 0.01));
}

/// By default mpirun pins each of one or two ranks to a single core, which all the rank's threads then share.
void warn_if_squeezed(const Cores& mine, std::span<const Cores> all, bool threads_are_chosen, Log& log) {
  Cores used;
  for (const Cores& cores : all) used |= cores;
  const size_t offered = std::getenv("OMPI_COMM_WORLD_RANK") != nullptr ? affinity_of(getppid()).count() : 0;
  const std::string_view remedy = "use `mpirun --bind-to none` or `--map-by slot:PE=N`, or `srun --cpus-per-task=N`";
  if (thread_count() > mine.count()) {
    log.warn(fmt::format("{} share {}; ask for fewer or, under a launcher, {}", counted(thread_count(), "thread"),
                         counted(mine.count(), "core"), remedy));
  } else if (!threads_are_chosen && used.count() < offered) {
    log.warn(
        fmt::format("the launcher bound the ranks to {} of this node's {} cores; {}", used.count(), offered, remedy));
  }
}

}  // namespace

GroupLimits control_group_limits(const fs::path& root) {
  GroupLimits limits;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string id, controllers, group;
       std::getline(groups, id, ':') && std::getline(groups, controllers, ':') && std::getline(groups, group);) {
    if (!controllers.empty() && controllers != "memory" && controllers != "cpu" && controllers != "cpu,cpuacct")
      continue;
    fs::path folder = root / "sys/fs/cgroup" / controllers;
    tighten_by_group(limits, folder);
    for (const fs::path& step : fs::path(group).relative_path()) tighten_by_group(limits, folder /= step);
  }
  return limits;
}

Machine claim_machine(const comm::Communicator& world, const Resources& chosen, Log& log) {
  const comm::Communicator node = world.split_by_node();
  const GroupLimits limits = control_group_limits("/");
  const Cores mine = own_cores();
  const Buffer<Cores> all = node.all_gather(mine);
  set_thread_count(chosen.threads != 0 ? chosen.threads
                                       : default_threads(share_of(mine, all.span()), limits.cores, node.size()));
  if (world.is_root()) {
    warn_if_squeezed(mine, all.span(), chosen.threads != 0 || std::getenv("OMP_NUM_THREADS") != nullptr, log);
  }
  const auto share = static_cast<u64>(kUsableMemory * node_memory(limits.bytes) / static_cast<double>(node.size()));
  return {.ranks = world.size(),
          .nodes = world.sum<size_t>(node.is_root() ? 1 : 0),
          .threads = world.min(thread_count()),
          .memory = world.min(chosen.memory != 0 ? chosen.memory : share)};
}

store::RunInfo gather_run_info(const comm::Communicator& world, const std::string& command_line, const Machine& machine,
                               size_t groups) {
  const Buffer<store::RankUsage> ranks =
      world.all_gather(store::RankUsage{phase_seconds(), store::peak_memory(), comm::bytes_sent()});
  return {.command_line = command_line,
          .threads = static_cast<u32>(machine.threads),
          .group_size = static_cast<u32>(machine.ranks / groups),
          .seconds = machine.elapsed(),
          .ranks = {ranks.begin(), ranks.end()},
          .taken = std::chrono::steady_clock::now()};
}

}  // namespace commeval::study
