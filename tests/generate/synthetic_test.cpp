#include "commeval/generate/synthetic.hpp"

#include <set>

#include "commeval/core/error.hpp"
#include "generate/in_folders.hpp"
#include "generate/random.hpp"

namespace commeval::generate {
namespace {

class Synthetic : public InFolders {
 protected:
  SyntheticFiles write(const std::string& name) const { return write_synthetic({}, options_, own_ / name); }

  /// Each row with its two nodes in ascending order.
  static std::multiset<test::Words> edges(const std::filesystem::path& file) {
    Table rows = table(file);
    for (test::Words& row : rows) std::sort(row.begin(), row.begin() + 2);
    return {rows.begin(), rows.end()};
  }

  SyntheticOptions options_{.preset = presets()[0], .scale = 0.2, .partitions = 3, .spelling = {}};
};

TEST(Shuffle, IsAPermutationOfEverySize) {
  for (const u64 size : {1, 2, 3, 16, 17, 1000}) {
    const Shuffle shuffle(size, Random(size));
    std::set<u64> images;
    for (u64 value = 0; value < size; ++value) images.insert(shuffle(value));
    EXPECT_EQ(images.size(), size);
    EXPECT_EQ(*images.rbegin(), size - 1);
  }
}

TEST_F(Synthetic, BytesDependOnTheSeedAloneNotOnRanksOrThreads) {
  options_.scale = 4;
  for (const bool shuffled : {false, true}) {
    options_.spelling.shuffled = shuffled;
    options_.overwrite = true;
    set_thread_count(1);
    write("alone");
    set_thread_count(3);
    write_synthetic(world_, options_, shared_ / "together");
    EXPECT_TRUE(contents(own_ / "alone") == contents(shared_ / "together"));
    world_.barrier();
  }
  options_.seed = 2;
  write("other");
  for (const auto& file : contents(own_ / "other"))
    EXPECT_TRUE(file.second != bytes(own_ / "alone" / file.first)) << file.first;
}

TEST_F(Synthetic, EveryPresetGivesASortedSimpleGraphOnAllItsNodes) {
  for (const Preset& preset : presets()) {
    options_.preset = preset;
    options_.scale = 300.0 / static_cast<double>(preset.nodes);
    const SyntheticFiles files = write(std::string(preset.name));
    std::vector<std::pair<u64, u64>> rows;
    std::set<u64> nodes;
    for (const test::Words& row : table(files.graph)) {
      rows.emplace_back(std::stoul(row[0]), std::stoul(row[1]));
      ASSERT_LT(rows.back().first, rows.back().second);
      nodes.insert({rows.back().first, rows.back().second});
    }
    EXPECT_EQ(std::adjacent_find(rows.begin(), rows.end(), std::greater_equal()), rows.end()) << preset.name;
    EXPECT_EQ(rows.size(), files.edges);
    EXPECT_EQ(nodes.size(), 300);
    EXPECT_GT(*nodes.rbegin(), 299) << "ids have gaps";
  }
}

TEST_F(Synthetic, CountsFollowThePreset) {
  options_.preset = presets()[1];
  options_.scale = 0.005;
  const SyntheticFiles files = write("data");
  EXPECT_EQ(files.nodes, 19'990);
  EXPECT_NEAR(files.edges, 34.7e6 * 0.005, 34.7e6 * 0.005 * 0.03);
  EXPECT_NEAR(files.truth_memberships, 7e6 * 0.005, 7e6 * 0.005 * 0.05);
  EXPECT_EQ(table(files.truth).size(), 1437);
  EXPECT_EQ(table(files.candidates / "cover-0.txt").size(), 1437);
}

TEST_F(Synthetic, PartitionsRunFromFineToCoarseAndFollowTheEdges) {
  const SyntheticFiles files = write("data");
  std::vector<size_t> counts;
  std::map<std::string, std::string> label_of;
  for (const char* name : {"partition-2.tsv", "partition-0.tsv", "partition-1.tsv"}) {
    std::set<std::string> labels;
    for (const test::Words& row : table(files.candidates / name)) labels.insert(label_of[row[0]] = row[1]);
    counts.push_back(labels.size());
  }
  EXPECT_EQ(counts, (std::vector<size_t>{2, 125, 16}));
  EXPECT_EQ(label_of.size(), files.nodes);
  u64 inside = 0;
  for (const test::Words& row : table(files.graph)) inside += label_of.at(row[0]) == label_of.at(row[1]) ? 1 : 0;
  EXPECT_GT(inside, files.edges / 2);
}

TEST_F(Synthetic, RowOrdersKeepTheEdgesAndWeights) {
  options_.spelling.weighted = true;
  const SyntheticFiles plain = write("plain");
  options_.spelling.shuffled = true;
  const SyntheticFiles shuffled = write("shuffled");
  EXPECT_TRUE(bytes(shuffled.graph) != bytes(plain.graph));
  EXPECT_TRUE(edges(shuffled.graph) == edges(plain.graph));

  options_.spelling.both_directions = true;
  auto doubled = edges(plain.graph);
  doubled.merge(edges(plain.graph));
  EXPECT_TRUE(edges(write("twice").graph) == doubled);
}

TEST_F(Synthetic, NeverMixesWithEarlierFiles) {
  write("data");
  own_.write("data/candidates/mine.txt", "1 2 3\n");
  EXPECT_THROW(write("data"), Error);
  options_.overwrite = true;
  options_.partitions = 1;
  write("data");
  EXPECT_FALSE(exists(own_ / "data/candidates/partition-2.tsv"));
  EXPECT_EQ(own_.read("data/candidates/mine.txt"), "1 2 3\n");
}

TEST_F(Synthetic, RefusesSizesOutOfRange) {
  for (const double scale : {0.001, 1e6}) {
    options_.scale = scale;
    EXPECT_THROW(write("data"), Error);
  }
}

}  // namespace
}  // namespace commeval::generate
