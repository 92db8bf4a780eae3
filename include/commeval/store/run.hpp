#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "commeval/core/timings.hpp"
#include "commeval/model/inputs.hpp"
#include "commeval/model/result.hpp"

namespace commeval::store {

/// An option that changes scores, such as {"--restrict-to-truth", "true"}. Rows made under other settings never mix.
struct Setting {
  std::string name;
  std::string value;
};

struct MeasureColumn {
  std::string name;
  std::string description;
  bool needs_partition_truth = false;  ///< Left out of /scores if no dataset has such a truth.
};

/// What all rows of one output have in common.
struct Schema {
  std::vector<Setting> settings;        ///< Other than the members below.
  std::vector<MeasureColumn> measures;  ///< In the order of `Result::values`.
  u32 bins = 0;                         ///< 0 if there are no histograms.
  bool communities = false;
};

struct Shard {
  u32 index = 0;
  u32 count = 1;
};

/// One candidate file of a study. It gives one row, or one for each of its levels or columns.
struct Entry {
  u64 key = 0;  ///< What a later run knows it by: a hash of its dataset's name, its path and its own options.
  u32 dataset = 0;
  std::string candidate;                ///< As the user named it.
  std::vector<std::string> parameters;  ///< One for each of `Plan::parameters`; empty where it has none.
  bool in_shard = true;
};

/// What a run sets out to score.
struct Plan {
  Schema schema;
  Shard shard;
  std::vector<std::string> datasets;    ///< Distinct names.
  std::vector<std::string> parameters;  ///< Each becomes a column, numeric if all its values are.
  std::vector<Entry> entries;           ///< Of the whole study, other shards included, in the order of the rows.
  u64 reading = 0;  ///< A hash of the options and files that all candidates are read with, on which shards must agree.
};

/// A dataset as it was loaded.
struct DatasetRecord {
  std::string name;
  std::optional<Origin> graph;
  std::optional<Origin> truth;
  DatasetFacts facts;
};

/// Which row of which entry a result belongs to, and how its candidate was read.
struct RowRecord {
  u64 key = 0;       ///< The entry's.
  u64 stamp = 0;     ///< Changes with the entry's files; 0 if unknown. A new stamp voids the entry's other rows.
  u32 index = 0;     ///< Among the entry's rows, from 0.
  bool last = true;  ///< The entry has no row of a higher index.
  std::string part;  ///< These three as in Memberships.
  u32 level = 1;
  bool top_level = true;
  Origin origin;
  std::string error;  ///< Empty unless the row failed.
};

/// What one rank spent.
struct RankUsage {
  std::array<double, kPhaseNames.size()> seconds{};
  u64 peak_memory = 0;  ///< Bytes.
  u64 bytes_sent = 0;
};

/// This process's highest resident memory so far, in bytes.
[[nodiscard]] u64 peak_memory();

/// The facts about a run that may differ from one to the next.
struct RunInfo {
  std::string command_line;
  u32 threads = 1;     ///< Of each rank.
  u32 group_size = 1;  ///< Ranks.
  double seconds = 0;  ///< Elapsed.
  std::vector<RankUsage> ranks;

  /// When the figures were taken, if rank 0 is this process. What it then spends on the file is added to them.
  std::optional<std::chrono::steady_clock::time_point> taken{};
};

}  // namespace commeval::store
