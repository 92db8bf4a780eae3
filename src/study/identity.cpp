#include "study/identity.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <random>
#include <unordered_set>

#include "commeval/core/error.hpp"
#include "commeval/store/table.hpp"
#include "study/files.hpp"

namespace commeval::study {
namespace {

u64 hash(std::string_view text, u64 seed = 0) { return XXH3_64bits_withSeed(text.data(), text.size(), seed); }

/// For an input that cannot be looked at twice: its rows never pass for those of an earlier run.
u64 unique_salt() { return mix(std::random_device()()); }

u64 hash_of(const input::CommunityOptions& options, u64 seed) {
  for (const std::string& column : options.label_columns) seed = hash(column, seed);
  return hash(options.format, mix(seed));
}

u64 dataset_salt(const DatasetFiles& files, const Reading& reading) {
  const std::string choices =
      fmt::format("{} {} {} {} {} {}", reading.graph.format, static_cast<int>(reading.graph.weights),
                  reading.truth_level.value_or(0), static_cast<int>(reading.fit.node_order),
                  static_cast<int>(reading.fit.node_key), reading.fit.allow_mismatch);
  const u64 salt = hash_of(reading.truth, hash_of(reading.candidates, hash(choices)));
  if (files.nodes.empty()) return salt;
  return salt ^ (is_stream(files.nodes) ? unique_salt() : input::fingerprint({}, files.nodes));
}

u64 reading_hash(const Description& description, const Study& study) {
  u64 all = 0;
  for (const DatasetFiles& files : study.datasets) {
    all = mix(all ^ dataset_salt(files, description.datasets[files.described].reading));
    if (!files.holdout.empty() && !is_stream(files.holdout)) all ^= input::fingerprint({}, files.holdout);
  }
  return all;
}

double resolution_of(const CandidateFile& candidate, const Description& description) {
  const std::string& name = description.resolution_parameter;
  const auto value = candidate.parameters.find(name);
  if (value == candidate.parameters.end()) return name.empty() ? description.scoring.resolution : kUndefined;
  if (const std::optional<double> number = store::parse_number(value->second)) return *number;
  throw Error(candidate.name, fmt::format("--resolution needs a number, but {} is '{}'", name, value->second));
}

store::Schema make_schema(const Description& description, measures::Available available) {
  store::Schema schema{description.settings, {}, 0, description.scoring.communities};
  std::vector<std::string> named = description.measures;
  std::erase(named, "default");
  named.emplace_back("counts");
  const measures::Selection asked_for = measures::select(named, available);
  for (const measures::Measure* measure : measures::select(description.measures, available)) {
    const bool optional = (measure->needs & measures::kContingency) != 0 && std::ranges::count(asked_for, measure) == 0;
    schema.measures.push_back({std::string(measure->name), std::string(measure->description), optional});
    if ((measure->needs & measures::kMatches) != 0) schema.bins = description.scoring.bins;
  }
  return schema;
}

}  // namespace

measures::Available available_inputs(const Study& study) {
  const auto any = [](const auto& items, auto path) {
    return std::ranges::any_of(items, [&](const auto& item) { return !(item.*path).empty(); });
  };
  return {.graph = any(study.datasets, &DatasetFiles::graph),
          .truth = any(study.datasets, &DatasetFiles::truth),
          .holdout = any(study.candidates, &CandidateFile::holdout)};
}

store::Plan make_plan(const Description& description, const Study& study) {
  store::Plan plan{make_schema(description, available_inputs(study)), description.shard, {}, study.parameters, {}};
  for (const DatasetFiles& dataset : study.datasets) plan.datasets.push_back(dataset.name);
  if (plan.shard.count > 1) plan.reading = reading_hash(description, study);
  std::unordered_set<u64> keys(study.candidates.size());
  plan.entries.reserve(study.candidates.size());
  for (const CandidateFile& candidate : study.candidates) {
    const std::string name = std::filesystem::path(candidate.name).lexically_normal();
    store::Entry entry{.key = hash(name, hash(plan.datasets[candidate.dataset])),
                       .dataset = static_cast<u32>(candidate.dataset),
                       .candidate = candidate.name,
                       .parameters = {},
                       .in_shard = plan.entries.size() % plan.shard.count == plan.shard.index};
    while (!keys.insert(entry.key).second) entry.key = mix(entry.key + 1);  // A file may be named more than once.
    for (const std::string& parameter : study.parameters) {
      const auto value = candidate.parameters.find(parameter);
      entry.parameters.push_back(value == candidate.parameters.end() ? "" : value->second);
    }
    plan.entries.push_back(std::move(entry));
  }
  return plan;
}

std::vector<Task> make_tasks(const Description& description, const Study& study, const store::Plan& plan) {
  const std::string& parameter = description.resolution_parameter;
  if (!parameter.empty() && std::ranges::count(study.parameters, parameter) == 0) {
    throw Error(fmt::format("--resolution takes a number or a parameter of the study, not '{}'", parameter));
  }
  std::vector<u64> salts;
  salts.reserve(study.datasets.size());
  for (const DatasetFiles& dataset : study.datasets) {
    salts.push_back(dataset_salt(dataset, description.datasets[dataset.described].reading));
  }
  std::vector<Task> tasks(study.candidates.size());
  parallel_ranges(tasks.size(), [&](Range range) {
    for (size_t i = range.begin; i < range.end; ++i) {
      const CandidateFile& candidate = study.candidates[i];
      Task& task = tasks[i];
      task.key = plan.entries[i].key;
      task.path = candidate.path;
      task.holdout = candidate.holdout;
      task.resolution = resolution_of(candidate, description);
      task.streamed = plan.entries[i].in_shard && is_stream(task.path);
      task.salt = task.streamed ? unique_salt() : mix(salts[candidate.dataset] ^ std::bit_cast<u64>(task.resolution));
    }
  });
  return tasks;
}

}  // namespace commeval::study
