#include "commeval/store/merge.hpp"

#include <fmt/core.h>

#include <numeric>
#include <unordered_set>

#include "commeval/core/wording.hpp"
#include "store/assembly.hpp"

namespace commeval::store {
namespace {

struct Part {
  std::string path;
  Layout layout;
};

/// "1, 4-7, 9" for ascending numbers.
std::string spell_ranges(const std::vector<u32>& numbers) {
  std::string text;
  for (size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
    while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) ++last;
    text += fmt::format("{}{}", text.empty() ? "" : ", ", numbers[first]);
    if (last > first) text += fmt::format("-{}", numbers[last]);
  }
  return text;
}

OpenFile open_part(const std::string& path) {
  std::optional<OpenFile> file = open_ours(path);
  if (has_unfinished_run(Workspace(path), file)) {
    throw Error(path, "its run has not finished; run the same `commeval score` command again, then merge");
  }
  if (!file) throw Error(path, "is missing or empty; has its shard been scored?");
  if (file->header.kind != Kind::kScores) throw Error(path, "is a comparison; only scores can be merged");
  return std::move(*file);
}

void check_compatible(const Part& first, const Part& part) {
  const auto refuse = [&](std::string_view reason) {
    throw Error(part.path, fmt::format("cannot be merged with {}: {}", first.path, reason));
  };
  const Layout& expected = first.layout;
  const Layout& found = part.layout;
  if (const std::string difference = schema_difference(expected.schema, found.schema); !difference.empty()) {
    refuse("here " + difference);
  }
  if (found.shard.count != expected.shard.count) {
    refuse(fmt::format("it is shard {}/{}, and that one is shard {}/{}", found.shard.index, found.shard.count,
                       expected.shard.index, expected.shard.count));
  }
  if (found.shard.count > 1 && found.study != expected.study) {
    refuse(
        fmt::format("their studies list different candidates or parameters ({} files here, {} there), or differ in "
                    "hidden edges, --nodes or an option that reads candidates; run all shards again with one "
                    "command, which scores only what is missing",
                    found.entries, expected.entries));
  }
}

/// The datasets and candidate files that the parts have shown so far. No name may stand for two different contents.
class Inputs {
 public:
  void add(const std::string& path, const StoredResults& stored) {
    for (const DatasetRow& dataset : stored.datasets) {
      if (!dataset.loaded) continue;
      const auto& [other, known] = datasets_.try_emplace(dataset.name, path, unflatten(dataset)).first->second;
      if (const std::string difference = dataset_difference(known, unflatten(dataset)); !difference.empty()) {
        throw Error(path, fmt::format("was scored against other inputs than {}: {}", other, difference));
      }
    }
    std::unordered_map<u64, Version> versions;
    for (const Row& row : stored.rows) {
      if (row.scored()) versions.emplace(row.record.key, Version{row.record.origin.fingerprint, row.record.stamp});
    }
    for (const Slot& slot : stored.layout.slots) {
      const auto found = versions.find(slot.key);
      if (found == versions.end()) continue;
      const Version& known = candidates_.emplace(*found).first->second;
      if (known.fingerprint != found->second.fingerprint) {
        throw Error(path, fmt::format("scored another version of {} than an earlier file did", slot.candidate));
      }
      if (known.stamp != found->second.stamp) {
        throw Error(path, fmt::format("scored {} with other hidden edges or reading options than an earlier file did",
                                      slot.candidate));
      }
    }
  }

 private:
  struct Version {
    u64 fingerprint;
    u64 stamp;
  };

