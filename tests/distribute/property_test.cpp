#include <gtest/gtest.h>

#include <bit>

#include "commeval/comm/runtime.hpp"
#include "distribute/naive.hpp"

namespace commeval::testing {
namespace {

void expect_close(double actual, double expected, std::string_view name) {
  if (std::isnan(actual) && std::isnan(expected)) return;
  EXPECT_NEAR(actual, expected, 1e-11 * std::max(1.0, std::abs(expected))) << name;
}

void expect_rows(const CommunityTable& table, const naive::Expected& expected) {
  ASSERT_EQ(table.rows.size(), expected.rows.size());
  for (size_t i = 0; const auto& [label, row] : expected.rows) {
    const CommunityRow& actual = table.rows[i];
    EXPECT_EQ(table.labels[i], std::to_string(label));
    EXPECT_EQ(table.matches[i++], row.overlap == 0 ? "" : std::to_string(expected.matches.at(label)));
    EXPECT_EQ(actual.size, row.size);
    EXPECT_EQ(actual.overlap, row.overlap);
    expect_close(actual.precision, row.precision, "precision");
    expect_close(actual.recall, row.recall, "recall");
    expect_close(actual.f1, row.f1, "f1");
    expect_close(actual.inside_edges, row.inside_edges, "inside edges");
    expect_close(actual.volume, row.volume, "volume");
    expect_close(actual.density, row.density, "density");
    expect_close(actual.conductance, row.conductance, "conductance");
  }
}

void expect_same_bits(const Result& a, const Result& b) {
  for (size_t i = 0; i < a.values.size(); ++i) {
    EXPECT_EQ(std::bit_cast<u64>(a.values[i]), std::bit_cast<u64>(b.values[i])) << "measure " << i;
  }
  EXPECT_EQ(a.precision_recall, b.precision_recall);
  EXPECT_EQ(a.f1, b.f1);
  if (!comm::world().is_root()) return;
  EXPECT_EQ(a.communities.labels, b.communities.labels);
  EXPECT_EQ(a.communities.matches, b.communities.matches);
  EXPECT_TRUE(
      std::ranges::equal(std::as_bytes(std::span(a.communities.rows)), std::as_bytes(std::span(b.communities.rows))));
}

TEST(Scores, MatchTheNaiveReference) {
  const comm::Communicator world = comm::world();
  if (world.size() > 1) GTEST_SKIP() << "other layouts are compared with one rank";
  std::set<std::string_view> defined;
  for (u64 seed = 0; seed < 600 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const Example example = random_example(seed, 1 + seed % (seed % 3 == 0 ? 5 : 31));
    const Result result = evaluate(world, example);
    const naive::Expected expected = naive::expect(example);
    for (const measures::Measure& measure : measures::catalog()) {
      const auto found = expected.values.find(std::string(measure.name));
      expect_close(value_of(result, measure.name), found == expected.values.end() ? NAN : found->second, measure.name);
      if (!std::isnan(value_of(result, measure.name))) defined.insert(measure.name);
    }
    EXPECT_EQ(result.precision_recall, expected.precision_recall);
    EXPECT_EQ(result.f1, expected.f1);
    expect_rows(result.communities, expected);
  }
  EXPECT_EQ(defined.size(), measures::catalog().size());
}

void expect_layout_does_not_matter(u64 seed, size_t nodes, const std::vector<std::string>& measures = {"all"}) {
  SCOPED_TRACE(seed);
  Example example = random_example(seed, nodes);
  example.measures = measures;
  set_thread_count(1);
  const Result alone = evaluate({}, example);
  set_thread_count(1 + (seed + comm::world().rank()) % 3);
  expect_same_bits(evaluate(comm::world(), example), alone);
}

TEST(Scores, AreTheSameBitsOnAnyRanks) {
  for (u64 seed = 0; seed < 60; ++seed) expect_layout_does_not_matter(seed, 1 + seed * seed % 150);
}

TEST(Scores, AreTheSameBitsWhenThreadsShareTheWork) {
  if (comm::world().size() > 2) GTEST_SKIP() << "too little work for each rank's threads";
  for (const u64 seed : {1, 2, 4, 5}) {
    expect_layout_does_not_matter(seed, 40'000, {"default", "partitions", "quality", "onmi_max", "f1a"});
  }
  for (const u64 seed : {10, 11, 13}) expect_layout_does_not_matter(seed, 1500, {"omega"});
}

TEST(Scores, AreTheSameBitsInMessagesOfFiveBytes) {
  comm::set_message_cap(5);
  for (u64 seed = 100; seed < 104; ++seed) expect_layout_does_not_matter(seed, 20);
  comm::set_message_cap(size_t{1} << 28);
}

}  // namespace
}  // namespace commeval::testing
