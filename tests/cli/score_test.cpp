#include "cli/sandbox.hpp"

namespace commeval::test {
namespace {

using Score = Sandbox;
using testing::ElementsAre;

TEST_F(Score, GivesTheValuesOfAWorkedExample) {
  folder.write("graph.txt", "1 2\n2 3\n1 3\n3 4\n4 5\n5 6\n4 6\n");
  folder.write("truth.txt", "1 2 3\n4 5 6\n");
  folder.write("one.txt", "1 2 3 4 5 6\n");
  const Outcome outcome = expect(0, score({"truth.txt", "one.txt"}));
  const Rows rows = folder.scores("out.h5");
  ASSERT_EQ(rows.size(), 2U);
  EXPECT_DOUBLE_EQ(std::stod(rows[0].at("modularity")), 5.0 / 14);
  EXPECT_EQ(rows[0].at("nf1"), "1");
  EXPECT_DOUBLE_EQ(std::stod(rows[1].at("nf1")), 1.0 / 3);
  EXPECT_EQ(rows[1].at("modularity"), "0");
  for (const char* text : {"6 nodes, 7 edges", "out.h5", "Best by nf1", "alpha_min", "left out"}) {
    EXPECT_THAT(outcome.out, HasSubstr(text));
  }
  EXPECT_FALSE(exists("out.h5.journal"));
}

TEST_F(Score, IsBitIdenticalOnEveryLayout) {
  write_runs(7);
  folder.write("cover.txt", cover(1));
  folder.write("hidden.txt", "1 2\n7 8\n30 31\n");
  folder.write("zipped.tsv", partition(9));
  ASSERT_EQ(folder.run({"gzip", "zipped.tsv"}).status, 0);
  const Words job{kRuns,           "cover.txt",      "zipped.tsv.gz", "--ego-networks", "--holdout=hidden.txt",
                  "--communities", "--measures=all", "--overwrite"};
  expect(0, score(job + Words{"--threads=1"}));
  const size_t expected = digest("out.h5");
  struct Layout {
    size_t ranks, group_size, threads;
  };
  for (const auto [ranks, group_size, threads] :
       {Layout{1, 1, 3}, {2, 2, 2}, {3, 1, 2}, {3, 3, 1}, {4, 2, 1}, {7, 3, 1}, {7, 7, 2}}) {
    expect(0, score(job + Words{"--group-size", std::to_string(group_size), "--threads", std::to_string(threads)}),
           ranks);
    EXPECT_EQ(digest("out.h5"), expected) << ranks << " ranks in groups of " << group_size;
  }
  EXPECT_EQ(
      folder.run(Words{"COMMEVAL_MESSAGE_CAP=5"} + commeval_command(score(job + Words{"--group-size=2"}), 4)).status,
      0);
  EXPECT_EQ(digest("out.h5"), expected) << "with short messages";
}

TEST_F(Score, TakesMoreRanksThanLines) {
  folder.write("graph.txt", "1 2\n2 3\n");
  folder.write("truth.txt", "1 2 3\n");
  expect(0, score({"truth.txt", "--group-size=7"}), 7);
  EXPECT_THAT(column("edge_recall"), ElementsAre("1"));
}

TEST_F(Score, LetsABadCandidateFailAlone) {
  write_runs(2);
  folder.write("torn.tsv", partition(3) + "61\t2\t\x01\n");
  folder.write("empty.tsv", "");
  const Words job =
      score({"runs/seed1.tsv", "torn.tsv", "absent.tsv", "empty.tsv", "runs", "runs/seed2.tsv", "--overwrite"});
  for (const auto& [ranks, group_size] : {std::pair(1U, "1"), {3U, "3"}, {3U, "1"}}) {
    const std::string err = expect(1, job + Words{"--group-size", group_size}, ranks).err;
    EXPECT_THAT(column("status"), ElementsAre("ok", "failed", "failed", "failed", "failed", "ok"));
    EXPECT_THAT(err, HasSubstr("'runs/*'"));
    EXPECT_THAT(column("error")[1], HasSubstr("torn.tsv:61"));
    for (const std::string& error : column("error")) {
      if (error.empty()) continue;
      EXPECT_THAT(err, HasSubstr(error));
      EXPECT_EQ(err.find(error), err.rfind(error)) << "printed more than once: " << error;
    }
  }
}

TEST_F(Score, EndsOnEveryRankIfTheGraphIsBad) {
  write_runs(4);
  folder.write("graph.txt", graph() + "17\n");
  expect_refusal(score({kRuns}), "graph.txt:121");
  expect_refusal(score({kRuns, "--group-size=3"}), "graph.txt:121", 3);
  expect_refusal(score({kRuns, "--group-size=1"}), "graph.txt:121", 3);
  EXPECT_FALSE(exists("out.h5"));
  EXPECT_FALSE(exists("out.h5.journal"));
}

TEST_F(Score, NamesMistakesOfUsage) {
  write_runs(1);
  expect_refusal({"score", kRuns, "-o", "out.h5"}, "give --graph, --truth or both");
  expect_refusal({"score", "--graph", "graph.txt", kRuns}, "-o FILE");
  expect_refusal({"score", "--graph", "absent.txt", kRuns, "-o", "out.h5"}, "absent.txt: No such file");
  expect_refusal({"score", "--graph", "graph.txt", kRuns, "-o", "out.h5", "--measures", "nmi"}, "needs --truth");
  expect_refusal(score({}), "no candidate");
  expect_refusal(score({"runs/{seed}.clu"}), "no file matches");
  expect_refusal(score({"runs/seed{nmi}.tsv"}), "already have a column 'nmi'");
  expect_refusal(score({kRuns, "--shard", "3/3"}), "--shard");
  expect_refusal(score({kRuns, "--bins", "0"}), "--bins");
  expect_refusal(score({kRuns, "--resolution", "gamma"}), "'gamma'");
  expect_refusal(score({kRuns, "--memory", "1M"}), "does not fit in memory");
  expect_refusal(score({kRuns, "--trutth", "x"}), "--trutth (did you mean '--truth'?)");
  expect_refusal(score({kRuns, "--measures", "nmi", "ari"}), "with commas");
  expect_refusal(score({kRuns}, "out.csv"), "show --format csv");
  expect_refusal({"score", "study.toml"}, "--config");
  expect_refusal(score({"-"}), "a single process", 2);
  EXPECT_FALSE(exists("out.h5"));
}

TEST_F(Score, OverwritesNeitherAnInputNorAForeignFile) {
  write_runs(1);
  folder.write("notes.txt", "precious");
  std::filesystem::create_symlink("graph.txt", folder / "link.h5");
  expect_refusal(score({kRuns, "--overwrite"}, "link.h5"), "also an input");
  expect_refusal(score({"runs/seed1.tsv", "--overwrite"}, "./runs/seed1.tsv"), "also an input");
  expect_refusal(score({kRuns, "--overwrite"}, "notes.txt"), "not a commeval results file");
  expect_refusal(score({kRuns}, "notes.txt/out.h5"), "notes.txt/out.h5");
  EXPECT_EQ(folder.read("notes.txt"), "precious");
  EXPECT_EQ(folder.read("graph.txt"), graph());
}

TEST_F(Score, SaysWhyAMeasureHasNoValues) {
  folder.write("truth.txt", cover(1));
  write_runs(1);
  EXPECT_THAT(expect(0, score({kRuns, "--measures=nmi"})).out, HasSubstr("Undefined for covers: nmi;"));
  EXPECT_THAT(expect(0, score({kRuns, "--overwrite"})).out, Not(HasSubstr("Undefined")));
}

TEST_F(Score, ReadsPipes) {
  write_runs(1);
  expect(0, score({"runs/seed1.tsv"}, "plain.h5"));
  const std::string script = "\"$0\" score -g <(cat graph.txt) -t truth.txt - -o out.h5 < runs/seed1.tsv";
  for (int run = 0; run < 2; ++run) {
    const Outcome outcome = folder.run(Words{"bash", "-c", script} + commeval_command({}));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(column("modularity"), column("modularity", "plain.h5"));
  }
}

TEST_F(Score, ChecksTheFilesInADryRunAndWritesNothing) {
  write_runs(3);
  const Outcome outcome = expect(0, score({kRuns, "--dry-run"}, "new/out.h5"));
  for (const char* text : {"3 as memberships", "seed", "per rank", "sbatch --nodes=1"})
    EXPECT_THAT(outcome.out, HasSubstr(text));
  EXPECT_THAT(expect(1, score({kRuns, "absent.tsv", "--dry-run"})).err, HasSubstr("absent.tsv"));
  EXPECT_FALSE(exists("new"));
  EXPECT_FALSE(exists("out.h5.journal"));
}

TEST_F(Score, RecordsEachRanksTime) {
  write_runs(3);
  expect(0, score({kRuns}), 2);
  std::map<std::string, double> slowest;
  for (const auto& row : parse_csv(expect(0, {"show", "out.h5", "--timings", "--format=csv"}).out)) {
    slowest[row.at("phase")] = std::stod(row.at("seconds_max"));
  }
  for (const char* phase : {"read_dataset", "read_candidates", "edges", "overlaps", "store"})
    EXPECT_GT(slowest[phase], 0) << phase;
}

TEST_F(Score, WarnsOfThreadsThatShareACore) {
  write_runs(1);
  const Words pinned{"taskset", "--cpu-list", std::to_string(sched_getcpu())};
  EXPECT_THAT(folder.run(pinned + commeval_command(score({kRuns, "--threads=4"}))).err,
              HasSubstr("4 threads share 1 core"));
  const Words unset{"env", "--unset=OMP_NUM_THREADS"};
  EXPECT_EQ(folder.run(unset + pinned + commeval_command(score({kRuns, "--overwrite"}))).err,
            "Scoring 1 file on 1 thread\n");
}

}  // namespace
}  // namespace commeval::test
