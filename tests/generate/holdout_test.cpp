#include "commeval/generate/holdout.hpp"

#include <set>

#include "commeval/core/error.hpp"
#include "generate/in_folders.hpp"
#include "generate/random.hpp"

namespace commeval::generate {
namespace {

struct Row {
  Key first;
  Key second;
  double weight = 1;
};

class Holdout : public InFolders {
 protected:
  HoldoutCounts split(const comm::Communicator& ranks, const std::filesystem::path& folder) {
    options_.folder = folder;
    const auto read = [&] {
      EdgeList graph;
      graph.weighted = weighted_;
      PairBlock& block = graph.rows.emplace_back();
      const Range mine = slice(rows_.size(), ranks.size(), ranks.rank());
      for (const Row& row : std::span(rows_).subspan(mine.begin, mine.size())) {
        block.first.push_back(row.first);
        block.second.push_back(row.second);
        if (weighted_) block.weights.push_back(row.weight);
      }
      for (const auto& [key, text] : names_) {
        if (key % ranks.size() == ranks.rank()) graph.names.emplace_back().add(key, text);
      }
      return graph;
    };
    return write_holdout(ranks, read, options_);
  }

  void draw_rows(size_t count, u64 nodes) {
    Random random(7);
    for (size_t row = 0; row < count; ++row) rows_.push_back({random.below(nodes), random.below(nodes), random.unit()});
  }

  std::vector<Row> rows_;
  std::map<Key, std::string> names_;
  bool weighted_ = false;
  HoldoutOptions options_{.graph = "graph.txt", .folder = {}, .fraction = 0.25, .splits = 2};
};

TEST_F(Holdout, SplitsTheDistinctEdgesAndKeepsSelfLoops) {
  draw_rows(2000, 50);
  std::multiset<test::Words> distinct;
  u64 loops = 0;
  for (const Row& row : rows_) {
    const test::Words edge{std::to_string(std::min(row.first, row.second)),
                           std::to_string(std::max(row.first, row.second))};
    if (distinct.contains(edge)) continue;
    distinct.insert(edge);
    loops += row.first == row.second ? 1 : 0;
  }
  const HoldoutCounts counts = split(world_, shared_);
  EXPECT_EQ(counts.self_loops, loops);
  EXPECT_EQ(counts.merged_rows, rows_.size() - distinct.size());

  const Table hidden = table(shared_ / "hidden-0.txt");
  EXPECT_EQ(hidden.size(), (distinct.size() - loops + 2) / 4);
  for (const test::Words& edge : hidden) EXPECT_NE(edge[0], edge[1]);
  Table both = table(shared_ / "train-0.txt");
  both.insert(both.end(), hidden.begin(), hidden.end());
  EXPECT_TRUE(std::multiset(both.begin(), both.end()) == distinct);
  EXPECT_TRUE(hidden != table(shared_ / "hidden-1.txt"));
}

TEST_F(Holdout, FilesDoNotDependOnRanksThreadsOrRowOrder) {
  weighted_ = true;
  draw_rows(5000, 40);
  set_thread_count(1);
  split({}, own_ / "alone");
  std::reverse(rows_.begin(), rows_.end());
  set_thread_count(3);
  split(world_, shared_ / "together");
  EXPECT_TRUE(contents(own_ / "alone") == contents(shared_ / "together"));
}

TEST_F(Holdout, KeepsTheUsersIdsAndAddsWeights) {
  weighted_ = true;
  names_ = {{kTextKeyBit + 1, "Ana Ruiz"}, {kTextKeyBit + 2, "#tag"}};
  rows_ = {{kTextKeyBit + 2, kTextKeyBit + 1, 0.5}, {~Key{0} - 1, 7, 1e-9}, {kTextKeyBit + 1, kTextKeyBit + 2, 2}};
  options_.fraction = 0.5;
  split(world_, shared_);
  EXPECT_EQ((std::set{bytes(shared_ / "train-0.txt"), bytes(shared_ / "hidden-0.txt")}),
            (std::set<std::string>{"7\t18446744073709551614\t1e-09\n", "Ana Ruiz\t\"#tag\"\t2.5\n"}));
}

TEST_F(Holdout, HidesEveryEdgeEquallyOften) {
  for (Key node = 1; node <= 12; ++node) rows_.push_back({0, node});
  options_.splits = 400;
  split({}, own_.path());
  std::map<std::string, int> times;
  for (size_t number = 0; number < options_.splits; ++number) {
    for (const test::Words& edge : table(own_ / ("hidden-" + std::to_string(number) + ".txt"))) ++times[edge[1]];
  }
  ASSERT_EQ(times.size(), 12);
  for (const auto& edge : times) EXPECT_NEAR(edge.second, 100, 35) << "four standard deviations";
}

TEST_F(Holdout, RefusesAnEmptySideAndItsOwnInput) {
  rows_ = {{1, 2}, {2, 3}};
  options_.fraction = 0.1;
  EXPECT_THROW(split(world_, shared_), Error);

  options_.fraction = 0.5;
  options_.overwrite = true;
  own_.write("train-0.txt", "1 2\n");
  options_.graph = own_ / "train-0.txt";
  EXPECT_THROW(split({}, own_.path()), Error);
  EXPECT_EQ(own_.read("train-0.txt"), "1 2\n");
}

}  // namespace
}  // namespace commeval::generate
