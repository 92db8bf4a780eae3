#pragma once

#include "commeval/store/run.hpp"
#include "commeval/store/table.hpp"

namespace commeval::store {

/// The place of one entry in a results file.
struct Slot {
  u64 key = 0;
  u64 position = 0;  ///< Among the entries of the whole study.
  u32 dataset = 0;
  std::string candidate;
};

/// The shape of one results file: a plan, cut down to its shard.
struct Layout {
  Schema schema;
  Shard shard;
  u64 study = 0;    ///< A hash of the whole study's entries and of how they are read, equal in all its shards.
  u64 entries = 0;  ///< Of the whole study.
  std::vector<std::string> datasets;
  std::vector<Slot> slots;
  Table parameters;  ///< A row for each slot. Types are those of the whole study, so that shards agree.
};

[[nodiscard]] Layout lay_out(const Plan& plan);

/// The value of `Layout::study` for a layout that has every entry.
[[nodiscard]] u64 study_hash(const Layout& whole);

/// What differs, such as "--bins is 20, not 50"; empty if rows made under both may share a file.
[[nodiscard]] std::string schema_difference(const Schema& expected, const Schema& found);

}  // namespace commeval::store
