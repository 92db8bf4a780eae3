#include "study/resume.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "commeval/core/error.hpp"
#include "commeval/core/wording.hpp"

namespace commeval::study {

Resumption::Resumption(const Description& description, const Study& study, const store::Plan& plan,
                       const store::Earlier& earlier)
    : description_(description), study_(study), plan_(plan), earlier_(earlier) {
  for (const store::DatasetRecord& record : earlier.datasets()) records_.emplace(record.name, record);
  earlier.check(plan);
  if (!description.prune) check_nothing_is_lost();
}

void Resumption::check_nothing_is_lost() const {
  const size_t rows = earlier_.rows_outside(plan_);
  if (rows == 0) return;
  std::string lost = "candidates that this run does not name";
  for (const auto& [name, record] : records_) {
    if (std::ranges::count(plan_.datasets, name) != 0) continue;
    lost = fmt::format("the dataset {} (graph {}, truth {}), which differs from those of this run", name,
                       record.graph ? record.graph->path : "none", record.truth ? record.truth->path : "none");
  }
  throw Error(description_.output,
              fmt::format("has {} of {}. Name them too, drop them with --prune, start afresh with --overwrite, or "
                          "choose another output",
                          counted(rows, "row"), lost));
}

const store::DatasetRecord* Resumption::earlier_record(const std::string& dataset) const {
  const auto found = records_.find(dataset);
  return found == records_.end() ? nullptr : &found->second;
}

std::vector<std::string> Resumption::files_to_compare() const {
  std::vector<std::string> paths;
  for (const DatasetFiles& dataset : study_.datasets) {
    if (records_.contains(dataset.name)) paths.insert(paths.end(), {dataset.graph, dataset.truth});
  }
  for (size_t i = 0; !records_.empty() && i < plan_.entries.size(); ++i) {
    if (earlier_.progress(plan_.entries[i].key).scored.empty()) continue;
    paths.insert(paths.end(), {study_.candidates[i].path, study_.candidates[i].holdout});
  }
  std::erase(paths, "");
  return paths;
}

void Resumption::compare(std::map<std::string, u64> fingerprints) {
  fingerprints_ = std::move(fingerprints);
  fingerprints_[""] = 0;
  for (const DatasetFiles& dataset : study_.datasets) {
    const store::DatasetRecord* earlier = earlier_record(dataset.name);
    if (earlier == nullptr || !fingerprints_.contains(dataset.graph) || !fingerprints_.contains(dataset.truth))
      continue;
    const auto present = [&](const std::string& path, const std::optional<Origin>& before) -> std::optional<Origin> {
      if (path.empty()) return std::nullopt;
      Origin origin = before.value_or(Origin());
      origin.path = path;
      origin.fingerprint = fingerprints_.at(path);
      return origin;
    };
    check_loaded(
        {dataset.name, present(dataset.graph, earlier->graph), present(dataset.truth, earlier->truth), earlier->facts});
  }
}

void Resumption::check_loaded(const store::DatasetRecord& dataset) const {
  if (const store::DatasetRecord* earlier = earlier_record(dataset.name)) {
    store::check_same_inputs(description_.output, *earlier, dataset);
  }
}

bool Resumption::resume(Task& task, const DatasetFiles& dataset) {
  store::Progress progress = earlier_.progress(task.key);
  if (progress.scored.empty()) return true;
  const auto is_known = [&](const std::string& path) { return fingerprints_.contains(path); };
  if (!is_known(dataset.graph) || !is_known(dataset.truth) || !is_known(task.holdout) || task.streamed) return true;
  // Scoring a file that is gone could only replace its rows by a failure.
  const bool is_gone = !is_known(task.path);
  const u64 fingerprint = is_gone ? progress.fingerprint : fingerprints_.at(task.path);
  if (progress.stamp != task.stamp(fingerprint, fingerprints_.at(task.holdout))) {
    ++changed_files_;
    return true;
  }
  if (is_gone && progress.complete) gone_.push_back(task.path);
  kept_rows_ += progress.scored.size();
  task.scored = std::move(progress.scored);
  return !progress.complete;
}

}  // namespace commeval::study
