#include "cli/sandbox.hpp"

namespace commeval::test {
namespace {

class Compare : public Sandbox {
 protected:
  [[nodiscard]] Rows matrix(const std::string& measure) const {
    return parse_csv(expect(0, {"show", "out.h5", "--matrix", measure, "--format=csv"}).out);
  }

  /// Column j of each matrix must be what `score` gives with file j as the truth.
  void expect_as_score(const Words& files, const Words& measures) const {
    Words options;
    for (const std::string& measure : measures) options.push_back("--measures=" + measure);
    expect(0, Words{"compare", "-o", "out.h5"} + files + options);
    std::vector<Rows> expected;
    for (const std::string& truth : files) {
      expect(0, Words{"score", "--truth", truth, "-o", "score.h5", "--overwrite"} + files + options);
      expected.push_back(folder.scores("score.h5"));
    }
    for (const std::string& measure : measures) {
      const Rows cells = matrix(measure);
      for (size_t cell = 0; cell < files.size() * files.size(); ++cell) {
        const size_t i = cell / files.size();
        const size_t j = cell % files.size();
        const std::string& found = cells.at(i).at(std::to_string(j + 1));
        const std::string& wanted = expected[j][i].at(measure);
        ASSERT_EQ(found.empty(), wanted.empty()) << measure << i << j;
        if (!found.empty()) {
          EXPECT_NEAR(std::stod(found), std::stod(wanted), 1e-12) << measure << i << j;
        }
      }
    }
  }
};

TEST_F(Compare, AgreesWithScoreAlsoWhereNodesDiffer) {
  write_runs(2);
  folder.write("part.tsv", partition(3, 45));
  folder.write("cover.txt", cover(1));
  const Words files{"runs/seed1.tsv", "part.tsv", "cover.txt", "runs/seed2.tsv"};
  expect_as_score(files, {"nmi", "ari", "vi", "ami", "split_join"});
  expect_as_score(files, {"onmi_max", "onmi_lfk", "omega", "f1a", "f1p"});
  expect_as_score(files, {"nf1", "pair_recall"});
}

TEST_F(Compare, IsBitIdenticalOnEveryLayoutAndInLittleMemory) {
  write_runs(6);
  folder.write("part.tsv", partition(3, 45));
  const Words job{"compare", kRuns, "part.tsv", "--measures=nmi,f1h", "-o", "out.h5"};
  const auto results = [&] { return digest("out.h5", {"/candidates", "/matrix"}); };
  expect(0, job + Words{"--threads=1"});
  const size_t expected = results();
  for (const auto& [ranks, option] : {std::pair(1U, "--threads=3"),
                                      {1U, "--memory=1M"},
                                      {3U, "--threads=1"},
                                      {4U, "--group-size=2"},
                                      {2U, "--memory=1M"}}) {
    expect(0, job + Words{option}, ranks);
    EXPECT_EQ(results(), expected) << ranks << " ranks, " << option;
  }
}

TEST_F(Compare, FindsTheCentralCandidateAndTheStableDetector) {
  for (unsigned seed = 1; seed <= 3; ++seed) {
    folder.write("steady/" + std::to_string(seed) + ".tsv", partition(7));
    folder.write("erratic/" + std::to_string(seed) + ".tsv", partition(seed));
  }
  const Outcome outcome = expect(0, {"compare", "{algorithm}/{seed}.tsv", "-o", "out.h5"});
  EXPECT_THAT(outcome.out,
              testing::ContainsRegex("Most central[^/]*steady/1.*Most stable across seed:\n[^\n]*\nsteady"));
  const Rows cells = matrix("nmi");
  const Rows rows = folder.scores("out.h5");
  const auto cell = [&](const char* number) { return std::stod(cells[0].at(number)); };
  EXPECT_DOUBLE_EQ(std::stod(rows[0].at("nmi_stability")), (cell("2") + cell("3")) / 2);
  EXPECT_DOUBLE_EQ(std::stod(rows[0].at("nmi")), (cell("2") + cell("3") + 3 * cell("4")) / 5);
  EXPECT_EQ(rows[5].at("nmi_stability"), "1");
}

TEST_F(Compare, BlamesOnlyTheCandidatesAtFault) {
  write_runs(2);
  folder.write("other.txt", "101 102 103\n104 105 106\n");
  const Outcome outcome = expect(1, {"compare", "other.txt", kRuns, "absent.tsv", "-o", "out.h5"}, 2);
  EXPECT_THAT(outcome.err, HasSubstr("shares no node"));
  EXPECT_EQ(column("status"), (Words{"failed", "ok", "ok", "failed"}));
  EXPECT_EQ(column("nmi")[1], matrix("nmi")[1].at("3"));
  EXPECT_EQ(matrix("nmi")[0].at("1"), "");
}

TEST_F(Compare, GivesLabelVectorsTheNodesOfTheOtherFiles) {
  std::string vector;
  for (const size_t label : labels(0)) vector += std::to_string(label) + "\n";
  folder.write("vector.txt", vector);
  for (const Words& files : {Words{"vector.txt", "truth.txt"},
                             {"truth.txt", "vector.txt"},
                             {"vector.txt", "truth.txt", "-g", "graph.txt"}}) {
    expect(0, Words{"compare", "-o", "out.h5"} + files);
    EXPECT_EQ(column("ari"), (Words{"1", "1"}));
  }
}

TEST_F(Compare, RefusesWhatItCannotDo) {
  write_runs(2);
  expect_refusal({"compare", "truth.txt", "-o", "out.h5"}, "at least two");
  expect_refusal({"compare", kRuns, "--measures=modularity", "-o", "out.h5"}, "does not measure agreement");
  expect_refusal({"compare", kRuns, "--across=run", "-o", "out.h5"}, "'run'");
  expect_refusal({"compare", kRuns, "-o", "runs/../runs/seed1.tsv", "runs/seed1.tsv"}, "also an input");
  expect(0, score({kRuns}));
  expect_refusal({"compare", kRuns, "-o", "out.h5"}, "holds scores");
}

}  // namespace
}  // namespace commeval::test
