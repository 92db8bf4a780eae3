#include "store/ledger.hpp"

#include <fmt/core.h>

#include "commeval/store/output.hpp"

namespace commeval::store {
namespace {

/// Empty if both are the same file's contents, or both are absent.
std::string input_difference(std::string_view role, const std::optional<Origin>& earlier,
                             const std::optional<Origin>& now) {
  if (earlier && now) {
    if (earlier->fingerprint == now->fingerprint) return {};
    if (earlier->path == now->path) return fmt::format("the {} {} has changed", role, now->path);
    return fmt::format("the {} {} differs from {}", role, now->path, earlier->path);
  }
  if (earlier) return fmt::format("the {} {} is no longer given", role, earlier->path);
  return now ? fmt::format("the {} {} is new", role, now->path) : "";
}

}  // namespace

std::string dataset_difference(const DatasetRecord& earlier, const DatasetRecord& now) {
  const std::string graph = input_difference("graph", earlier.graph, now.graph);
  const std::string truth = input_difference("truth", earlier.truth, now.truth);
  return graph + (graph.empty() || truth.empty() ? "" : " and ") + truth;
}

void check_same_inputs(const std::string& output, const DatasetRecord& earlier, const DatasetRecord& now) {
  if (const std::string difference = dataset_difference(earlier, now); !difference.empty()) {
    throw Error(output, fmt::format("has rows scored against other inputs: {}. Use --overwrite to start afresh, or "
                                    "choose another output",
                                    difference));
  }
}

Layout Ledger::add_file(std::unique_ptr<ResultsReader> reader, StoredResults stored) {
  sources_.push_back(std::move(reader));
  for (Row& row : stored.rows) add_row(std::move(row));
  for (size_t i = 0; i < stored.datasets.size(); ++i) add_dataset(std::move(stored.datasets[i]), stored.scored[i]);
  return std::move(stored.layout);
}

void Ledger::add_journals(u64 run, const Layout& layout, const std::vector<std::string>& paths) {
  allow_many_open_files();
  std::unordered_map<u64, u32> dataset_of(layout.slots.size());
  for (const Slot& slot : layout.slots) dataset_of.emplace(slot.key, slot.dataset);
  entries_.reserve(layout.slots.size());

  for (const std::string& path : paths) {
    std::unordered_map<std::string, Dataset> loaded;
    const auto on_dataset = [&](DatasetRow dataset) {
      // A group that loads a dataset again may find it changed, so the earlier load is settled first.
      Dataset& known = loaded[dataset.name];
      add_dataset(std::move(known.row), known.scored);
      known = {std::move(dataset)};
    };
    const auto on_row = [&](Row row) {
      const auto dataset = dataset_of.find(row.record.key);
      if (dataset == dataset_of.end()) return;
      if (row.scored()) {
        Dataset& used = loaded[layout.datasets[dataset->second]];
        if (!used.row.loaded) throw std::logic_error("a row was journalled before its dataset");
        used.scored = true;
      }
      row.run = run;
      add_row(std::move(row));
    };
    auto reader = std::make_unique<JournalReader>(path);
    JournalReader& journal = *reader;
    sources_.push_back(std::move(reader));
    journal.scan(on_dataset, on_row);
    for (auto& [name, dataset] : loaded) add_dataset(std::move(dataset.row), dataset.scored);
  }
}

const Ledger::Rows& Ledger::rows(u64 key) const {
  static const Rows kNoRows;
  const auto found = entries_.find(key);
  return found == entries_.end() ? kNoRows : found->second;
}

bool Ledger::is_whole(const Rows& rows) {
  return !rows.empty() && rows.rbegin()->second.record.last && rows.rbegin()->first + size_t{1} == rows.size();
}

void Ledger::add_row(Row row) {
  has_scored_rows_ = has_scored_rows_ || row.scored();
  const u32 index = row.record.index;
  Rows& rows = entries_[row.record.key];
  if (const u64 stamp = row.record.stamp; stamp != 0) {
    const u64 earlier = std::exchange(stamps_[row.record.key], stamp);
    if (earlier != 0 && earlier != stamp) rows.clear();
  }
  // A file that failed as a whole left one row, marked as its last. That row is void once more of the file is read.
  if (!rows.empty() && rows.rbegin()->first < index && rows.rbegin()->second.record.last) {
    if (rows.rbegin()->second.run == row.run) return;
    rows.erase(std::prev(rows.end()));
  }
  if (row.record.last) rows.erase(rows.upper_bound(index), rows.end());
  rows.insert_or_assign(index, std::move(row));
}

void Ledger::add_dataset(DatasetRow dataset, bool scored) {
  if (!dataset.loaded) return;
  Dataset& known = datasets_[dataset.name];
  if (known.scored && scored) check_same_inputs(name_, unflatten(known.row), unflatten(dataset));
  if (scored || !known.scored) known = {std::move(dataset), scored};
}

bool has_unfinished_run(const Workspace& workspace, const std::optional<OpenFile>& file) {
  return std::ranges::any_of(workspace.runs(), [&](const auto& run) {
    return (!file || run.first > file->header.run) && read_plan(workspace.plan_path(run.first));
  });
}

Recovered recover(const std::string& output, std::optional<OpenFile> file) {
  const Workspace workspace(output);
  const auto runs = workspace.runs();
  std::map<u64, RunPlan> plans;
  for (const auto& [run, logs] : runs) {
    if (file && run <= file->header.run) continue;
    if (std::optional<RunPlan> plan = read_plan(workspace.plan_path(run))) plans.emplace(run, std::move(*plan));
  }

  Recovered found{Ledger(output)};
  if (!plans.empty()) found.since = plans.rbegin()->second.since;
  if (file && file->header.run >= found.since) {
    if (file->header.kind != Kind::kScores) {
      throw Error(output, "holds a comparison, not scores. Use --overwrite to replace it, or choose another output");
    }
    auto reader = std::make_unique<ResultsReader>(std::move(*file));
    StoredResults stored = reader->load();
    found.layout = found.ledger.add_file(std::move(reader), std::move(stored));
  }
  for (auto& [run, plan] : plans) {
    if (run < found.since) continue;
    if (found.layout && !schema_difference(found.layout->schema, plan.layout.schema).empty()) {
      throw Error(output, fmt::format("does not belong with the journals in {}; remove one of the two",
                                      workspace.folder().string()));
    }
    found.ledger.add_journals(run, plan.layout, runs.at(run));
    found.layout = std::move(plan.layout);
  }
  return found;
}

}  // namespace commeval::store
