#include "commeval/store/merge.hpp"

#include "store/in_folder.hpp"

namespace commeval::store {
namespace {

using sample::refuses;

class Merge : public InFolder {
 protected:
  static Plan shard_of(Plan plan, u32 index, u32 count) {
    plan.shard = {index, count};
    for (Entry& entry : plan.entries) entry.in_shard = mix(entry.key) % count == index;
    return plan;
  }

  std::string score(const Plan& plan) {
    std::string part = folder / ("part" + std::to_string(parts_++) + ".h5");
    sample::run(part, plan);
    return part;
  }

  Table merge_into_output(const Words& parts, bool overwrite = false) {
    return merge(parts, path, overwrite, {}, [](Table&) {});
  }

  testing::AssertionResult is_refused(const Words& parts, std::string_view words) {
    return refuses([&] { merge_into_output(parts); }, words);
  }

 private:
  size_t parts_ = 0;
};

TEST_F(Merge, EqualsTheUnshardedRunInAnyOrderAndWithEmptyShards) {
  Plan plan = sample::plan(9);
  plan.entries[4].parameters[0] = "0.10x";  // Only one shard sees that this parameter is text.
  plan.entries[5].parameters[0] = "0.10";
  const std::string whole = score(plan);
  for (const u32 count : {2U, 11U}) {
    Words parts;
    for (u32 index = count; index-- > 0;) parts.push_back(score(shard_of(plan, index, count)));
    merge_into_output(parts);
    expect_same_results(path, whole);
  }
  EXPECT_EQ(sample::run(path, plan), 0U);
}

TEST_F(Merge, NamesMissingRepeatedAndUnfinishedShards) {
  const Plan plan = sample::plan(20);
  const Words parts{score(shard_of(plan, 0, 6)), score(shard_of(plan, 4, 6))};
  EXPECT_TRUE(is_refused(parts, "shards 1-3, 5 of 6 are missing"));
  EXPECT_TRUE(is_refused({parts[1], parts[1]}, "is shard 4/6, and so is"));
  sample::run(folder / "stopped.h5", plan, 1, 2);
  EXPECT_TRUE(is_refused({folder / "stopped.h5"}, "stopped.h5: its run has not finished"));
  EXPECT_TRUE(is_refused({folder / "absent.h5"}, "absent.h5: is missing"));
  EXPECT_FALSE(std::filesystem::exists(path));
}

TEST_F(Merge, NamesWhatDiffers) {
  const Plan plan = sample::plan(8);
  const std::string first = score(shard_of(plan, 0, 2));
  Plan other = shard_of(plan, 1, 2);
  other.schema.settings[0].value = "none";
  EXPECT_TRUE(is_refused({first, score(other)}, "--weights is none, not auto"));
  EXPECT_TRUE(is_refused({first, score(shard_of(plan, 1, 3))}, "it is shard 1/3"));
  EXPECT_TRUE(is_refused({first, score(shard_of(sample::plan(9), 1, 2))}, "list different candidates"));
  other = shard_of(plan, 1, 2);
  other.entries[0].in_shard = !other.entries[0].in_shard;
  EXPECT_TRUE(is_refused({first, score(other)}, "divided the study in different ways"));

  const std::string changed = folder / "changed.h5";
  Output output(changed, false);
  Journal journal(changed, output.begin(sample::plan(1)), 0);
  journal.append(sample::dataset("first", 99));
  sample::append_entry(journal, 100);
  journal.close();
  sample::finish(output);
  EXPECT_TRUE(is_refused({score(plan), changed}, "the graph first.txt has changed"));
}

TEST_F(Merge, JoinsWholeRunsAndCountsSharedCandidatesOnce) {
  Plan later = sample::plan(10);
  later.entries.erase(later.entries.begin(), later.entries.begin() + 3);
  const std::string earlier = score(sample::plan(6));
  merge_into_output({earlier, score(later)});
  expect_same_results(path, score(sample::plan(10)));

  later.parameters[0] = "resolution";
  const Table scores = merge_into_output({earlier, score(later)});
  EXPECT_EQ(sample::texts(scores, "seed").back(), "");
  EXPECT_EQ(scores.at("resolution").reals().back(), 3);
}

TEST_F(Merge, ReplacesNeitherAnInputNorScoredResults) {
  sample::run(path, sample::plan(2));
  const std::string part = score(sample::plan(3));
  EXPECT_TRUE(is_refused({path, part}, "both an input and the output"));
  EXPECT_TRUE(is_refused({part}, "--overwrite"));
  EXPECT_EQ(merge_into_output({part}, true).rows(), 3U);
}

}  // namespace
}  // namespace commeval::store
