#include "study/preparation.hpp"

#include <fmt/core.h>

#include "commeval/core/error.hpp"
#include "commeval/core/wording.hpp"
#include "study/files.hpp"
#include "study/identity.hpp"
#include "study/wire.hpp"

namespace commeval::study {

Preparation::Preparation(const comm::Communicator& world, const Description& description, Log& log,
                         const std::function<const store::Earlier&()>& open_earlier)
    : description_(description), machine_(claim_machine(world, description.resources, log)) {
  std::vector<std::string> to_compare;
  on_root(world, [&] {
    study_ = expand(description, log);
    check_files(study_, description.output, world.size());
    plan_ = make_plan(description, study_);
    resumption_ = std::make_unique<Resumption>(description, study_, plan_, open_earlier());
    to_compare = resumption_->files_to_compare();
  });
  std::map<std::string, u64> present = fingerprints(world, std::move(to_compare));
  on_root(world, [&] {
    resumption_->compare(std::move(present));
    find_work();
    if (const std::vector<std::string>& gone = resumption_->gone(); !gone.empty()) {
      log.warn(fmt::format("keeping the earlier rows of {} that can no longer be read, such as {}",
                           counted(gone.size(), "file"), gone[0]));
    }
  });
}

void Preparation::find_work() {
  std::vector<Task> tasks = make_tasks(description_, study_, plan_);
  for (size_t i = 0; i < tasks.size(); ++i) {
    const size_t dataset = study_.candidates[i].dataset;
    if (!plan_.entries[i].in_shard || !resumption_->resume(tasks[i], study_.datasets[dataset])) continue;
    if (demands_.empty() || demands_.back().dataset != dataset) demands_.push_back({.dataset = dataset, .tasks = {}});
    demands_.back().tasks.push_back(std::move(tasks[i]));
  }
  u32 needs = description_.scoring.communities ? measures::kProfiles : measures::kCensus;
  for (const auto* measure : measures::select(description_.measures, available_inputs(study_))) needs |= measure->needs;
  parallel_for(demands_.size(), [&](size_t i) {
    const DatasetFiles& files = study_.datasets[demands_[i].dataset];
    survey(demands_[i], files, description_.datasets[files.described].reading);
    demands_[i].workload.needs = needs;
  });
}

size_t Preparation::groups() const {
  const size_t chosen = description_.resources.group_size;
  return chosen != 0 ? std::max<size_t>(machine_.ranks / chosen, 1) : choose_groups(demands_, machine_);
}

std::string Preparation::shortage() const {
  const size_t group_size = machine_.ranks / groups();
  const u64 needed = least_memory(demands_, group_size);
  if (needed <= machine_.memory) return "";
  const std::optional<size_t> nodes = nodes_needed(demands_, machine_);
  std::string remedy = "More ranks will not help: give each rank more memory";
  if (least_memory(demands_, machine_.ranks) <= machine_.memory) {
    remedy = "Raise --group-size, or leave it out";
  } else if (nodes) {
    remedy = fmt::format("It needs {} like this, with {} each, or more memory", counted(*nodes, "node"),
                         counted(machine_.ranks_per_node(), "rank"));
  }
  return fmt::format(
      "the job does not fit in memory: in a group of {} a rank needs about {} and has {}. {}; "
      "--memory sets the budget",
      group_size, size_text(needed), size_text(machine_.memory), remedy);
}

}  // namespace commeval::study