  std::map<std::string, std::pair<std::string, DatasetRecord>> datasets_;
  std::unordered_map<u64, Version> candidates_;
};

/// A candidate that failed in one run must not displace its scores from another.
void drop_needless_failures(StoredResults& stored, const Ledger& ledger) {
  std::unordered_set<u64> failed;
  for (const Row& row : stored.rows) {
    if (!row.scored() && !ledger.rows(row.record.key).empty()) failed.insert(row.record.key);
  }
  std::erase_if(stored.rows, [&](const Row& row) { return failed.contains(row.record.key); });
}

/// The parts count as one run of all their ranks, as long as the longest.
void add_run(RunInfo& all, const OpenFile& part) {
  const RunInfo info = read_run(part);
  all.threads = std::max(all.threads, info.threads);
  all.group_size = std::max(all.group_size, info.group_size);
  all.seconds = std::max(all.seconds, info.seconds);
  all.ranks.insert(all.ranks.end(), info.ranks.begin(), info.ranks.end());
}

void check_all_shards(const std::vector<Part>& parts) {
  std::map<u32, std::string> paths;
  const u32 count = parts.front().layout.shard.count;
  for (const Part& part : parts) {
    const auto [known, is_new] = paths.emplace(part.layout.shard.index, part.path);
    if (!is_new)
      throw Error(part.path, fmt::format("is shard {}/{}, and so is {}", known->first, count, known->second));
  }
  std::vector<u32> missing;
  for (u32 index = 0; index < count; ++index) {
    if (!paths.contains(index)) missing.push_back(index);
  }
  if (missing.empty()) return;
  throw Error(fmt::format("{} {} of {} {} missing (counted from 0)", missing.size() == 1 ? "shard" : "shards",
                          spell_ranges(missing), count, missing.size() == 1 ? "is" : "are"));
}

/// One parameter over all parts. It keeps its type where they agree on it.
Column join_parameter(const std::string& name, const std::vector<Part>& parts) {
  const Column* first = parts.front().layout.parameters.find(name);
  const bool same_type = first != nullptr && std::ranges::all_of(parts, [&](const Part& part) {
                           const Column* column = part.layout.parameters.find(name);
                           return column != nullptr && column->values.index() == first->values.index();
                         });
  if (same_type) {
    Column joined = first->take({});
    for (const Part& part : parts) joined.extend(part.layout.parameters.at(name));
    return joined;
  }
  Texts texts;
  for (const Part& part : parts) {
    const Column* column = part.layout.parameters.find(name);
    for (size_t row = 0; row < part.layout.slots.size(); ++row)
      texts.push_back(column != nullptr ? column->text(row) : "");
  }
  return parameter_column(name, texts);
}

/// The slots of all parts, end to end.
Layout concatenate(const std::vector<Part>& parts) {
  Layout joined;
  joined.schema = parts.front().layout.schema;
  std::unordered_map<std::string, u32> datasets;
  for (const Part& part : parts) {
    for (const std::string& name : part.layout.datasets) {
      if (datasets.emplace(name, static_cast<u32>(datasets.size())).second) joined.datasets.push_back(name);
    }
    for (Slot slot : part.layout.slots) {
      slot.dataset = datasets.at(part.layout.datasets[slot.dataset]);
      joined.slots.push_back(std::move(slot));
    }
    for (const Column& column : part.layout.parameters.columns) {
      if (joined.parameters.find(column.name) == nullptr) {
        joined.parameters.columns.push_back(join_parameter(column.name, parts));
      }
    }
  }
  return joined;
}

/// The slots of a study's shards, in the study's order.
std::vector<size_t> study_order(const std::vector<Slot>& slots, u64 entries) {
  std::vector<size_t> order(slots.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](size_t slot) { return slots[slot].position; });
  bool once_each = order.size() == entries;
  for (size_t i = 0; i < order.size(); ++i) once_each = once_each && slots[order[i]].position == i;
  if (!once_each) {
    throw Error(
        "the shards divided the study in different ways, so files changed between their runs; run all shards "
        "again, which scores only what is missing");
  }
  return order;
}

/// The slots of whole runs, without those that an earlier run has too.
std::vector<size_t> first_occurrences(const std::vector<Part>& parts) {
  std::vector<size_t> order;
  std::unordered_set<u64> earlier;
  size_t next = 0;
  for (const Part& part : parts) {
    for (const Slot& slot : part.layout.slots) {
      if (!earlier.contains(slot.key)) order.push_back(next);
      ++next;
    }
    for (const Slot& slot : part.layout.slots) earlier.insert(slot.key);
  }
  return order;
}

Layout join(const std::vector<Part>& parts) {
  const Layout& first = parts.front().layout;
  const bool sharded = first.shard.count > 1;
  if (sharded) check_all_shards(parts);
  Layout joined = concatenate(parts);
  const std::vector<size_t> order = sharded ? study_order(joined.slots, first.entries) : first_occurrences(parts);
  std::vector<Slot> slots;
  for (const size_t slot : order) {
    slots.push_back(std::move(joined.slots[slot]));
    slots.back().position = slots.size() - 1;
  }
  joined.slots = std::move(slots);
  joined.parameters = joined.parameters.take(order);
  joined.entries = order.size();
  joined.study = study_hash(joined);
  return joined;
}

/// An earlier merge may hold the only copy of its rows.
void check_nothing_is_lost(OpenFile old, const Ledger& merged) {
  const std::string path = old.path;
  const auto is_lost = [&](const Row& row) { return row.scored() && merged.rows(row.record.key).empty(); };
  const auto lost = static_cast<u64>(std::ranges::count_if(ResultsReader(std::move(old)).load().rows, is_lost));
  if (lost == 0) return;
  throw Error(path, fmt::format("has {} of candidates that these files lack. Use --overwrite to replace it, or choose "
                                "another output",
                                counted(lost, "row")));
}

}  // namespace

Table merge(const std::vector<std::string>& paths, const std::string& output, bool overwrite,
            const std::string& command_line, const Derive& derive) {
  if (paths.empty()) throw Error("there is nothing to merge");
  for (const std::string& path : paths) {
    std::error_code ignored;
    if (std::filesystem::equivalent(path, output, ignored)) throw Error(output, "is both an input and the output");
  }
  std::ignore = open_replaceable(output);
  const LockedWorkspace workspace(output);
  std::optional<OpenFile> old = open_replaceable(output);
  if (!overwrite && ((old && old->header.merged == 0) || has_unfinished_run(workspace, old))) {
    throw Error(output, "holds results that no merge made. Use --overwrite to replace it, or choose another output");
  }

  allow_many_open_files();
  Ledger ledger(output);
  Inputs inputs;
  std::vector<Part> parts;
  RunInfo info;
  info.command_line = command_line;
  for (const std::string& path : paths) {
    auto reader = std::make_unique<ResultsReader>(open_part(path));
    StoredResults stored = reader->load();
    parts.push_back({path, stored.layout});
    check_compatible(parts.front(), parts.back());
    inputs.add(path, stored);
    add_run(info, reader->file());
    drop_needless_failures(stored, ledger);
    ledger.add_file(std::move(reader), std::move(stored));
  }
  const Layout layout = join(parts);
  const u64 run = workspace.next_run(old ? old->header.run : 0);
  if (old && !overwrite) check_nothing_is_lost(std::move(*old), ledger);
  return publish_results(workspace, Assembly(layout, ledger), run, paths.size(), info, derive);
}

}  // namespace commeval::store
