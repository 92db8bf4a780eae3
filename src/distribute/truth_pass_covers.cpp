// The summaries in which each community of either side takes the best of the other side.

#include <cmath>

#include "distribute/truth_pass.hpp"

namespace commeval::distribute {
namespace {

using measures::Pairing;
using Row = tally::OverlapTable::Row;

struct Best {
  double f1 = 0;
  double precision_recall = 0;

  bool operator==(const Best&) const = default;
};

constexpr auto kBetter = [](const Best& a, const Best& b) {
  return Best{std::max(a.f1, b.f1), std::max(a.precision_recall, b.precision_recall)};
};

/// The communities that could be the best match of a y that they do not meet, largest first.
std::vector<Index> large_enough(const Buffer<u32>& sizes, const measures::CommunityEntropy& entropy, u64 largest_y) {
  std::vector<Index> large;
  for (Index x = 0; x < sizes.size(); ++x) {
    if (sizes[x] != 0 && entropy.may_match_disjoint(sizes[x], largest_y)) large.push_back(x);
  }
  std::ranges::sort(large, std::greater(), [&](Index x) { return sizes[x]; });
  return large;
}

/// Calls `add(sums, size(i), values[i])` for the communities that exist, and sums over the group.
template <typename Sums, typename T, typename Size, typename Add>
Sums sum_side(const Communicator& group, const Buffer<T>& values, const Size& size, const Add& add) {
  return group_sum<Sums>(group, values.size(), [&](Range range) {
    Sums sums;
    for (size_t i = range.begin; i < range.end; ++i) {
      if (size(i) != 0) add(sums, size(i), values[i]);
    }
    return sums;
  });
}

}  // namespace

BothSides<BestPairs> TruthPass::best_pairs() const {
  const Buffer<u32> sizes = all_sizes();
  Buffer<Best> of_y(table_.rows());
  const auto start = [&](Best* of_x) {
    return [&, of_x](const Row& row) {
      Best best;
      for (const Index x : row.met) {
        const Pairing pair{row.overlaps[x], sizes[x], row.size};
        const Best scores{pair.f1(), measures::ratio(pair.overlap * pair.overlap, pair.x * pair.y)};
        best = kBetter(best, scores);
        of_x[x] = kBetter(of_x[x], scores);
      }
      of_y[row.y] = best;
    };
  };
  const Buffer<Best> of_x =
      reduce_to_owners(group_, candidate_.owners(), table_.accumulate<Best>(start, kBetter), kBetter);

  const auto add = [](BestPairs& sums, u64, const Best& best) {
    ++sums.communities;
    sums.f1 += best.f1;
    sums.root_precision_recall += std::sqrt(best.precision_recall);
  };
  return {sum_side<BestPairs>(
              group_, of_x, [&](size_t x) { return size_of(x); }, add),
          sum_side<BestPairs>(
              group_, of_y, [&](size_t y) { return truth_.lists.members[y].size(); }, add)};
}

BothSides<Entropies> TruthPass::entropies() const {
  constexpr double kNoMatch = std::numeric_limits<double>::infinity();
  const measures::CommunityEntropy entropy(union_size());
  const Buffer<u32> sizes = all_sizes();
  const std::vector<Index> large = large_enough(sizes, entropy, truth_.sizes.empty() ? 0 : truth_.sizes.back());
  Buffer<double> of_y(table_.rows());
  const auto start = [&](double* of_x) {
    return [&, of_x](const Row& row) {
      const double own = entropy.of(row.size);
      double lowest = kNoMatch;
      const auto offer = [&](Index x) {
        const double joint = entropy.joint({row.overlaps[x], sizes[x], row.size});
        if (joint == kNoMatch) return;
        of_x[x] = std::min(of_x[x], joint - own);
        lowest = std::min(lowest, joint - entropy.of(sizes[x]));
      };
      for (const Index x : row.met) offer(x);
      for (size_t i = 0; i < large.size() && entropy.may_match_disjoint(sizes[large[i]], row.size); ++i)
        offer(large[i]);
      of_y[row.y] = lowest;
    };
  };
  const Buffer<double> of_x = reduce_to_owners(
      group_, candidate_.owners(), table_.accumulate<double>(start, kSmaller, kNoMatch), kSmaller, kNoMatch);

  const auto add = [&](Entropies& sums, u64 size, double conditional) { entropy.add(sums, size, conditional); };
  return {sum_side<Entropies>(
              group_, of_x, [&](size_t x) { return size_of(x); }, add),
          sum_side<Entropies>(
              group_, of_y, [&](size_t y) { return truth_.lists.members[y].size(); }, add)};
}

}  // namespace commeval::distribute
