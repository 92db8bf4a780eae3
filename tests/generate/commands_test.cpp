#include <gmock/gmock.h>

#include <set>
#include <sstream>

#include "commeval/comm/runtime.hpp"
#include "support/program.hpp"

namespace commeval::generate {
namespace {

std::multiset<std::string> lines_of(const std::string& text) {
  std::multiset<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.insert(line);
  return lines;
}

class HoldoutCommand : public testing::Test {
 protected:
  void SetUp() override {
    if (comm::world().size() > 1) GTEST_SKIP() << "It starts its own ranks";
    folder_.write("edges.csv",
                  "Source,Target\r\nAna Ruiz,Bo\r\nBo,Cy\r\nCy,Ana Ruiz\r\nCy,7\r\nBo,Ana Ruiz\r\n7,7\r\n");
  }

  [[nodiscard]] test::Outcome split(const test::Words& more, size_t ranks = 1) const {
    using test::operator+;
    return folder_.commeval(test::Words{"holdout", "--graph", "edges.csv", "--fraction", "0.5"} + more, ranks);
  }

  test::Folder folder_;
};

TEST_F(HoldoutCommand, WritesTheSameFilesAtAnyRankCount) {
  const test::Outcome alone = split({"--splits", "2", "-o", "alone"});
  ASSERT_EQ(alone.status, 0) << alone.err;
  EXPECT_THAT(alone.out, testing::HasSubstr("5 edges, 1 self-loops, 1 merged rows"));
  ASSERT_EQ(split({"--splits", "2", "-o", "together"}, 3).status, 0);
  for (const std::string name : {"train-0.txt", "hidden-0.txt", "train-1.txt", "hidden-1.txt"}) {
    EXPECT_EQ(folder_.read("alone/" + name), folder_.read("together/" + name));
    EXPECT_EQ(lines_of(folder_.read("alone/" + name)).size(), name.starts_with("train") ? 3 : 2);
  }
}

TEST_F(HoldoutCommand, ReplacesEarlierSplitsOnlyWhenToldAndAble) {
  ASSERT_EQ(split({"--splits", "2", "-o", "out"}).status, 0);
  const std::string before = folder_.read("out/hidden-1.txt");
  EXPECT_THAT(split({"-o", "out"}).err, testing::HasSubstr("--overwrite"));
  EXPECT_EQ(folder_.commeval({"holdout", "--graph", "missing.txt", "--overwrite", "-o", "out"}).status, 2);
  EXPECT_EQ(folder_.read("out/hidden-1.txt"), before);

  ASSERT_EQ(split({"--splits", "1", "--overwrite", "-o", "out"}).status, 0);
  EXPECT_FALSE(std::filesystem::exists(folder_ / "out/hidden-1.txt"));
}

}  // namespace
}  // namespace commeval::generate
