#include <gmock/gmock.h>

#include "commeval/core/error.hpp"
#include "study/grid.hpp"
#include "study/manifest.hpp"
#include "support/program.hpp"

namespace commeval::study {
namespace {

using test::Words;
using testing::HasSubstr;
using testing::ThrowsMessage;

class Finding : public testing::Test {
 protected:
  void touch(const Words& names) const {
    for (const std::string& name : names) folder.write(name, "");
  }

  [[nodiscard]] std::vector<Match> find(const std::string& text, const Bindings& given = {}) const {
    return Finder(folder / "out.h5").find({text, folder.path()}, given);
  }

  [[nodiscard]] Words names(const std::string& text, const Bindings& given = {}) const {
    Words found;
    for (const Match& match : find(text, given)) found.push_back(match.name);
    return found;
  }

  [[nodiscard]] Manifest manifest(const std::string& text) const {
    folder.write("runs.csv", text);
    return read_manifest(folder / "runs.csv");
  }

  test::Folder folder;
};

TEST_F(Finding, OrdersMatchesAsPeopleCount) {
  touch({"r10.txt", "r0.5.txt", "r2.txt", "r1e-3.txt", "r0.25.txt", "rbest.txt"});
  EXPECT_EQ(names("r{r}.txt"), (Words{"r1e-3.txt", "r0.25.txt", "r0.5.txt", "r2.txt", "r10.txt", "rbest.txt"}));
  EXPECT_EQ(names("r[12]*.txt").back(), "r10.txt");
}

TEST_F(Finding, BindsANameOnceAndNeverAcrossFolders) {
  touch({"a/a_1.txt", "a/b_1.txt", "a/deep/a_2.txt", "x*/x*_3.txt", "xy/x*_4.txt"});
  EXPECT_EQ(names("{name}/{name}_{seed}.txt"), (Words{"a/a_1.txt", "x*/x*_3.txt"}));
  EXPECT_EQ(names("{name}/*.txt", {{"name", "x*"}}), Words{"x*/x*_3.txt"});
  EXPECT_EQ(names("**/a_?.txt"), (Words{"a/a_1.txt", "a/deep/a_2.txt"}));
  EXPECT_EQ(find("a/deep/{name}_{seed}.txt").at(0).values, (Bindings{{"name", "a"}, {"seed", "2"}}));
}

TEST_F(Finding, KeepsNumbersWholeWhereItCan) {
  touch({"a/leiden-1e-3", "a/label-prop-12", "b/leiden.0.5.txt", "c/run12.txt", "d/1.2", "old [1]/x"});
  EXPECT_EQ(find("a/{a}-{max-r}").at(1).values, (Bindings{{"a", "leiden"}, {"max-r", "1e-3"}}));
  EXPECT_EQ(find("a/{a}-{r}").at(0).values, (Bindings{{"a", "label-prop"}, {"r", "12"}}));
  EXPECT_EQ(find("b/{a}.{r}.txt").at(0).values, (Bindings{{"a", "leiden"}, {"r", "0.5"}}));
  EXPECT_EQ(find("c/{a}{seed}.txt").at(0).values, (Bindings{{"a", "run"}, {"seed", "12"}}));
  EXPECT_EQ(find("c/*{seed}.txt").at(0).values, (Bindings{{"seed", "12"}}));
  EXPECT_EQ(find("d/{a}.{b}").at(0).values, (Bindings{{"a", "1"}, {"b", "2"}}));
  EXPECT_EQ(names("old [1]/*"), Words{"old [1]/x"});
}

TEST_F(Finding, SkipsHiddenFilesAndTheOutputAndTakesARealNameLiterally) {
  touch({"run[1].txt", "run1.txt", ".hidden", "out.h5", "out.h5.journal/lock"});
  EXPECT_EQ(names("**"), (Words{"run1.txt", "run[1].txt"}));
  EXPECT_EQ(names("run[1].txt"), Words{"run[1].txt"});
}

TEST_F(Finding, ReadsAManifestHoweverItWasSaved) {
  for (const char* text :
       {"path,r\na b.txt,0.5\n", "\xEF\xBB\xBFPath;r\r\n\r\n\"a b.txt\";0,5\r\n;\r\n", "# runs\nr\tpath\n0.5\ta b.txt",
        ",path,r\n0, a b.txt ,0.5\n", "Runs of May,\npath,r\na b.txt,0.5\n", "sep=;\npath;r\na b.txt;0,5\n",
        "path,r\ra b.txt,0.5\r", "path,r\na b.txt,0.5,\n", "path\tr\na b.txt\t0,5\n",
        "\"path\";\"r\";\"k\"\n\"a b.txt\";\"0,5\";NA\n", "#,path,r\n,a b.txt,0.5\n"}) {
    const Manifest table = manifest(text);
    ASSERT_EQ(table.rows.size(), 1U) << text;
    EXPECT_EQ(table.rows[0].path, "a b.txt") << text;
    EXPECT_EQ(table.rows[0].values, (Bindings{{"r", "0.5"}})) << text;
  }
}

TEST_F(Finding, NamesTheFaultOfAManifest) {
  const std::map<std::string, std::string> faults{{"file,r\na,1\n", "a column called path"},
                                                  {"path,r\na,0,5\n", "runs.csv:2: the row has 3 fields"},
                                                  {"path,r\n\"a,1\n", "never closed"},
                                                  {"path,r,r\na,1,2\n", "two columns"},
                                                  {"path,r\n,1\n", "runs.csv:2: the path is empty"},
                                                  {"path\n", "no candidate"}};
  for (const auto& fault : faults) {
    EXPECT_THAT([&] { return manifest(fault.first); }, ThrowsMessage<Error>(HasSubstr(fault.second)));
  }
}

TEST(Holes, AreCountedAndTheFirstNamed) {
  Grid grid({"a", "b"});
  grid.add({{"a", "1"}, {"b", "x"}});
  EXPECT_EQ(grid.holes(), "");
  grid.add({{"a", "2"}, {"b", "y"}});
  EXPECT_EQ(grid.holes(), "no file for 2 of the 4 combinations: a=1 b=y; a=2 b=x");
}

}  // namespace
}  // namespace commeval::study
