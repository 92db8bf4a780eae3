#include <gtest/gtest.h>

#include <numeric>
#include <random>
#include <set>

#include "commeval/core/accumulate.hpp"
#include "commeval/tally/inside_edges.hpp"
#include "commeval/tally/key_index.hpp"
#include "commeval/tally/tiling.hpp"
#include "tally/common_labels.hpp"

namespace commeval::tally {
namespace {

std::mt19937_64 seeded(u64 seed) { return std::mt19937_64(seed); }

TEST(KeyIndex, NumbersKeysOfAnySpreadInAscendingOrder) {
  auto random = seeded(1);
  for (const int bits : {1, 7, 15, 23, 27, 40, 64}) {
    for (const size_t rows : {1, 6, 30'000}) {
      std::vector<Key> keys(rows);
      std::ranges::generate(keys, [&] { return random() >> (64 - bits); });
      const KeyIndex index = KeyIndex::of(keys);
      const std::set<Key> distinct(keys.begin(), keys.end());
      const std::vector<Key> sorted(distinct.begin(), distinct.end());
      ASSERT_TRUE(std::ranges::equal(index.keys(), sorted)) << bits << " bits, " << rows << " rows";
      const Range part = slice(sorted.size(), 3, 1);
      ASSERT_TRUE(std::ranges::equal(index.keys(part), std::span(sorted).subspan(part.begin, part.size())));
      const Buffer<Index> numbers = index.translate(KeyColumn::of(keys));
      for (size_t row = 0; row < rows; ++row) {
        ASSERT_EQ(sorted.at(numbers[row]), keys[row]);
        ASSERT_EQ(index.find(keys[row] + 1) != kNone, distinct.contains(keys[row] + 1));
      }
      ASSERT_EQ(index.find(0) != kNone, distinct.contains(0));
    }
  }
}

TEST(KeyIndex, FindsKeysInABitmapLargerThanTheCache) {
  constexpr size_t kKeys = 500'000;
  const KeyIndex index = KeyIndex::of(tabulate(kKeys, [](size_t i) { return Key{100 + 20 * i}; }).span());
  const Buffer<Key> asked = tabulate(50'000, [](size_t i) { return mix(i) % (21 * kKeys); });
  const Buffer<Index> numbers = index.translate(KeyColumn::of(asked.span()));
  for (size_t i = 0; i < asked.size(); ++i) {
    const Key offset = asked[i] - 100;
    ASSERT_EQ(numbers[i], offset % 20 == 0 && offset / 20 < kKeys ? offset / 20 : kNone) << asked[i];
  }
}

TEST(CommonLabels, BlocksCountLikeSets) {
  auto random = seeded(2);
  for (int round = 0; round < 3000; ++round) {
    std::array<std::set<Index>, 2> sets;
    std::vector<Index> ids;
    for (std::set<Index>& set : sets) {
      for (u64 left = random() % (1U << random() % 8); left != 0; --left) set.insert(random() % 150);
      ids.insert(ids.end(), set.begin(), set.end());
    }
    const Range a{0, sets[0].size()};
    const Range b{a.end, ids.size()};
    ids.resize(ids.size() + random() % 20, 1);
    ASSERT_EQ(count_common(ids, a, b), std::ranges::count_if(sets[0], [&](Index x) { return sets[1].contains(x); }));
  }
}

TEST(InsideEdges, ManyTilesCountLikeAPlainLoop) {
  constexpr Index kNodes = 700'000;
  auto random = seeded(3);
  const auto label = [](size_t node) { return node % 7 == 0 ? kNone : static_cast<Index>(node % 3); };
  const Labels labels{.ids = tabulate(kNodes, label), .offsets = {}};
  std::set<std::pair<Index, Index>> pairs;
  while (pairs.size() < 60'000)
    pairs.insert(std::minmax<Index>(random() % (kNodes / 2) * 2, random() % (kNodes / 2) * 2 + 1));
  std::array<u64, 3> expected{};
  for (const auto& [u, v] : pairs) {
    if (label(u) == label(v) && label(u) != kNone) ++expected.at(label(u));
  }

  const TileGrid grid(kNodes, 1);
  Buckets<u32> rows = sort_into_buckets<u32>(grid.tiles(), 2, [&](size_t, auto emit) {
    for (const auto& [u, v] : pairs) grid.locator()(v, u, emit);
  });
  std::vector<EdgeTiles::Corner> corners(grid.tiles());
  for (size_t tile = 0; tile < grid.tiles(); ++tile) corners[tile] = grid.corner(tile);
  EdgeTiles edges = merge_rows(std::move(rows), corners);
  edges.unit = 1;
  EXPECT_EQ(edges.size(), pairs.size());
  EXPECT_EQ(inside_totals(edges, labels, 3).count.rounded(), std::reduce(expected.begin(), expected.end()));
  const Buffer<InsideWeights> inside = inside_by_community(edges, labels, 3);
  for (size_t x = 0; x < 3; ++x) EXPECT_EQ(inside[x].edges.rounded(), expected.at(x));
}

}  // namespace
}  // namespace commeval::tally
