#include <gmock/gmock.h>

#include "commeval/core/buffer.hpp"
#include "commeval/core/error.hpp"
#include "commeval/core/exact_sum.hpp"
#include "commeval/core/parallel.hpp"

namespace commeval {
namespace {

TEST(Buffer, RecycledPagesNeverServeTwoAtOnce) {
  constexpr size_t kStep = size_t{1} << 17;
  std::vector<Buffer<u64>> buffers(12);
  for (u64 round = 0; round < 400; ++round) {
    const size_t chosen = mix(round) % buffers.size();
    buffers[chosen] = Buffer<u64>(mix(~round) % (12 * kStep));
    for (size_t i = 0; i < buffers[chosen].size(); i += kStep) buffers[chosen][i] = chosen;
    for (size_t owner = 0; owner < buffers.size(); ++owner) {
      for (size_t i = 0; i < buffers[owner].size(); i += kStep) ASSERT_EQ(buffers[owner][i], owner);
    }
  }
}

TEST(ExactSum, DoesNotDependOnTheOrder) {
  const std::array terms{1e15, 0.1, -1e15, 1.0 / 3, -0.1};
  std::array<size_t, terms.size()> order{0, 1, 2, 3, 4};
  while (std::ranges::next_permutation(order).found) {
    ExactSum sum;
    for (const size_t i : order) sum += terms.at(i);
    ASSERT_EQ(sum.value(), 1.0 / 3);
  }
}

TEST(ParallelFor, RethrowsTheFailureOfTheLowestTask) {
  set_thread_count(3);
  const auto fail_from_five = [](size_t task) {
    if (task >= 5) throw Error("file", task, "bad");
  };
  EXPECT_THAT([&] { parallel_for(40, fail_from_five); }, testing::ThrowsMessage<Error>("file:5: bad"));
}

}  // namespace
}  // namespace commeval
