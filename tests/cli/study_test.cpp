#include "cli/sandbox.hpp"

namespace commeval::test {
namespace {

class Study : public Sandbox {
 protected:
  /// Runs an example from configs/ in the sub-folder "study".
  Outcome run_example(const std::string& name, size_t ranks = 1, int status = 0) const {  // NOLINT(*-nodiscard)
    std::filesystem::copy(source_path("configs/" + name), folder / "study",
                          std::filesystem::copy_options::skip_existing);
    return expect(status, {"score", "--config", "study/" + name}, ranks);
  }

  /// Three datasets, each with two algorithms and two seeds.
  void write_lfr() const {
    for (unsigned seed = 0; const std::string mu : {"0.1", "0.25", "0.5"}) {
      const std::string dataset = "study/lfr/mu" + mu;
      folder.write(dataset + "/network.dat", graph(++seed));
      folder.write(dataset + "/community.dat", partition(++seed));
      for (const char* run : {"/infomap/seed2.clu", "/infomap/seed10.clu", "/leiden/seed2.clu", "/leiden/seed10.clu"}) {
        folder.write(dataset + run, partition(++seed));
      }
    }
  }

  [[nodiscard]] Rows show(const Words& arguments) const {
    return parse_csv(expect(0, Words{"show", "--format=csv"} + arguments).out);
  }
};

TEST_F(Study, TheLfrExampleScoresEachCandidateOnItsOwnDatasetAndReportsHoles) {
  write_lfr();
  std::filesystem::remove(folder / "study/lfr/mu0.25/leiden/seed2.clu");
  EXPECT_THAT(run_example("lfr.toml", 2).err,
              HasSubstr("no file for 1 of the 12 combinations: mu=0.25 algorithm=leiden seed=2"));
  const Rows rows = folder.scores("study/results/lfr.h5");
  ASSERT_EQ(rows.size(), 11U);
  EXPECT_EQ(rows[1].at("seed"), "10");
  EXPECT_EQ(rows[10].at("dataset"), "lfr-0.5");
  const std::string last = "study/lfr/mu0.5/";
  expect(0, {"score", "-g", last + "network.dat", "-t", last + "community.dat", last + "leiden/seed10.clu", "-o",
             "out.h5"});
  for (const char* name : {"modularity", "nf1"}) EXPECT_EQ(column(name), Words{rows[10].at(name)});

  const Rows groups = show({"study/results/lfr.h5", "--group-by", "algorithm,mu", "--filter", "missing>0"});
  ASSERT_EQ(groups.size(), 1U);
  EXPECT_EQ(groups[0].at("algorithm") + groups[0].at("mu"), "leiden0.25");
}

TEST_F(Study, CandidatesMeetOnlyTheirOwnGraph) {
  write_lfr();
  const Words graphs{"score", "--graph", "study/lfr/mu{mu}/network.dat", "-o", "out.h5", "--overwrite"};
  expect_refusal(graphs + Words{"study/lfr/*/leiden/seed2.clu"}, "seems to belong to mu=0.1");
  folder.write("runs.TSV", "Path\nabsent.clu\nstudy/lfr/mu0.5/leiden/seed2.clu\n");
  expect_refusal(graphs + Words{"runs.TSV"}, "seems to belong to mu=0.5");
  EXPECT_THAT(expect(0, graphs + Words{"truth.txt"}).err, HasSubstr("scored on every match"));

  folder.write("runs.csv", "path,graph\ntruth.txt,graph.txt\ntruth.txt,study/lfr/mu0.5/network.dat\n");
  expect_refusal(score({"runs.csv"}), "runs.csv:3: the column graph is only a parameter");

  folder.write("runs.csv", "Path;Mu\nstudy/lfr/mu0.5/leiden/seed2.clu;0,50\n");
  folder.write("more/0.1.clu", partition(1));
  folder.write("more/0.50.clu", partition(2));
  EXPECT_THAT(expect(0, graphs + Words{"runs.csv", "more/{mu}.clu"}).err,
              HasSubstr("leaving out 1 file whose values no dataset has, such as more/0.50.clu"));
  EXPECT_EQ(column("mu"), (Words{"0.1", "0.5"}));
}

TEST_F(Study, MergeNeitherMixesNorDropsRows) {
  folder.write("both.csv", "node,x,y\n1,1,1\n2,1,2\n3,2,2\n");
  for (const std::string label : {"x", "y"}) {
    const Words read{"both.csv", "--label-column", label, "--allow-mismatch"};
    expect(0, score(read, label + ".h5"));
    expect(0, score(read + Words{"both.csv", "--shard", label == "x" ? "0/2" : "1/2"}, label + "-shard.h5"));
  }
  expect_refusal({"merge", "x.h5", "y.h5", "-o", "out.h5"}, "both.csv with other hidden edges or reading options");
  expect_refusal({"merge", "x-shard.h5", "y-shard.h5", "-o", "out.h5"}, "an option that reads candidates");
  expect(0, score({"truth.txt"}, "other.h5"));
  expect(0, {"merge", "x.h5", "-o", "out.h5"});
  expect_refusal({"merge", "other.h5", "-o", "out.h5"}, "has 1 row of candidates that these files lack");
}

TEST_F(Study, AFileThatLooksLikeAnOptionGetsTheRemedy) {
  folder.write("-1.txt", partition(1));
  folder.write("-x.txt", partition(1));
  expect_refusal(score({"-x.txt"}), "./-x.txt");
  expect(0, score({"./-x.txt", "--", "-1.txt"}));
}

TEST_F(Study, ADryRunNeedsNoOutput) {
  write_runs(2);
  EXPECT_THAT(expect(0, {"score", "--graph", "graph.txt", kRuns, "--dry-run"}).out, HasSubstr("sbatch"));
}

TEST_F(Study, ABadDatasetFailsAloneAndIsRetried) {
  write_lfr();
  folder.write("study/lfr/mu0.25/network.dat", graph() + "5\n");
  EXPECT_THAT(run_example("lfr.toml", 3, 1).err, HasSubstr("mu0.25/network.dat:121"));
  EXPECT_EQ(std::ranges::count(column("status", "study/results/lfr.h5"), "ok"), 8);
  folder.write("study/lfr/mu0.25/network.dat", graph());
  EXPECT_THAT(run_example("lfr.toml").out, testing::ContainsRegex("4 scored.* 8 kept"));
}

TEST_F(Study, TheResolutionExampleGivesEachCandidateItsOwnResolution) {
  folder.write("study/graph.txt", graph());
  for (const char* run : {"0.5_seed1", "1_seed1"})
    folder.write("study/runs/leiden/resolution" + std::string(run) + ".txt", partition(3));
  run_example("resolution-sweep.toml");
  const Rows rows = folder.scores("study/results/resolution-sweep.h5");
  ASSERT_EQ(rows.size(), 2U);
  EXPECT_NEAR(std::stod(rows[0].at("modularity_resolution")),
              (std::stod(rows[0].at("modularity")) + std::stod(rows[0].at("edge_recall"))) / 2, 1e-12);
  EXPECT_EQ(rows[1].at("modularity_resolution"), rows[1].at("modularity"));
  EXPECT_EQ(show({"study/results/resolution-sweep.h5", "--group-by", "resolution", "--pareto"}).size(), 2U);
}

TEST_F(Study, TheSnapExampleTakesFourNetworksAndAManifest) {
  for (unsigned seed = 0; const std::string name : {"amazon", "dblp", "youtube", "lj"}) {
    folder.write("study/snap/com-" + name + ".ungraph.txt", graph(++seed));
    folder.write("study/snap/com-" + name + (name == "amazon" ? ".all.dedup.cmty.txt" : ".all.cmty.txt"), cover(seed));
    folder.write("study/detected/" + name + "/louvain.txt", partition(seed));
  }
  folder.write("study/detected/livejournal.csv", "path,algorithm\nlj/louvain.txt,blondel\n");
  ASSERT_EQ(folder.run({"gzip", "--recursive", "study/snap"}).status, 0);
  run_example("snap.toml");
  EXPECT_EQ(column("algorithm", "study/results/snap.h5"),
            (Words{"louvain", "", "louvain", "", "louvain", "", "blondel", ""}));
  EXPECT_EQ(column("candidate", "study/results/snap.h5").back(), "ego-networks");
}

TEST_F(Study, TheHoldoutExampleGivesEachCandidateItsOwnHiddenEdges) {
  folder.write("study/graph.txt", "1 2\n2 3\n1 3\n3 4\n4 5\n5 6\n4 6\n");
  folder.write("study/splits/hidden-1.txt", "1 2\n4 5\n");
  folder.write("study/splits/hidden-2.txt", "1 2\n3 4\n");
  for (const char* run : {"split1", "split2"})
    folder.write("study/runs/" + std::string(run) + "/a.txt", "1 2 3\n4 5 6\n");
  run_example("holdout.toml");
  EXPECT_EQ(column("holdout_recall", "study/results/holdout.h5"), (Words{"1", "0.5"}));
  folder.write("study/splits/hidden-1.txt", "3 4\n");
  EXPECT_THAT(run_example("holdout.toml").out, testing::ContainsRegex("1 scored.* 1 kept"));
  EXPECT_EQ(column("holdout_recall", "study/results/holdout.h5"), (Words{"0", "0.5"}));
}

TEST_F(Study, TheCommandLineWinsAndMistakesHaveALine) {
  write_runs(1);
  const std::string start = "graph = 'graph.txt'\ncandidates = ['runs/*']\noutput = 'file.h5'\n";
  folder.write("study.toml", start + "measures = ['mdensity']\n");
  expect(0, {"score", "--config=study.toml", "--measures=modularity", "-o", "out.h5"});
  EXPECT_FALSE(folder.scores("out.h5")[0].contains("mdensity"));
  EXPECT_FALSE(exists("file.h5"));
  for (const char* mistake :
       {"truht = 'truth.txt'", "communities = 'yes'", "weights = 'heavy'", "bins = ", "[dataset]"}) {
    folder.write("study.toml", start + mistake + "\n");
    expect_refusal({"score", "--config=study.toml"}, "study.toml:4");
  }
}

TEST_F(Study, NamesDatasetsByTheirPatternOrTheirPaths) {
  for (const std::string name : {"a", "b"}) {
    folder.write(name + "/graph.txt", graph());
    folder.write(name + "/run.tsv", partition(1));
  }
  expect(0, {"score", "-g", "{dataset}/graph.txt", "{dataset}/{algorithm}.tsv", "-o", "out.h5"});
  EXPECT_EQ(column("dataset"), (Words{"a", "b"}));
  folder.write("study.toml",
               "candidates = 'truth.txt'\n[[dataset]]\ngraph = 'a/graph.txt'\n[[dataset]]\ngraph = 'b/graph.txt'\n");
  expect(0, {"score", "--config=study.toml", "-o", "out.h5", "--overwrite"});
  EXPECT_EQ(column("dataset"), (Words{"a/graph.txt", "b/graph.txt"}));
}

TEST_F(Study, MergedShardsEqualTheUnshardedRun) {
  write_lfr();
  const Words job{"score",
                  "-g",
                  "study/lfr/mu{mu}/network.dat",
                  "-t",
                  "study/lfr/mu{mu}/community.dat",
                  "study/lfr/mu{mu}/{algorithm}/seed{seed}.clu",
                  "--communities"};
  expect(0, job + Words{"-o", "whole.h5"});
  for (const std::string shard : {"0", "1", "2", "3", "4"})
    expect(0, job + Words{"--shard", shard + "/5", "-o", shard + ".h5"});
  expect_refusal({"merge", "0.h5", "1.h5", "2.h5", "4.h5", "-o", "out.h5"}, "shard 3 of 5 is missing");
  const Words merge{"merge", "4.h5", "3.h5", "2.h5", "1.h5", "0.h5", "-o", "out.h5"};
  expect(0, merge);
  EXPECT_EQ(digest("out.h5"), digest("whole.h5"));

  folder.write("study/lfr/mu0.1/network.dat", graph(99));
  expect(0, job + Words{"--shard=0/5", "-o", "0.h5", "--overwrite"});
  expect_refusal(merge, "mu0.1/network.dat has changed");
}

}  // namespace
}  // namespace commeval::test
