#include "results/tables.hpp"
#include "store/in_folder.hpp"

namespace commeval::results {
namespace {

namespace sample = store::sample;
using test::operator+;

class Show : public store::InFolder {
 protected:
  [[nodiscard]] test::Rows show(const Words& options) const {
    const test::Outcome outcome = folder.commeval(Words{"show", "results.h5", "--format", "csv"} + options);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return test::parse_csv(outcome.out);
  }

  /// The named column of every piece, end to end.
  [[nodiscard]] Words communities(const Query& query, const std::string& column, size_t& pieces) const {
    const store::Reader reader(path);
    Words cells;
    pieces = 0;
    select_communities(reader, reader.scores(), query, true, [&](const View& view) {
      std::ranges::copy(texts(view.table, column), std::back_inserter(cells));
      ++pieces;
    });
    return cells;
  }
};

TEST_F(Show, WorksOnAnUnfinishedRun) {
  sample::run(path, sample::plan(4), 1, 3);
  const test::Outcome outcome = folder.commeval({"show", "results.h5"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_NE(outcome.err.find("is unfinished: 3 rows done, 1 file pending"), std::string::npos) << outcome.err;
  const test::Rows rows = show({});
  ASSERT_EQ(rows.size(), 4U);
  EXPECT_EQ(rows[0].at("status"), "pending");
  EXPECT_EQ(rows[2].at("pareto_mdensity"), "1");
  EXPECT_EQ(show({"--communities", "--filter", "candidate=runs/2.clu"}).size(),
            sample::result(102).communities.rows.size());
}

/// The file is never made again: results of any age must stay readable.
TEST_F(Show, OpensAllOfAFileOfFormatVersionOne) {
  std::filesystem::copy(test::source_path("tests/results/data/format-1.h5"), path);
  const test::Rows rows = show({});
  ASSERT_EQ(rows.size(), 3U);
  EXPECT_EQ(rows[0].at("status") + " " + rows[0].at("algorithm"), "failed empty");
  EXPECT_DOUBLE_EQ(std::stod(rows[1].at("modularity")), 5.0 / 14);
  EXPECT_DOUBLE_EQ(std::stod(rows[2].at("nf1")), 1.0 / 3);
  EXPECT_EQ(show({"--pareto"}).at(0).at("candidate"), "halves-1.txt");
  EXPECT_EQ(show({"--datasets"}).at(0).at("edges"), "7");
  EXPECT_EQ(show({"--sources"}).at(1).at("format"), "lines");
  EXPECT_EQ(show({"--timings"}).at(0).at("phase"), "read_dataset");
  EXPECT_EQ(show({"--communities"}).at(2).at("inside_edges"), "7");

  // Merging reads the histograms too.
  EXPECT_EQ(folder.commeval({"merge", "results.h5", "-o", "copy.h5"}).status, 1);
  for (const char* group : {"/histograms", "/communities"}) {
    EXPECT_EQ(folder.run({"h5diff", "results.h5", "copy.h5", group}).status, 0) << group;
  }
}

TEST_F(Show, TakesItsOptions) {
  sample::run(path, sample::plan(12));
  const test::Rows groups =
      show({"--group-by", "dataset,algorithm", "--filter", "seed<3", "--sort", "runs", "-n", "1"});
  ASSERT_EQ(groups.size(), 1U);
  EXPECT_EQ(groups[0].at("algorithm") + groups[0].at("runs"), "léiden3");
  EXPECT_TRUE(show({"--pareto", "--alpha", "1"}).front().contains("two_fq"));
  EXPECT_EQ(show({"--datasets"}).at(1).at("nodes"), "34");
  EXPECT_EQ(show({"--sources"}).at(0).at("warnings"), "one\ntwo");
  EXPECT_EQ(show({"--timings"}).size(), kPhaseNames.size());
  for (const Words& wrong : {Words{"--alpha", "2"}, Words{"--matrix"}, Words{"--datasets", "--timings"}}) {
    EXPECT_EQ(folder.commeval(Words{"show", "results.h5"} + wrong).status, 2);
  }
}

TEST_F(Show, StreamsAndRanksManyCommunities) {
  const store::Plan plan = sample::plan(3);
  std::vector<double> all;
  {
    store::Output output(path, false);
    store::Journal journal(path, output.begin(plan), 0);
    sample::append_datasets(journal, plan);
    for (const store::Entry& entry : plan.entries) {
      const Result result = sample::result(entry.key, 0, 150'000);
      for (const CommunityRow& row : result.communities.rows) all.push_back(row.f1);
      journal.append(sample::row(entry.key), result);
    }
    journal.close();
    sample::finish(output);
  }
  size_t pieces = 0;
  const auto first = [&](size_t count) {
    return texts({{{"f1", "", store::Reals(all.begin(), all.begin() + static_cast<i64>(count))}}}, "f1");
  };
  EXPECT_EQ(communities({}, "f1", pieces), first(all.size()));
  EXPECT_GT(pieces, 1U);
  EXPECT_EQ(communities({{}, {}, {}, {}, {}, 100'000, {}}, "f1", pieces), first(100'000));
  std::erase(all, 0);
  std::ranges::sort(all);
  EXPECT_EQ(communities({{"f1>0"}, {}, {}, {}, {"f1:asc"}, 900, {}}, "f1", pieces), first(900));
}

TEST_F(Show, PrintsAComparisonsMatrix) {
  store::write_comparison(path, {{{text_column("candidate", {"a", "b"})}}, {{{"f1a", ""}, {1, 0.25, 0.5, 1}}}, {}}, {});
  EXPECT_EQ(folder.commeval({"show", "results.h5", "--matrix", "f1a", "--format", "csv"}).out,
            "candidate,number,1,2\na,1,1,0.25\nb,2,0.5,1\n");
}

TEST_F(Show, MergeRecomputesFrontiers) {
  store::Plan plan = sample::plan(12);
  sample::run(folder / "whole.h5", plan);
  for (const u32 shard : {0U, 1U}) {
    plan.shard = {shard, 2};
    for (store::Entry& entry : plan.entries) entry.in_shard = entry.key / 2 % 2 == shard;
    sample::run(folder / (std::to_string(shard) + ".h5"), plan);
  }
  const test::Outcome lacking = folder.commeval({"merge", "1.h5", "-o", "results.h5"});
  EXPECT_EQ(lacking.status, 2);
  EXPECT_NE(lacking.err.find("shard 0 of 2 is missing"), std::string::npos) << lacking.err;
  ASSERT_EQ(folder.commeval({"merge", "1.h5", "0.h5", "-o", "results.h5"}).status, 0);
  EXPECT_EQ(show({"--filter", "pareto_mdensity=1", "--sort", "dataset,modularity", "--columns", "candidate,alpha_min"}),
            test::parse_csv(
                folder.commeval({"show", "whole.h5", "--pareto", "--format", "csv", "--columns", "candidate,alpha_min"})
                    .out));
}

}  // namespace
}  // namespace commeval::results
