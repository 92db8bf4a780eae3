#pragma once

#include "commeval/study/score.hpp"
#include "study/machine.hpp"
#include "study/survey.hpp"

namespace commeval::study {

/// The number of groups: as many as fit in memory, unless too few candidates would leave ranks idle on a large graph.
/// One group if none fits.
[[nodiscard]] size_t choose_groups(const std::vector<Demand>& demands, const Machine& machine);

/// The group that a rank belongs to. Groups are runs of ranks whose sizes differ by one at most.
[[nodiscard]] constexpr size_t group_of(size_t rank, size_t ranks, size_t groups) { return rank * groups / ranks; }

/// The bytes that a rank needs at the least, in groups of `group_size`.
[[nodiscard]] u64 least_memory(const std::vector<Demand>& demands, size_t group_size);

/// The fewest nodes like the machine's on which one group of all ranks fits, if any number does.
[[nodiscard]] std::optional<size_t> nodes_needed(const std::vector<Demand>& demands, const Machine& machine);

struct Schedule {
  Layout layout;
  std::vector<std::vector<Assignment>> groups;
  double seconds = 0;  ///< Until the last group is done, roughly.
};

/// Deals the tasks to the groups by cost. A dataset goes to as few groups as keep them all about equally busy.
[[nodiscard]] Schedule deal(std::vector<Demand> demands, const Machine& machine, size_t groups);

}  // namespace commeval::study
