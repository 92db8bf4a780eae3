/// How the nodes that a file names, or a vector's rows, are fitted to those of the graph and the truth.

#include "input/files.hpp"

namespace commeval::input {
namespace {

using distribute::Dataset;
using distribute::NodeKey;
using distribute::NodeOrder;

class NodeSets : public Files {
 protected:
  /// Expects a file to score as the `lines` that spell it out.
  void expect_alike(const Dataset& dataset, std::string_view content, std::string_view lines) const {
    const std::string expected = scores(dataset, lines, {.format = "lines", .label_columns = {}});
    EXPECT_THAT(expected, testing::Not(testing::StartsWith("!")));
    EXPECT_EQ(scores(dataset, content), expected) << content;
  }

  const std::string triangles = "1 2\n2 3\n3 1\n3 4\n4 5\n5 6\n6 4\n";
  const std::string halves = "0\n0\n0\n1\n1\n1\n";
};

TEST_F(NodeSets, AVectorFollowsAscendingIds) {
  expect_alike(load({.graph = triangles}), "0\n0\n1\n1\n1\n1\n", "1 2\n3 4 5 6\n");
  expect_alike(load({.truth = "30 10 20\n9 100\n"}), "0\n1\n1\n1\n2\n", "9\n10 20 30\n100\n");
  expect_alike(load({.graph = "a b\nb c\nc d\n"}), "0\n1\n1\n1\n", "a\nb c d\n");
}

TEST_F(NodeSets, AVectorFollowsDeclaredOrGivenOrder) {
  const std::string gml = "graph [ node [ id 3 ] node [ id 1 ] node [ id 2 ] edge [ source 1 target 3 ] ]";
  expect_alike(load({.graph = gml}), "0\n0\n1\n", "3 1\n2\n");
  expect_alike(load({.graph = triangles, .nodes = "node\n6\n1\n2\n5\n4\n3\n"}), "0\n0\n1\n1\n1\n1\n", "6 1\n2 5 4 3\n");
  EXPECT_THAT(scores(load({.graph = triangles, .nodes = "1\n2\n"}), halves), refused("c", "--nodes lists 2"));
}

TEST_F(NodeSets, PaddingIsDroppedAndOtherLengthsAreRefused) {
  const Dataset dataset = load({.graph = "1 2\n2 5\n"});
  expect_alike(dataset, "7\n0\n0\n8\n9\n1\n", "1 2\n5\n");
  EXPECT_THAT(scores(dataset, "0\n0\n1\n1\n"), refused("c", "4 labels, one a row, but the graph has 3 nodes"));
}

TEST_F(NodeSets, AVectorInOrderOfAppearanceNeedsTheOption) {
  const std::string mixed = "1 3\n3 5\n5 1\n5 2\n2 4\n4 6\n6 2\n";
  EXPECT_THAT(scores(load({.graph = mixed}), halves), refused("c", "--node-order"));
  expect_alike(load({.graph = mixed, .fit = {NodeOrder::kAppearance}}), halves, "1 3 5\n2 4 6\n");
  expect_alike(load({.graph = mixed, .fit = {NodeOrder::kSorted}}), halves, "1 2 3\n4 5 6\n");
}

TEST_F(NodeSets, MismatchesAreRefusedUnlessAllowed) {
  const Dataset strict = load({.graph = triangles});
  const Dataset lenient = load({.graph = triangles, .fit = {.allow_mismatch = true}});
  for (const auto& [content, cause] : std::vector<std::array<std::string, 2>>{{"a b c\nd e f\n", "shares no node"},
                                                                              {"0 1 2\n3 4 5\n", "minus one"},
                                                                              {"2 3 4\n5 6 7\n", "plus one"},
                                                                              {"1 2 3\n4 5 99\n", "another graph"},
                                                                              {"1 0\n2 0\n3 0\n4 1\n", "cut short"}}) {
    EXPECT_THAT(scores(strict, content), refused("c", cause));
    EXPECT_THAT(scores(lenient, content), testing::Not(testing::StartsWith("!"))) << content;
  }
  expect_alike(strict, "1 0\n2 0\n4 1\n6 1\n", "1 2\n4 6\n");
  const auto shifted_truth = [&] { return load({.graph = triangles, .truth = "0 1 2\n3 4 5\n"}).truth_origin()->path; };
  EXPECT_THAT(outcome(shifted_truth), refused("t", "minus one"));
}

TEST_F(NodeSets, HeadingsAndFootersAreNoCommunities) {
  const Dataset numbered = load({.graph = triangles});
  EXPECT_THAT(scores(numbered, "1,0\n2,0\n3,0\n4,1\n5,1\n6,1\nTotal,6\n"), refused("c", "also names Total"));
  EXPECT_THAT(scores(numbered, "Group 1\n1 2 3\nGroup 2\n4 5 6\n"), refused("c", "also names Group"));
  EXPECT_THAT(scores(numbered, "0,1,2,3\n1,2,3,4.0\n5,6,,\n"), refused("c:1", "pandas"));
  const auto footed_truth = [&] {
    return load({.graph = triangles, .truth = "1 2 3\n4 5 6\nQ 5\n"}).truth_origin()->path;
  };
  EXPECT_THAT(outcome(footed_truth), refused("t", "also names Q"));
  EXPECT_THAT(scores(load({.graph = "1 2\n2 3\n3 a\n"}), "1 2 3\na b\n"), testing::Not(testing::StartsWith("!")));
}

TEST_F(NodeSets, NodesGoByIdOrLabel) {
  const Dataset named = load({.graph = "*Vertices 4\n1 a\n2 b\n3 c\n4 d\n*Edges\n1 2\n2 3\n"});
  expect_alike(named, "a b c\nd\n", "1 2 3\n4\n");

  const std::string gml =
      R"(graph [ node [ id 0 label "3" gt 1 ] node [ id 1 label "2" gt 1 ] node [ id 2 label "1" gt 1 ]
    node [ id 3 label "0" gt 2 ] edge [ source 0 target 1 ] edge [ source 1 target 2 ] ])";
  EXPECT_THAT(scores(load({.graph = gml}), "0 1 2\n3\n"), refused("c", "--node-key"));
  const std::string by_id =
      scores(load({.graph = gml, .truth = "0 1 2\n3\n", .fit = {.node_key = NodeKey::kId}}), "0 1 2\n3\n");
  EXPECT_THAT(by_id, testing::Not(testing::StartsWith("!")));
  EXPECT_EQ(scores(load({.graph = gml, .truth = gml, .fit = {.node_key = NodeKey::kLabel}}), "3 2 1\n0\n"), by_id);
  EXPECT_EQ(scores(load({.graph = gml, .truth = gml}), "0\n0\n0\n1\n"), by_id);
}

}  // namespace
}  // namespace commeval::input
