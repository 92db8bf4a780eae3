#include "study/schedule.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <queue>

namespace commeval::study {
namespace {

/// With fewer rows than this each, ranks or threads lose more by meeting than they gain by sharing.
constexpr double kRowsWorthSharing = 200e3;

/// The efficiency of ranks that share one candidate.
constexpr double kWithinNode = 0.7;
constexpr double kAcrossNodes = 0.5;

/// With this many candidates for each group, the last ones leave little idle.
constexpr size_t kAmpleUnits = 4;

double rows_of(const Demand& demand) {
  const distribute::Workload& workload = demand.workload;
  return static_cast<double>(workload.edge_rows + workload.truth_memberships + workload.candidate_memberships);
}

double scoring_cost(const Demand& demand) {
  return std::transform_reduce(demand.tasks.begin(), demand.tasks.end(), 0.0, std::plus(), std::mem_fn(&Task::cost));
}

size_t units_of(const std::vector<Task>& tasks) {
  return std::transform_reduce(tasks.begin(), tasks.end(), size_t{0}, std::plus(), std::mem_fn(&Task::units));
}

double speedup(const Demand& demand, const Machine& machine, size_t group_size) {
  if (group_size == 1) return 1;
  const double useful = std::clamp(rows_of(demand) / kRowsWorthSharing, 1.0, static_cast<double>(group_size));
  return useful * (group_size > machine.ranks_per_node() ? kAcrossNodes : kWithinNode);
}

/// The longer of an even share of all work and the slowest single dataset.
double expected_time(const std::vector<Demand>& demands, const Machine& machine, size_t groups) {
  double total = 0;
  double slowest = 0;
  for (const Demand& demand : demands) {
    const auto units = static_cast<double>(units_of(demand.tasks));
    const double largest_share = std::ceil(units / static_cast<double>(groups)) / units;
    const double faster = speedup(demand, machine, machine.ranks / groups);
    const double scoring = scoring_cost(demand);
    total += (demand.load_cost + scoring) / faster;
    slowest = std::max(slowest, (demand.load_cost + scoring * largest_share) / faster);
  }
  return std::max(total / static_cast<double>(groups), slowest);
}

/// The least busy groups, as many as it takes to finish by `target` or as still help.
std::vector<size_t> choose_team(const Demand& demand, const std::vector<double>& busy, double target) {
  std::vector<size_t> team(busy.size());
  std::iota(team.begin(), team.end(), 0);
  std::ranges::stable_sort(team, {}, [&](size_t group) { return busy[group]; });
  const size_t most = std::min(team.size(), units_of(demand.tasks));
  double total = scoring_cost(demand) + busy[team[0]] + demand.load_cost;
  size_t size = 1;
  for (; size < most; ++size) {
    const double finish = total / static_cast<double>(size);
    if (finish <= target || busy[team[size]] + demand.load_cost >= finish) break;
    total += busy[team[size]] + demand.load_cost;
  }
  team.resize(size);
  return team;
}

/// Cuts each label matrix into up to `pieces` tasks, with equal shares of the rows that are still to score.
std::vector<Task> split_matrices(std::vector<Task> tasks, size_t pieces) {
  std::vector<Task> split;
  split.reserve(tasks.size());
  for (Task& task : tasks) {
    std::vector<size_t> pending;
    for (size_t row = 0; row < task.matrix_rows.end; ++row) {
      if (!std::ranges::binary_search(task.scored, row)) pending.push_back(row);
    }
    const size_t parts = std::min(pieces, pending.size());
    for (size_t part = 0; part < parts; ++part) {
      const Range share = slice(pending.size(), parts, part);
      split.push_back(task);
      split.back().matrix_rows = {pending[share.begin], pending[share.end - 1] + 1};
      split.back().cost *= static_cast<double>(share.size()) / static_cast<double>(task.units());
    }
    if (parts == 0) split.push_back(std::move(task));
  }
  return split;
}

/// Gives each task, dearest first, to the least busy group of the team. Returns the tasks of each member, with those
/// that share hidden edges together.
std::vector<std::vector<Task>> share_out(std::vector<Task> tasks, const std::vector<size_t>& team,
                                         std::vector<double>& busy) {
  std::vector<size_t> order(tasks.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](size_t task) { return tasks[task].cost; });
  const auto is_busier = [&](size_t a, size_t b) { return std::pair(busy[team[a]], a) > std::pair(busy[team[b]], b); };
  std::priority_queue<size_t, std::vector<size_t>, decltype(is_busier)> members(is_busier);
  for (size_t member = 0; member < team.size(); ++member) members.push(member);

