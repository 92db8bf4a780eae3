#include <gmock/gmock.h>

#include <random>

#include "commeval/comm/runtime.hpp"
#include "commeval/core/error.hpp"
#include "distribute/example.hpp"

namespace commeval::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

std::vector<Edge> two_triangles() { return {{1, 2}, {2, 3}, {3, 1}, {4, 5}, {5, 6}, {6, 4}, {3, 4}}; }

template <typename Label>
Cover label_nodes(Key nodes, const Label& label) {
  Cover cover;
  for (Key node = 0; node < nodes; ++node) cover[label(node)].insert(node);
  return cover;
}

TEST(KnownValues, TwoTriangles) {
  const Result result =
      evaluate(comm::world(), {.edges = two_triangles(), .candidate = {{0, {1, 2, 3}}, {1, {4, 5, 6}}}});
  for (const auto& [name, value] : std::map<std::string, double>{{"modularity", 5. / 14},
                                                                 {"mdensity", 2. / 7},
                                                                 {"edge_precision", 1},
                                                                 {"edge_recall", 6. / 7},
                                                                 {"csize", 3. / 5},
                                                                 {"ccs", 1. / 2},
                                                                 {"density_gain", 5. / 12},
                                                                 {"modularity_uniform", 16. / 35}}) {
    EXPECT_DOUBLE_EQ(value_of(result, name), value) << name;
  }
}

TEST(KnownValues, ACoverAgreesWithItself) {
  const Cover cover{{0, {1, 2, 3, 4}}, {1, {4, 5, 6}}};
  const Result result = evaluate(comm::world(), {.truth = cover, .candidate = cover});
  for (const char* name : {"f1_mean", "nf1", "onmi_max", "onmi_lfk", "omega", "f1a", "f1h", "f1p"}) {
    EXPECT_DOUBLE_EQ(value_of(result, name), 1) << name;
  }
}

TEST(KnownValues, ANodeInThousandsOfCommunities) {
  Cover cover;
  for (Key x = 0; x < 2500; ++x) cover[x] = {0, 1 + x};
  const Result result = evaluate(comm::world(), {.truth = Cover{{0, {0, 1, 2}}}, .candidate = cover});
  EXPECT_DOUBLE_EQ(value_of(result, "f1_mean"), (2 * 0.8 + 2498 * 0.4) / 2500);
}

TEST(KnownValues, PairCountsDoNotOverflow) {
  if (comm::world().size() > 3) GTEST_SKIP() << "slow to set up on every rank";
  const Result result = evaluate(comm::world(), {.truth = label_nodes(200'000, [](Key i) { return i % 2; }),
                                                 .candidate = label_nodes(200'000, [](Key i) { return i / 2 % 2; })});
  EXPECT_DOUBLE_EQ(value_of(result, "ari"), -1.0 / 199'998);
  EXPECT_DOUBLE_EQ(value_of(result, "omega"), -1.0 / 199'998);
}

TEST(KnownValues, WeightsOfAnyMagnitudeGiveTheSameModularity) {
  for (const double weight : {1e-300, 1e-9, 3.0, 1e300}) {
    std::vector<Edge> edges = two_triangles();
    for (Edge& edge : edges) edge.weight = weight;
    const Example example{.edges = edges, .weighted = true, .candidate = {{0, {1, 2, 3}}, {1, {4, 5, 6}}}};
    EXPECT_NEAR(value_of(evaluate(comm::world(), example), "modularity"), 5. / 14, 1e-15) << weight;
  }
}

TEST(Holdout, PrecisionIsTheExpectationOfSamplingNonEdges) {
  constexpr Key kNodes = 40;
  constexpr double kRounds = 2000;
  std::mt19937_64 random(1);  // NOLINT(cert-*): a fixed seed makes the test repeatable.
  Example example{.candidate = label_nodes(kNodes, [](Key i) { return i / 10; })};
  std::vector<Edge>& edges = example.edges.emplace();
  std::vector<Edge> non_edges;
  const auto inside = [](const Edge& edge) { return edge.u / 10 == edge.v / 10; };
  for (Key u = 0; u < kNodes; ++u) {
    for (Key v = 0; v < u; ++v) (random() % 10 < (inside({u, v}) ? 6 : 1) ? edges : non_edges).push_back({u, v});
  }
  std::ranges::sample(edges, std::back_inserter(example.hidden), 35, random);

  const double share = 35 / static_cast<double>(edges.size());
  double false_positives = 0;
  for (int round = 0; round < kRounds; ++round) {
    for (const Edge& pair : non_edges) {
      if (inside(pair) && std::bernoulli_distribution(share)(random)) false_positives += 1 / kRounds;
    }
  }
  const auto found = static_cast<double>(std::ranges::count_if(example.hidden, inside));
  EXPECT_NEAR(value_of(evaluate(comm::world(), example), "holdout_precision"), found / (found + false_positives), 5e-3);
}

TEST(Holdout, ANodeThatLostItsEdgesIsNoSignOfAFileCutShort) {
  const comm::Communicator world = comm::world();
  distribute::DatasetSources sources;
  sources.graph = [&] { return share_of(world, two_triangles(), false); };
  const distribute::Dataset dataset(world, sources, {});
  Memberships candidate = share_of(world, Cover{{0, {1, 2, 3}}, {1, {4, 5}}});
  candidate.could_be_cut_short = true;
  EXPECT_THAT([&] { return dataset.score(candidate, {}); }, ThrowsMessage<Error>(HasSubstr("cut short")));
  const auto hidden = dataset.hide(share_of(world, {{5, 6}, {4, 6}}, false));
  EXPECT_NO_THROW(std::ignore = dataset.score(candidate, {}, hidden.get()));
}

TEST(Holdout, RefusesAnEdgeThatTheGraphLacks) {
  Example example{.edges = two_triangles(), .candidate = {{0, {1, 2, 3}}}, .hidden = {{1, 2}, {6, 1}}};
  EXPECT_THAT([&] { return evaluate(comm::world(), example); }, ThrowsMessage<Error>(HasSubstr("hidden edge 1 6")));
  example.hidden = {{1, 9}};
  EXPECT_THAT([&] { return evaluate(comm::world(), example); }, ThrowsMessage<Error>(HasSubstr("the node 9")));
}

}  // namespace
}  // namespace commeval::testing
