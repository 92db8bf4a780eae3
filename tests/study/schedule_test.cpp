#include "study/schedule.hpp"

#include <gtest/gtest.h>

#include <numeric>

#include "support/program.hpp"

namespace commeval::study {
namespace {

constexpr u64 kGiB = u64{1} << 30;

Demand demand_of(u64 edges, size_t candidates, size_t dataset = 0) {
  Demand demand{.dataset = dataset, .tasks = std::vector<Task>(candidates)};
  demand.workload = {edges, edges / 8, edges / 8, edges / 8};
  demand.load_cost = 45e-9 * static_cast<double>(edges);
  for (size_t i = 0; i < candidates; ++i) {
    demand.tasks[i].key = dataset * candidates + i;
    demand.tasks[i].cost = demand.load_cost / 20;
  }
  return demand;
}

TEST(Groups, AreSingleRanksWhileEveryCopyFits) {
  const std::vector demands{demand_of(35'000'000, 1000)};
  EXPECT_EQ(choose_groups(demands, {.ranks = 8, .memory = 16 * kGiB}), 8U);
  const u64 tight = least_memory(demands, 4);
  EXPECT_EQ(choose_groups(demands, {.ranks = 8, .memory = tight}), 2U);
  EXPECT_EQ(nodes_needed(demands, {.ranks = 1, .memory = tight}), 4U);
  EXPECT_EQ(nodes_needed(demands, {.ranks = 1, .memory = 1}), std::nullopt);
}

TEST(Groups, ShareALoneCandidateOfALargeGraph) {
  EXPECT_EQ(choose_groups({demand_of(35'000'000, 1)}, {.ranks = 8, .memory = 16 * kGiB}), 1U);
}

TEST(Dealing, SpreadsSmallDatasetsAndLoadsEachAboutOnce) {
  std::vector<Demand> demands;
  for (size_t dataset = 0; dataset < 20; ++dataset) demands.push_back(demand_of(50'000, 10, dataset));
  const Schedule schedule = deal(demands, {.ranks = 4, .threads = 2, .memory = kGiB}, 4);
  std::vector<u64> keys;
  for (const std::vector<Assignment>& group : schedule.groups) {
    EXPECT_LE(group.size(), 6U);
    for (const Assignment& assignment : group) {
      for (const Task& task : assignment.tasks) keys.push_back(task.key);
    }
  }
  std::ranges::sort(keys);
  std::vector<u64> all(200);
  std::iota(all.begin(), all.end(), 0);
  EXPECT_EQ(keys, all);
}

TEST(Dealing, ScoresSideBySideAsFarAsMemoryAllows) {
  const Demand demand = demand_of(35'000'000, 64);
  const auto lanes = [&](u64 memory) {
    return deal({demand}, {.threads = 32, .memory = memory}, 1).groups[0][0].side_by_side;
  };
  EXPECT_EQ(lanes(64 * kGiB), 32U);
  EXPECT_EQ(lanes(least_memory({demand}, 1)), 1U);
}

TEST(Dealing, SplitsTheUnscoredRowsOfALabelMatrix) {
  Demand demand = demand_of(50'000, 1);
  demand.tasks[0].matrix_rows = {0, 10};
  demand.tasks[0].scored = {0, 1, 2, 3};
  demand.tasks[0].cost = 100;
  const Schedule schedule = deal({demand}, {.ranks = 2, .memory = kGiB}, 2);
  for (size_t group = 0; group < 2; ++group) {
    const Range rows = schedule.groups[group].at(0).tasks.at(0).matrix_rows;
    EXPECT_EQ(std::pair(rows.begin, rows.end), std::pair(4 + 3 * group, 7 + 3 * group));
  }
}

TEST(ControlGroups, GiveTheTightestLimitInEitherVersion) {
  const test::Folder root;
  root.write("proc/self/cgroup", "0::/job/step\n");
  root.write("sys/fs/cgroup/job/memory.max", "4096\n");
  root.write("sys/fs/cgroup/job/step/memory.max", "max\n");
  root.write("sys/fs/cgroup/job/step/cpu.max", "250000 100000\n");
  EXPECT_EQ(control_group_limits(root.path()).bytes, 4096);
  EXPECT_EQ(control_group_limits(root.path()).cores, 2.5);

  root.write("proc/self/cgroup", "4:memory:/job\n3:cpu,cpuacct:/\n");
  root.write("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "1024\n");
  root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(control_group_limits(root.path()).bytes, 1024);
  EXPECT_EQ(control_group_limits(root.path()).cores, std::nullopt);
}

}  // namespace
}  // namespace commeval::study
