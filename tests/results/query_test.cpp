#include "commeval/results/finish.hpp"
#include "results/tables.hpp"

namespace commeval::results {
namespace {

const Table& sweep() {
  static const Table table = scores_from(R"(dataset candidate @seed modularity mdensity vi
    a s10 10 0.5   0.125 2
    a s2  2  0.25  0.375 1
    a s3  3  0.375 0.1875 -
    a s4  4  0.125 0.25  3
    b s1  1  0.125 0.125 0.5)");
  return table;
}

Query filtered(const Words& filters) { return {filters, {}, {}, {}, {}, {}, {}}; }
Query sorted(const Words& sort) { return {{}, {}, {}, {}, sort, {}, {}}; }
Query grouped(const Words& keys) { return {{}, keys, {}, {}, {}, {}, {}}; }
Query frontier(const Words& axes) { return {{}, {}, axes, {}, {}, {}, {}}; }

Words chosen(const Query& query) { return texts(select(sweep(), query).table, "candidate"); }

testing::AssertionResult is_refused(const Query& query, std::string_view words) {
  return refuses([&] { chosen(query); }, words);
}

TEST(Filters, KeepTheRowsThatMeetThemAll) {
  EXPECT_EQ(chosen(filtered({"modularity >= 0.25", "seed<10"})), (Words{"s2", "s3"}));
  EXPECT_EQ(chosen(filtered({"seed=2,1"})), (Words{"s2", "s1"}));
  EXPECT_EQ(chosen(filtered({"dataset!='a'"})), Words{"s1"});
  EXPECT_EQ(chosen(filtered({"vi=nan"})), Words{"s3"});
  EXPECT_EQ(chosen(filtered({"vi<=1"})), (Words{"s2", "s1"}));
  EXPECT_EQ(chosen(filtered({"candidate~s1"})), (Words{"s10", "s1"}));
  EXPECT_EQ(chosen(filtered({"candidate!~s?"})), Words{"s10"});
  EXPECT_EQ(chosen(filtered({"seed>99"})), Words{});
}

TEST(Queries, NameTheirMistakes) {
  EXPECT_TRUE(is_refused(filtered({"vi"}), "is not a condition"));
  EXPECT_TRUE(is_refused(filtered({"vi>low"}), "'low' is not one"));
  EXPECT_TRUE(is_refused(filtered({"dataset>a"}), "holds text"));
  EXPECT_TRUE(is_refused(sorted({"colour"}), "the columns are dataset, candidate"));
  EXPECT_TRUE(is_refused(sorted({"omega"}), "lack the measure 'omega'"));
  EXPECT_TRUE(is_refused(sorted({"vi:up"}), ":asc"));
  EXPECT_TRUE(is_refused(frontier({"vi"}), "two columns"));
  EXPECT_TRUE(is_refused(frontier({"vi", "dataset"}), "needs numbers"));
}

TEST(Sorting, PutsTheBestFirstAndTheUndefinedLast) {
  EXPECT_EQ(chosen(sorted({"modularity"})), (Words{"s10", "s3", "s2", "s4", "s1"}));
  EXPECT_EQ(chosen(sorted({"vi"})), (Words{"s1", "s2", "s10", "s4", "s3"}));
  EXPECT_EQ(chosen(sorted({"vi:desc"})), (Words{"s4", "s10", "s2", "s1", "s3"}));
  EXPECT_EQ(chosen(sorted({"candidate"})), (Words{"s1", "s2", "s3", "s4", "s10"}));
  EXPECT_EQ(chosen(sorted({"dataset:desc", "seed"})), (Words{"s1", "s2", "s3", "s4", "s10"}));
  const Table fractions = scores_from("candidate\nr0.5\nr10\nr0.25\nr2");
  EXPECT_EQ(texts(select(fractions, sorted({"candidate"})).table, "candidate"), (Words{"r0.25", "r0.5", "r2", "r10"}));
}

TEST(Columns, AreChosenAfterSortingAndTheLimit) {
  const Table table = select(sweep(), {{}, {}, {}, {}, {"vi"}, 2, {"seed", "graph"}}).table;
  ASSERT_EQ(table.columns.size(), 3U);
  EXPECT_EQ(texts(table, "seed"), (Words{"1", "2"}));
  EXPECT_EQ(table.columns.back().name, "mdensity");
}

TEST(Frontiers, AreTakenForEachDataset) {
  Table scores = sweep();
  add_frontiers(scores);
  EXPECT_EQ(texts(scores, "pareto_mdensity"), (Words{"1", "1", "1", "0", "1"}));
  EXPECT_EQ(texts(scores, "alpha_min"), (Words{"0.5", "0", "", "", "0"}));
  EXPECT_EQ(texts(scores, "alpha_max"), (Words{"1", "0.5", "", "", "1"}));
  EXPECT_EQ(scores.find("pareto_ccs"), nullptr);
}

TEST(Frontiers, SayWhyAndFollowTheFilters) {
  EXPECT_EQ(texts(select(sweep(), frontier({})).table, "why"),
            (Words{"highest modularity", "unbeaten trade-off", "highest mdensity", "best on both"}));
  EXPECT_EQ(chosen({{"seed!=2"}, {}, Words{}, {}, {}, {}, {}}), (Words{"s10", "s3", "s4", "s1"}));
  EXPECT_EQ(chosen(frontier({"modularity", "vi"})), (Words{"s10", "s2", "s1"}));
  EXPECT_EQ(chosen(frontier({"modularity", "vi:max"})), (Words{"s10", "s4", "s1"}));
}

TEST(Alpha, RanksEachDatasetByTwoFq) {
  const Table table = select(sweep(), {{}, {}, {}, 0.25, {}, {}, {}}).table;
  EXPECT_EQ(texts(table, "candidate"), (Words{"s2", "s3", "s10", "s4", "s1"}));
  EXPECT_EQ(table.at("two_fq").number(0), 0.25 * 0.25 + 0.75 * 0.375);
}

const Table& study() {
  static const Table table = scores_from(R"(@algorithm @seed level top_level status nf1
    louvain 1 1 0 ok     0.125
    louvain 1 2 1 ok     0.25
    louvain 2 1 1 ok     0.5
    louvain 3 1 1 ok     0.75
    infomap 1 1 1 ok     0.5
    infomap 2 1 1 ok     -
    infomap 4 1 1 failed -
    greedy  - 1 1 ok     0.125)");
  return table;
}

TEST(Grouping, TakesTopLevelsAndHidesNoRun) {
  const Table table = select(study(), grouped({"algorithm"})).table;
  EXPECT_EQ(texts(table, "algorithm"), (Words{"greedy", "infomap", "louvain"}));
  EXPECT_EQ(texts(table, "nf1_mean"), (Words{"0.125", "0.5", "0.5"}));
  EXPECT_EQ(texts(table, "nf1_std"), (Words{"", "", "0.25"}));
  EXPECT_EQ(texts(table, "nf1_count"), (Words{"1", "1", "3"}));
  EXPECT_EQ(texts(table, "runs"), (Words{"1", "2", "3"}));
  EXPECT_EQ(texts(table, "failed"), (Words{"0", "1", "0"}));
  EXPECT_EQ(texts(table, "missing"), (Words{"0", "1", "1"}));
}

TEST(Grouping, NeverPoolsLevels) {
  for (const Query& query : {Query{{"algorithm=louvain"}, {"level"}, {}, {}, {}, {}, {}},
                             Query{{"algorithm=louvain", "level<3"}, {"algorithm"}, {}, {}, {}, {}, {}}}) {
    const Table table = select(study(), query).table;
    EXPECT_EQ(texts(table, "runs"), (Words{"3", "1"}));
    EXPECT_EQ(texts(table, "missing"), (Words{"0", "0"}));
  }
}

TEST(Grouping, ComparesSizesWhereEveryRunHasItsOwnSeed) {
  const Table scores = scores_from("@algorithm @seed\na 11\na 12\na 13\nb 21\nb 22");
  EXPECT_EQ(texts(select(scores, grouped({"algorithm"})).table, "missing"), (Words{"0", "1"}));
}

TEST(Grouping, FiltersSortsAndFindsFrontiersOfMeans) {
  EXPECT_EQ(texts(select(study(), {{"runs>1"}, {"algorithm"}, {}, {}, {"nf1", "runs"}, {}, {}}).table, "algorithm"),
            (Words{"louvain", "infomap"}));
  const Table scores = scores_from(R"(dataset @mu @algorithm nf1 ari
    easy1 1 a 0.9 0.9
    easy2 1 a 0.7 0.7
    easy1 1 b 0.8 0.6
    hard1 5 a 0.2 0.1
    hard1 5 b 0.1 0.2)");
  const Table table = select(scores, {{}, {"mu", "algorithm"}, Words{"nf1", "ari"}, {}, {}, {}, {}}).table;
  EXPECT_EQ(texts(table, "mu"), (Words{"1", "5", "5"}));
  EXPECT_EQ(texts(table, "why"), (Words{"best on both", "highest nf1_mean", "highest ari_mean"}));
}

}  // namespace
}  // namespace commeval::results
