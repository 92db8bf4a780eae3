#include <unistd.h>

#include <cstring>

#include "commeval/core/error.hpp"
#include "commeval/study/score.hpp"
#include "study/files.hpp"
#include "study/loading.hpp"
#include "study/preparation.hpp"
#include "study/wire.hpp"

namespace commeval::study {
namespace {

// What rank 0 holds for the results file and for the plan.
constexpr u64 kBytesPerRow = 1100;
constexpr u64 kBytesPerFile = 900;

/// A run makes the folders that it lacks, so it is the nearest existing one that must be writable.
void check_writable(const std::string& output) {
  std::filesystem::path folder = std::filesystem::absolute(output).parent_path();
  for (std::error_code unknown; !std::filesystem::exists(folder, unknown);) folder = folder.parent_path();
  if (access((folder / ".").c_str(), W_OK) != 0) throw Error(folder.string(), std::strerror(errno));
}

/// The format of a task's file. Throws Error if it or its hidden edges cannot be read.
std::string check_task(const Task& task, const Reading& reading) {
  if (!task.holdout.empty() && !is_stream(task.holdout)) std::ignore = input::preview_graph(task.holdout, {});
  if (task.path.empty()) return "ego-networks";
  return task.streamed ? "unknown (a pipe)" : input::preview_communities(task.path, reading.candidates).format;
}

void add_dataset(Forecast& forecast, const Demand& demand, const DatasetFiles& files, const Reading& reading,
                 Log& log) {
  Forecast::Dataset& dataset = forecast.datasets.emplace_back();
  dataset.name = files.name;
  if (!files.graph.empty() && !is_stream(files.graph)) dataset.graph = input::preview_graph(files.graph, reading.graph);
  if (!files.truth.empty() && !is_stream(files.truth)) {
    dataset.truth = input::preview_communities(files.truth, reading.truth);
  }
  std::vector<std::string> formats(demand.tasks.size());
  std::vector<std::optional<std::string>> errors(formats.size());
  parallel_for(formats.size(), [&](size_t task) {
    errors[task] = attempt({}, [&] { formats[task] = check_task(demand.tasks[task], reading); });
  });
  for (size_t task = 0; task < formats.size(); ++task) {
    if (const std::optional<std::string>& error = errors[task]) log.error(about(demand.tasks[task].path, *error));
    ++(errors[task] ? forecast.failed : dataset.formats[formats[task]]);
  }
}

/// The schedule on these ranks if the work fits there, else on as many such nodes as it needs.
Schedule fitting_schedule(Preparation& prepared, Log& log) {
  Machine machine = prepared.machine();
  size_t groups = prepared.groups();
  if (const std::string shortage = prepared.shortage(); !shortage.empty()) {
    const std::optional<size_t> nodes = nodes_needed(prepared.demands(), machine);
    if (!nodes) throw Error(shortage);
    log.warn(shortage);
    machine.ranks = *nodes * machine.ranks_per_node();
    machine.nodes = *nodes;
    groups = choose_groups(prepared.demands(), machine);
  }
  return deal(std::move(prepared.demands()), machine, groups);
}

}  // namespace

Forecast forecast(const comm::Communicator& world, const Description& description, Log& log) {
  std::unique_ptr<store::Earlier> earlier;
  Preparation prepared(world, description, log, [&]() -> const store::Earlier& {
    if (!description.output.empty()) {
      check_writable(description.output);
      earlier = std::make_unique<store::Earlier>(description.output);
    }
    if (!earlier || description.overwrite) earlier = std::make_unique<store::Earlier>();
    return *earlier;
  });
  Forecast found;
  on_root(world, [&] {
    u64 rows = prepared.resumption().kept_rows();
    for (const Demand& demand : prepared.demands()) {
      for (const Task& task : demand.tasks) rows += task.units();
      const DatasetFiles& files = prepared.study().datasets[demand.dataset];
      add_dataset(found, demand, files, description.datasets[files.described].reading, log);
    }
    found.parameters = prepared.study().parameters;
    found.kept = prepared.resumption().kept_rows();
    const Schedule schedule = fitting_schedule(prepared, log);
    found.layout = schedule.layout;
    found.layout.memory += kBytesPerRow * rows + kBytesPerFile * prepared.plan().entries.size();
    found.seconds = schedule.seconds;
  });
  world.broadcast_value(found.failed);
  return found;
}

}  // namespace commeval::study