  std::vector<size_t> owners(tasks.size());
  for (const size_t task : order) {
    owners[task] = members.top();
    members.pop();
    busy[team[owners[task]]] += tasks[task].cost;
    members.push(owners[task]);
  }
  std::ranges::stable_sort(order, {}, [&](size_t task) -> const std::string& { return tasks[task].holdout; });
  std::vector<std::vector<Task>> shares(team.size());
  for (const size_t task : order) shares[owners[task]].push_back(std::move(tasks[task]));
  return shares;
}

/// Candidates side by side need no meeting of threads, but each needs its own memory. Threads beyond their number
/// would idle, so if memory allows only a few, all threads work on one candidate instead.
Assignment assign(const Demand& demand, std::vector<Task> tasks, const Machine& machine, bool one_rank) {
  Assignment assignment{.dataset = demand.dataset,
                        .load_cost = demand.load_cost,
                        .threads_combine = rows_of(demand) > kRowsWorthSharing && !demand.compressed_candidates,
                        .expects_vectors = demand.expects_vectors,
                        .tasks = std::move(tasks)};
  size_t lanes = one_rank ? std::min(machine.threads, units_of(assignment.tasks)) : 1;
  while (lanes > 1 && distribute::estimate_memory(demand.workload, 1, lanes) > machine.memory) --lanes;
  if (!assignment.threads_combine || 2 * lanes > machine.threads) assignment.side_by_side = lanes;
  return assignment;
}

}  // namespace

u64 least_memory(const std::vector<Demand>& demands, size_t group_size) {
  u64 bytes = 0;
  for (const Demand& demand : demands) {
    bytes = std::max(bytes, distribute::estimate_memory(demand.workload, group_size, 1));
  }
  return bytes;
}

std::optional<size_t> nodes_needed(const std::vector<Demand>& demands, const Machine& machine) {
  constexpr size_t kMostNodes = 4096;
  for (size_t nodes = machine.nodes; nodes <= kMostNodes; ++nodes) {
    if (least_memory(demands, nodes * machine.ranks_per_node()) <= machine.memory) return nodes;
  }
  return std::nullopt;
}

size_t choose_groups(const std::vector<Demand>& demands, const Machine& machine) {
  size_t units = 0;
  for (const Demand& demand : demands) units += units_of(demand.tasks);
  size_t best = 1;
  double best_time = std::numeric_limits<double>::infinity();
  for (size_t groups = machine.ranks; groups > 0; --groups) {
    if (machine.ranks % groups != 0 || least_memory(demands, machine.ranks / groups) > machine.memory) continue;
    if (const double time = expected_time(demands, machine, groups); time < best_time) {
      best = groups;
      best_time = time;
    }
    if (units >= kAmpleUnits * groups) break;
  }
  return best;
}

Schedule deal(std::vector<Demand> demands, const Machine& machine, size_t groups) {
  Schedule schedule{{machine.nodes, machine.ranks, groups, machine.threads, machine.memory, 0}, {}, 0};
  schedule.groups.resize(groups);
  schedule.seconds = expected_time(demands, machine, groups) / static_cast<double>(machine.threads);
  std::vector<std::pair<double, Demand*>> by_cost;
  double target = 0;
  for (Demand& demand : demands) {
    by_cost.emplace_back(demand.load_cost + scoring_cost(demand), &demand);
    target += by_cost.back().first / static_cast<double>(groups);
  }
  std::ranges::stable_sort(by_cost, std::greater(), &std::pair<double, Demand*>::first);

  std::vector<double> busy(groups);
  for (const auto& [cost, demand] : by_cost) {
    const std::vector<size_t> team = choose_team(*demand, busy, target);
    for (const size_t group : team) busy[group] += demand->load_cost;
    auto shares = share_out(split_matrices(std::move(demand->tasks), team.size()), team, busy);
    for (size_t member = 0; member < team.size(); ++member) {
      if (shares[member].empty()) continue;
      Assignment assignment = assign(*demand, std::move(shares[member]), machine, groups == machine.ranks);
      const u64 bytes = distribute::estimate_memory(demand->workload, machine.ranks / groups, assignment.side_by_side);
      schedule.layout.memory = std::max(schedule.layout.memory, bytes);
      schedule.groups[team[member]].push_back(std::move(assignment));
    }
  }
  return schedule;
}

}  // namespace commeval::study
