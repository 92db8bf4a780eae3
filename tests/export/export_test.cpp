#include <gmock/gmock.h>

#include "support/program.hpp"

namespace commeval::test {
namespace {

using testing::HasSubstr;

class Export : public testing::Test {
 protected:
  /// The rows after the header, or the message of a refusal.
  [[nodiscard]] std::string exported(const std::string& content, const Words& options = {}) const {
    folder.write("c", content);
    const Outcome outcome = folder.commeval(Words{"export", "c"} + options);
    EXPECT_EQ(outcome.status, outcome.err.empty() ? 0 : 2);
    if (outcome.status != 0) return outcome.err;
    EXPECT_THAT(outcome.out, testing::StartsWith("node,community\n"));
    return outcome.out.substr(outcome.out.find('\n') + 1);
  }

  Folder folder;
};

TEST_F(Export, WritesEachMembershipOnceWithTheFilesOwnNames) {
  EXPECT_EQ(exported("9 007 9\nb 9\n"), "9,0\n007,0\nb,1\n9,1\n");
  EXPECT_EQ(exported("a\tRed team\nb\t-1\nc\tRed team\n"), "a,Red team\nc,Red team\n");
}

TEST_F(Export, NeedsTheLevelOfAHierarchy) {
  const std::string tree = "1:1:1 0.5 \"a\" 5\n1:2:1 0.5 \"b\" 6\n";
  EXPECT_THAT(exported(tree), HasSubstr("--level"));
  EXPECT_EQ(exported(tree, {"--level", "1"}), "5,1:1\n6,1:2\n");
  EXPECT_EQ(exported(tree, {"--level", "2"}), "5,1\n6,1\n");
  EXPECT_THAT(exported(tree, {"--level", "3"}), HasSubstr("levels 1 to 2"));
}

TEST_F(Export, NamesTheRowsOfAVector) {
  folder.write("graph", "10 20\n20 30\n");
  folder.write("nodes", "z\ny\nx\n");
  EXPECT_EQ(exported("4\n4\n5\n"), "0,4\n1,4\n2,5\n");
  EXPECT_EQ(exported("4\n4\n5\n", {"--graph", "graph"}), "10,4\n20,4\n30,5\n");
  EXPECT_EQ(exported("4\n4\n5\n", {"--nodes", "nodes"}), "z,4\ny,4\nx,5\n");
}

TEST_F(Export, TakesARowOfAMatrix) {
  const std::string matrix = source_path("tests/fuzz/seeds/communities/matrix.npy");
  EXPECT_EQ(folder.commeval({"export", matrix, "--row", "0"}).out, "node,community\n1,0\n2,1\n3,2\n4,3\n5,4\n");
  EXPECT_THAT(folder.commeval({"export", matrix, "--row", "1"}).out, HasSubstr("\n0,5\n"));
  EXPECT_EQ(folder.commeval({"export", matrix, "--row", "2"}).status, 2);
  EXPECT_THAT(folder.commeval({"export", matrix}).err, HasSubstr("2 candidates"));
}

TEST_F(Export, TextStaysTextAndReadsBack) {
  const std::string rows = "'=1+1,'@team\n\"#tag\",'@team\n\"a,\"\"b\",x\n";
  EXPECT_EQ(exported("=1+1\t@team\n\"#tag\"\t@team\na,\"b\tx\n"), rows);
  EXPECT_EQ(exported("node,community\n" + rows), rows);
}

TEST_F(Export, ReplacesNoFileUnasked) {
  folder.write("c", "1 2 3\n");
  folder.write("out.csv", "precious");
  EXPECT_THAT(folder.commeval({"export", "c", "-o", "out.csv"}).err, HasSubstr("--overwrite"));
  EXPECT_THAT(folder.commeval({"export", "c", "-o", "./c", "--overwrite"}).err, HasSubstr("also an input"));
  EXPECT_EQ(folder.commeval({"export", "missing", "-o", "out.csv", "--overwrite"}).status, 2);
  EXPECT_EQ(folder.read("out.csv"), "precious");
  EXPECT_EQ(folder.commeval({"export", "c", "-o", "out.csv", "--overwrite"}).status, 0);
  EXPECT_EQ(folder.read("out.csv"), "node,community\n1,0\n2,0\n3,0\n");
  EXPECT_THAT(folder.commeval({"export", "c", "-o", "no/such.csv"}).err, HasSubstr("cannot write"));
}

TEST_F(Export, ReadsPipes) {
  folder.write("c", "1 2 3\n");
  const std::string script = R"(gzip -c c | "$0" export - --graph <(printf '1 2\n2 3\n'))";
  EXPECT_EQ(folder.run(Words{"bash", "-c", script} + commeval_command({})).out, "node,community\n1,0\n2,0\n3,0\n");
}

}  // namespace
}  // namespace commeval::test
