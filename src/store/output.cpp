#include "commeval/store/output.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <unordered_set>

#include "store/assembly.hpp"

namespace commeval::store {
namespace {

/// Refuses a run whose journals cannot fit. The estimate is low, so that no run that would fit is refused.
void check_space(const LockedWorkspace& workspace, const Layout& layout, const Ledger& ledger) {
  constexpr u64 kSmallestFile = u64{1} << 15;
  constexpr u64 kSmallestRecord = 100;
  const auto missing =
      std::ranges::count_if(layout.slots, [&](const Slot& slot) { return ledger.rows(slot.key).empty(); });
  const u64 needed =
      kSmallestFile + static_cast<u64>(missing) * (kSmallestRecord + sizeof(double) * layout.schema.measures.size());
  std::error_code error;
  const std::filesystem::space_info space = std::filesystem::space(workspace.folder(), error);
  if (!error && space.capacity > 0 && space.free < needed) {
    throw Error(workspace.name(), fmt::format("the disk is too full: it has {} KiB free, and the run needs at least {}",
                                              space.free >> 10, needed >> 10));
  }
}

/// Checks the file before the workspace is made, so that nothing appears beside a file that is not ours.
const std::string& replaceable(const std::string& path) {
  std::ignore = open_replaceable(path);
  return path;
}

}  // namespace

struct Earlier::State {
  std::string output;
  Recovered found;
};

Earlier::Earlier() : state_(new State{"", Recovered{Ledger("")}}) {}
Earlier::Earlier(const std::string& output) : state_(new State{output, recover(output, open_replaceable(output))}) {}
Earlier::Earlier(Earlier&&) noexcept = default;
Earlier& Earlier::operator=(Earlier&&) noexcept = default;
Earlier::~Earlier() = default;

void Earlier::check(const Plan& plan) const {
  std::ranges::for_each(plan.parameters, check_column_name);
  const Recovered& found = state_->found;
  if (!found.layout || !found.ledger.has_scored_rows()) return;
  const Shard shard = found.layout->shard;
  std::string difference = schema_difference(found.layout->schema, plan.schema);
  if (difference.empty() && (shard.index != plan.shard.index || shard.count != plan.shard.count)) {
    difference =
        fmt::format("--shard is {}/{}, not {}/{}", plan.shard.index, plan.shard.count, shard.index, shard.count);
  }
  if (difference.empty()) return;
  throw Error(state_->output, fmt::format("has rows scored with other settings: now {}. Use --overwrite to start "
                                          "afresh, or choose another output",
                                          difference));
}

std::vector<DatasetRecord> Earlier::datasets() const {
  std::vector<DatasetRecord> records;
  for (const auto& [name, dataset] : state_->found.ledger.datasets()) {
    if (dataset.scored) records.push_back(unflatten(dataset.row));
  }
  return records;
}

Progress Earlier::progress(u64 key) const {
  const Ledger::Rows& rows = state_->found.ledger.rows(key);
  Progress progress;
  for (const auto& [index, row] : rows) {
    if (!row.scored()) continue;
    progress.stamp = row.record.stamp;
    progress.fingerprint = row.record.origin.fingerprint;
    progress.scored.push_back(index);
  }
  progress.complete = Ledger::is_whole(rows) && progress.scored.size() == rows.size();
  return progress;
}

size_t Earlier::rows_outside(const Plan& plan) const {
  const auto& entries = state_->found.ledger.entries();
  if (entries.empty()) return 0;
  std::unordered_set<u64> planned(plan.entries.size());
  for (const Entry& entry : plan.entries) planned.insert(entry.key);
  size_t count = 0;
  for (const auto& [key, rows] : entries) {
    if (planned.contains(key)) continue;
    for (const auto& [index, row] : rows) count += row.scored() ? 1U : 0U;
  }
  return count;
}

struct Output::State {
  LockedWorkspace workspace;
  Earlier earlier{};
  u64 file_run = 0;
  std::optional<u64> finished_study{};  ///< Of the file, if it holds all that earlier runs did.
  u64 run = 0;
  RunPlan plan{};

  [[nodiscard]] Recovered& found() const { return earlier.state_->found; }
};

Output::Output(std::string path, bool overwrite) : state_(new State{LockedWorkspace(replaceable(path))}) {
  std::optional<OpenFile> file = open_replaceable(path);
  if (file) state_->file_run = file->header.run;
  if (file && !overwrite && state_->workspace.runs().empty()) state_->finished_study = file->header.study;
  Recovered found = overwrite ? Recovered{Ledger(path)} : recover(path, std::move(file));
  state_->earlier.state_ = std::make_unique<Earlier::State>(Earlier::State{std::move(path), std::move(found)});
}

Output::~Output() {
  // A run that recorded nothing, say for a mistyped graph, leaves no trace.
  const u64 run = state_->run;
  try {
    if (run != 0 && state_->workspace.runs()[run].empty()) state_->workspace.remove_runs(run, run);
  } catch (...) {
    return;  // A plan that stays behind does no harm.
  }
}

const Earlier& Output::earlier() const { return state_->earlier; }

u64 Output::begin(const Plan& plan) {
  State& state = *state_;
  state.earlier.check(plan);
  state.run = state.workspace.next_run(state.file_run);
  Recovered& found = state.found();
  if (!found.ledger.has_scored_rows()) found = {Ledger(state.workspace.name()), std::nullopt, state.run};
  state.plan = {found.since, lay_out(plan)};
  check_space(state.workspace, state.plan.layout, found.ledger);
  write_plan(state.workspace.plan_path(state.run), state.plan);
  return state.run;
}

Table Output::finish(const RunInfo& info, const Derive& derive) {
  State& state = *state_;
  Ledger& ledger = state.found().ledger;
  const std::vector<std::string> journals = state.workspace.runs()[state.run];
  ledger.add_journals(state.run, state.plan.layout, journals);
  const Assembly assembly(state.plan.layout, ledger);
  Table scores;
  if (journals.empty() && state.finished_study == state.plan.layout.study && ledger.has_scored_rows() &&
      assembly.pending() == 0) {
    derive(scores = assembly.scores());
    utimensat(AT_FDCWD, state.workspace.name().c_str(), nullptr, 0);  // For make and its like.
  } else {
    scores = publish_results(state.workspace, assembly, state.run, 0, info, derive);
  }
  ledger = Ledger(state.workspace.name());  // Closes the journals, which NFS would keep in the folder.
  return scores;
}

}  // namespace commeval::store
