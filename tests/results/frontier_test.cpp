#include "commeval/measures/frontier.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

namespace commeval::measures {
namespace {

/// Coordinates are whole multiples of 2^-53, so the references below are exact in integers.
constexpr double kUnit = 0x1p-53;

struct Cloud {
  std::vector<double> x;
  std::vector<double> y;

  [[nodiscard]] bool defined(size_t i) const { return !std::isnan(x[i]) && !std::isnan(y[i]); }
};

/// By the seed: a coarse grid full of ties, points within an ulp or two of one line, or points anywhere.
Cloud random_cloud(u64 seed) {
  std::mt19937_64 random(seed);
  const auto below = [&](i64 bound) { return static_cast<i64>(random() % static_cast<u64>(bound)); };
  const i64 run = below(i64{1} << 47);
  const i64 fall = below(i64{1} << 47);
  Cloud cloud;
  for (i64 count = below(30); count > 0; --count) {
    const i64 step = below(30);
    const i64 x = seed % 3 == 0 ? (below(7) - 2) << 50 : seed % 3 == 1 ? step * run + below(2) : below(i64{1} << 53);
    const i64 y = seed % 3 == 0   ? (below(7) - 2) << 50
                  : seed % 3 == 1 ? (40 - step) * fall + below(2)
                                  : below(i64{1} << 53);
    cloud.x.push_back(below(15) == 0 ? kUndefined : static_cast<double>(x) * kUnit);
    cloud.y.push_back(below(15) == 0 ? kUndefined : static_cast<double>(y) * kUnit);
  }
  return cloud;
}

std::vector<size_t> naive_frontier(const Cloud& cloud) {
  const auto& [x, y] = cloud;
  std::vector<size_t> frontier;
  for (size_t i = 0; i < x.size(); ++i) {
    bool beaten = !cloud.defined(i);
    for (size_t j = 0; j < x.size(); ++j)
      beaten = beaten || (x[j] >= x[i] && y[j] >= y[i] && (x[j] > x[i] || y[j] > y[i]));
    if (!beaten) frontier.push_back(i);
  }
  return frontier;
}

struct Fraction {
  i128 top;
  i128 bottom;  ///< Positive.

  bool operator<(const Fraction& other) const { return top * other.bottom < other.top * bottom; }
  [[nodiscard]] double value() const { return static_cast<double>(top) / static_cast<double>(bottom); }
};

/// Intersects alpha dx + (1 - alpha) dy >= 0 over all other points.
AlphaInterval naive_interval(const Cloud& cloud, size_t i) {
  if (!cloud.defined(i)) return {};
  const auto units = [](double value) { return static_cast<i128>(value / kUnit); };
  Fraction low{0, 1};
  Fraction high{1, 1};
  for (size_t j = 0; j < cloud.x.size(); ++j) {
    if (!cloud.defined(j)) continue;
    const i128 dy = units(cloud.y[i]) - units(cloud.y[j]);
    const i128 slope = units(cloud.x[i]) - units(cloud.x[j]) - dy;
    if (slope == 0 && dy < 0) return {};
    if (slope > 0) low = std::max(low, Fraction{-dy, slope});
    if (slope < 0) high = std::min(high, Fraction{dy, -slope});
  }
  return high < low ? AlphaInterval{} : AlphaInterval{low.value(), high.value()};
}

TEST(Frontier, MatchesBruteForce) {
  for (u64 seed = 0; seed < 3000; ++seed) {
    const Cloud cloud = random_cloud(seed);
    std::vector<size_t> found = pareto_frontier(cloud.x, cloud.y);
    ASSERT_TRUE(std::ranges::is_sorted(found, std::greater<>(), [&](size_t i) { return cloud.x[i]; })) << seed;
    std::ranges::sort(found);
    ASSERT_EQ(found, naive_frontier(cloud)) << seed;
  }
}

TEST(Frontier, TakesInfinitiesAndTinyRanges) {
  for (const Cloud& cloud : {Cloud{{HUGE_VAL, 0, -HUGE_VAL, -1}, {-HUGE_VAL, 1, HUGE_VAL, 1}},
                             Cloud{{1e-323, 5e-324, 0}, {1, 2, 2}}, Cloud{{1e308, -1e308}, {0, 1}}}) {
    EXPECT_EQ(pareto_frontier(cloud.x, cloud.y), naive_frontier(cloud));
  }
}

TEST(AlphaIntervals, MatchExactBruteForce) {
  size_t single_values = 0;
  for (u64 seed = 0; seed < 3000; ++seed) {
    const Cloud cloud = random_cloud(seed);
    const std::vector<AlphaInterval> found = alpha_intervals(cloud.x, cloud.y);
    for (size_t i = 0; i < found.size(); ++i) {
      const AlphaInterval expected = naive_interval(cloud, i);
      ASSERT_EQ(std::isnan(found[i].min), std::isnan(expected.min)) << "seed " << seed << ", point " << i;
      if (std::isnan(expected.min)) continue;
      ASSERT_NEAR(found[i].min, expected.min, 1e-15) << seed;
      ASSERT_NEAR(found[i].max, expected.max, 1e-15) << seed;
      ASSERT_LE(found[i].min, found[i].max) << seed;
      single_values += found[i].min == found[i].max ? 1U : 0U;
    }
  }
  EXPECT_GT(single_values, 1000U) << "the clouds should be full of ties";
}

}  // namespace
}  // namespace commeval::measures
