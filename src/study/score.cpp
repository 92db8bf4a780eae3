#include "commeval/study/score.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "commeval/core/error.hpp"
#include "commeval/core/wording.hpp"
#include "commeval/results/finish.hpp"
#include "commeval/study/stop.hpp"
#include "study/identity.hpp"
#include "study/loading.hpp"
#include "study/preparation.hpp"
#include "study/sweep.hpp"
#include "study/wire.hpp"

namespace commeval::study {
namespace {

/// The ranks at this one's place in the equally large groups that start with the same dataset.
comm::Communicator find_peers(const comm::Communicator& world, const comm::Communicator& group, const Job& job,
                              size_t group_number) {
  const std::vector<Assignment>& mine = job.groups[group_number];
  const auto first_alike = std::ranges::find_if(job.groups, [&](const std::vector<Assignment>& other) {
    return other.empty() || mine.empty() ? &other == &mine : other[0].dataset == mine[0].dataset;
  });
  const size_t smaller_size = world.size() / job.groups.size();
  const size_t team = 2 * static_cast<size_t>(first_alike - job.groups.begin()) + (group.size() - smaller_size);
  return world.split(team * (smaller_size + 1) + group.rank());
}

class Run {
 public:
  Run(const comm::Communicator& world, const Description& description, Log& log)
      : world_(world),
        description_(description),
        log_(log),
        prepared_(
            world, description, log, [this]() -> const auto& {
              output_ = std::make_unique<store::Output>(description_.output, description_.overwrite);
              return output_->earlier();
            }) {}

  Outcome execute() && {
    on_root(world_, [&] { schedule(); });
    broadcast(world_, job_);
    Report report = work();
    outcome_.stopped = world_.any(outcome_.stopped);
    const std::vector<Report> reports = gather(world_, std::move(report));
    const store::RunInfo info =
        gather_run_info(world_, description_.command_line, prepared_.machine(), job_.groups.size());
    on_root(world_, [&] {
      add_up(reports);
      if (!outcome_.stopped) outcome_.scores = results::finish(*output_, info);
    });
    cancel_stop_deadline();
    world_.broadcast_value(outcome_.failed);
    outcome_.seconds = prepared_.machine().elapsed();
    return std::move(outcome_);
  }

 private:
  void schedule() {
    if (const std::string shortage = prepared_.shortage(); !shortage.empty()) throw Error(shortage);
    size_t files = 0;
    for (const Demand& demand : prepared_.demands()) files += demand.tasks.size();
    const size_t groups = prepared_.groups();
    Schedule dealt = deal(std::move(prepared_.demands()), prepared_.machine(), groups);
    const Study& study = prepared_.study();
    job_ = {output_->begin(prepared_.plan()), available_inputs(study), study.datasets, std::move(dealt.groups)};

    outcome_.kept = prepared_.resumption().kept_rows();
    if (const u64 changed = prepared_.resumption().changed_files(); changed != 0) {
      log_.note(fmt::format("Scoring {} again: the contents or the options that read them have changed",
                            counted(changed, "file")));
    }
    if (files != 0) log_.note(fmt::format("Scoring {} on {}", counted(files, "file"), describe(dealt.layout)));
  }

  Report work() {
    const size_t number = group_of(world_.rank(), world_.size(), job_.groups.size());
    const comm::Communicator group = world_.split(number);
    comm::Communicator peers = find_peers(world_, group, job_, number);
    Recorder recorder(group, number, job_, description_.output, log_);
    Report report;
    in_groups(world_, group, [&] {
      for (const Assignment& assignment : job_.groups[number]) {
        // Peers wait for each other, so none of them may stop before the first load.
        if (&assignment != job_.groups[number].data()) outcome_.stopped = group.any(stop_requested());
        if (!outcome_.stopped) work_on(group, assignment, std::exchange(peers, {}), recorder);
      }
      report = recorder.close(group.any(stop_requested()));
    });
    return report;
  }

  void work_on(const comm::Communicator& group, const Assignment& assignment, const comm::Communicator& peers,
               Recorder& recorder) {
    const DatasetFiles& files = job_.datasets[assignment.dataset];
    const Reading& reading = description_.datasets[files.described].reading;
    distribute::ScoreOptions options = description_.scoring;
    options.measures = measures::select(description_.measures, job_.available);
    std::unique_ptr<distribute::Dataset> dataset;
    std::unique_ptr<Sweep> sweep;
    const std::optional<std::string> error = attempt(group, [&] {
      dataset =
          std::make_unique<distribute::Dataset>(load_dataset(group, files, reading, assignment.expects_vectors, peers));
      sweep = std::make_unique<Sweep>(group, *dataset, files, reading, std::move(options), assignment, recorder);
    });
    recorder.advance(assignment.load_cost);
    if (error && job_.datasets.size() == 1) throw Error(*error);
    if (error) return recorder.record_failure(assignment, *error);

    const store::DatasetRecord record{files.name, dataset->graph_origin(), dataset->truth_origin(), dataset->facts()};
    // Files were compared at the start; a pipe, which only a single process reads, can be compared only now.
    if (world_.size() == 1) prepared_.resumption().check_loaded(record);
    recorder.record(record);
    outcome_.stopped = !sweep->run();
  }

  void add_up(const std::vector<Report>& reports) {
    std::set<std::string> errors;
    std::map<std::string, const store::DatasetRecord*> loaded;
    for (const Report& report : reports) {
      outcome_.scored += report.scored;
      outcome_.failed += report.failed;
      errors.insert(report.dataset_errors.begin(), report.dataset_errors.end());
      for (const store::DatasetRecord& dataset : report.datasets) loaded[dataset.name] = &dataset;
      for (const Report::Format& format : report.formats) outcome_.formats[format.name] += format.rows;
    }
    for (const DatasetFiles& files : job_.datasets) {
      const store::DatasetRecord* record =
          loaded.contains(files.name) ? loaded[files.name] : prepared_.resumption().earlier_record(files.name);
      if (record != nullptr) outcome_.datasets.push_back(*record);
    }
    for (const std::string& error : errors) log_.error(error);
    if (!errors.empty() && outcome_.datasets.empty()) throw Error("no dataset could be loaded");
  }

  comm::Communicator world_;
  const Description& description_;
  Log& log_;
  std::unique_ptr<store::Output> output_;  ///< On rank 0.
  Preparation prepared_;
  Job job_;
  Outcome outcome_;
};

}  // namespace

std::string describe(const Layout& layout) {
  if (layout.ranks == 1) return counted(layout.threads, "thread");
  return fmt::format("{} in {}, {} a rank", counted(layout.ranks, "rank"), counted(layout.groups, "group"),
                     counted(layout.threads, "thread"));
}

Outcome score(const comm::Communicator& world, const Description& description, Log& log) {
  return Run(world, description, log).execute();
}

}  // namespace commeval::study
