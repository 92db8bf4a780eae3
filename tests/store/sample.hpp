#pragma once

#include <gtest/gtest.h>

#include <random>

#include "commeval/core/error.hpp"
#include "commeval/store/reader.hpp"

/// A made-up study whose results follow from each entry's key alone.
namespace commeval::store::sample {

inline constexpr u32 kBins = 7;

inline Plan plan(size_t entries) {
  Plan made;
  made.schema = {{{"--weights", "auto"}},
                 {{"nodes", "n"}, {"communities", "c"}, {"modularity", "q"}, {"mdensity", "d"}},
                 kBins,
                 true};
  made.datasets = {"first", "second"};
  made.parameters = {"seed", "algorithm"};
  for (size_t i = 0; i < entries; ++i) {
    made.entries.push_back({100 + i,
                            static_cast<u32>(i % 2),
                            "runs/" + std::to_string(i) + ".clu",
                            {std::to_string(i / 3), i % 3 == 0 ? "louvain" : "léiden"}});
  }
  return made;
}

inline DatasetRecord dataset(const std::string& name, u64 fingerprint = 1) {
  DatasetRecord record{name, Origin{name + ".txt", "edges", "gzip", fingerprint}, std::nullopt, {}};
  record.facts.nodes = 34;
  return record;
}

/// Every fifth entry is a hierarchy of three levels.
inline u32 levels(u64 key) { return key % 5 == 4 ? 3 : 1; }

inline RowRecord row(u64 key, u32 index = 0) {
  const bool last = index + 1 == levels(key);
  return {key, 7, index, last, "", index + 1, last, {"", "memberships", "tabs", key * 3}, ""};
}

inline Result result(u64 key, u32 index = 0, size_t most_communities = 6) {
  std::mt19937_64 random(key * 8 + index);
  const auto share = [&] { return static_cast<double>(random() % 1000) / 997; };
  const size_t communities = random() % most_communities;
  Result made{{34, static_cast<double>(communities), share(), key % 7 == 0 ? kUndefined : share()},
              std::vector<u64>(size_t{kBins} * kBins),
              std::vector<u64>(kBins),
              {},
              {}};
  for (size_t i = 0; i < communities; ++i) {
    ++made.precision_recall[random() % made.precision_recall.size()];
    ++made.f1[random() % kBins];
    made.communities.rows.push_back({i + 1, i, share(), share(), share(), 2, 5, kUndefined, share()});
    made.communities.labels.push_back(std::string(key % 4, 'c') + std::to_string(i));
    made.communities.matches.emplace_back(i == 0 ? "" : "=truth");
  }
  if (key % 4 == 0) made.warnings = {"one", "two"};
  return made;
}

inline void append_datasets(Journal& journal, const Plan& plan) {
  for (const std::string& name : plan.datasets) journal.append(dataset(name));
}

inline void append_entry(Journal& journal, u64 key) {
  for (u32 index = 0; index < levels(key); ++index) journal.append(row(key, index), result(key, index));
}

inline Table finish(Output& output) {
  return output.finish({"commeval score", 1, 1, 0.5, {RankUsage{}}}, [](Table&) {});
}

/// Scores what is missing, backwards and spread over `groups`. Stops without finishing after `most` entries.
/// Returns how many it scored.
inline size_t run(const std::string& path, const Plan& plan, u32 groups = 1, size_t most = ~size_t{0},
                  bool overwrite = false) {
  Output output(path, overwrite);
  const u64 number = output.begin(plan);
  size_t scored = 0;
  for (u32 group = 0; group < groups; ++group) {
    Journal journal(path, number, group);
    append_datasets(journal, plan);
    for (size_t i = plan.entries.size(); i-- > 0;) {
      const Entry& entry = plan.entries[i];
      if (i % groups != group || !entry.in_shard || output.earlier().progress(entry.key).complete) continue;
      if (scored == most) return scored;
      append_entry(journal, entry.key);
      ++scored;
    }
    journal.close();
  }
  finish(output);
  return scored;
}

inline std::vector<std::string> texts(const Table& table, std::string_view name) {
  std::vector<std::string> cells;
  for (size_t i = 0; i < table.rows(); ++i) cells.push_back(table.at(name).text(i));
  return cells;
}

/// Succeeds if `action` throws an Error that mentions `words`.
inline testing::AssertionResult refuses(const std::function<void()>& action, std::string_view words) {
  try {
    action();
  } catch (const Error& error) {
    if (std::string_view(error.what()).find(words) != std::string_view::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the message is: " << error.what();
  }
  return testing::AssertionFailure() << "nothing was thrown";
}

}  // namespace commeval::store::sample
