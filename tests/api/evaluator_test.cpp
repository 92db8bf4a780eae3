#include "commeval/api/evaluator.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "commeval/comm/runtime.hpp"

namespace commeval::api {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;
using Array = std::array<std::uint64_t, 4>;

constexpr Array kNodes{1, 2, 3, 4};
constexpr Array kNext{2, 3, 4, 1};
constexpr Array kHalves{0, 0, 1, 1};

TEST(Evaluator, ScoresAWeightedRing) {
  const std::array weights{3.0, 1.0, 3.0, 1.0};
  const Evaluator evaluator(Graph{kNodes, kNext, weights}, Communities{kNodes, kHalves},
                            {.measures = {"modularity", "truth"}, .bins = 2});
  const Scores scores = evaluator.score({kNodes, kHalves});
  EXPECT_EQ(scores["modularity"], 0.25);
  EXPECT_EQ(scores.f1, (std::vector<std::uint64_t>{0, 2}));
  EXPECT_THROW(std::ignore = scores["nmi"], std::out_of_range);
}

TEST(Evaluator, RefusesBadInput) {
  const std::array weights{3.0, 1.0, std::nan(""), 1.0};
  EXPECT_THROW(Evaluator(Graph{kNodes, kNext, weights}, std::nullopt), std::runtime_error);
  EXPECT_THROW(Evaluator(std::nullopt, std::nullopt), std::runtime_error);
  EXPECT_THROW(Evaluator(Graph{kNodes, kNext}, std::nullopt, {.bins = 0}), std::runtime_error);
  const Evaluator evaluator(Graph{kNodes, kNext}, std::nullopt);
  const Array from_zero{0, 1, 2, 3};
  EXPECT_THAT(
      [&] {
        return evaluator.score({from_zero, kHalves});
      },
      ThrowsMessage<std::runtime_error>(HasSubstr("minus one")));
}

TEST(Evaluator, OneRanksFaultReachesAll) {
  if (comm::world().size() == 1) GTEST_SKIP() << "needs MPI";
  const Evaluator evaluator(MPI_COMM_WORLD, Graph{kNodes, kNext}, std::nullopt);
  const Ids labels = Ids(kHalves).first(comm::world().rank() == 1 ? 3 : 4);
  EXPECT_THAT(
      [&] {
        return evaluator.score({kNodes, labels});
      },
      ThrowsMessage<std::runtime_error>(HasSubstr("4 and 3")));
  EXPECT_EQ(evaluator.score({kNodes, kHalves})["modularity"], 0);
}

}  // namespace
}  // namespace commeval::api
