#include "distribute/truth_pass.hpp"

#include <atomic>

namespace commeval::distribute {
namespace {

/// One thread's part of the totals and histograms.
struct MatchSums {
  MatchTotals totals;
  std::vector<u64> precision_recall;
  std::vector<u64> f1;

  void add(const measures::Pairing& pair, u64 bins) {
    using measures::bin_of;
    ++totals.matched;
    totals.exact += static_cast<u64>(pair.overlap == pair.x && pair.overlap == pair.y);
    totals.overestimates += static_cast<u64>(pair.x > pair.y);
    totals.underestimates += static_cast<u64>(pair.x < pair.y);
    totals.precision.add_share(pair.precision());
    totals.recall.add_share(pair.recall());
    totals.f1.add_share(pair.f1());
    ++precision_recall[bin_of(pair.overlap, pair.x, bins) * bins + bin_of(pair.overlap, pair.y, bins)];
    ++f1[bin_of(2 * pair.overlap, pair.x + pair.y, bins)];
  }

  MatchSums& operator+=(const MatchSums& other) {
    totals += other.totals;
    std::ranges::transform(precision_recall, other.precision_recall, precision_recall.begin(), std::plus());
    std::ranges::transform(f1, other.f1, f1.begin(), std::plus());
    return *this;
  }
};

}  // namespace

SizeCounts merge_counts(const Communicator& group, const SizeCounts& mine) {
  SizeCounter counter;
  counter.add(group.all_gather_lists<SizeCount>(mine).values.span());
  return counter.counts();
}

TruthPass::TruthPass(const TruthShard& truth, const Candidate& candidate, bool restricted)
    : truth_(truth),
      candidate_(candidate),
      group_(candidate.group),
      restricted_(restricted),
      member_labels_(truth.lists.halo.fetch(candidate.labelling.labels)),
      table_(truth.lists.members, *member_labels_, candidate.communities()) {}

bool TruthPass::has_contingency() const {
  if (truth_.labels->is_cover()) return false;
  if (!candidate_.labels().is_cover()) return true;
  const auto overlaps = [&](size_t node) {
    return truth_.in_truth[node] != 0 && candidate_.labels().of(node).size() > 1;
  };
  return restricted_ && group_count(group_, truth_.in_truth.size(), overlaps) == 0;
}

void TruthPass::match(bool count_cells) {
  best_ = tally::best_matches(truth_.lists.members, static_cast<Index>(truth_.lists.communities.mine().begin),
                              *member_labels_, candidate_.communities(), count_cells);
  best_.matches = reduce_to_owners(group_, candidate_.owners(), std::move(best_.matches), kLarger);
  if (count_cells) best_.cells = merge_counts(group_, best_.cells);
}

MatchTotals TruthPass::match_totals(u32 bins, Result& result) const {
  const size_t owned = candidate_.tallies.size();
  Buffer<u8> is_matched(truth_.communities(), 0);
  Buffer<double> f1(owned);
  auto sums = parallel_sum<MatchSums>(owned, [&](Range range) {
    MatchSums part{{}, std::vector<u64>(size_t{bins} * bins), std::vector<u64>(bins)};
    for (size_t x = range.begin; x < range.end; ++x) {
      part.totals.communities += static_cast<u64>(size_of(x) != 0);
      if (const Index ahead = match_of(std::min(x + 16, owned - 1)); ahead != kNone)
        __builtin_prefetch(&truth_.sizes[ahead]);
      if (match_of(x) == kNone) continue;
      const measures::Pairing pair = pairing_of(x);
      part.add(pair, bins);
      f1[x] = pair.f1();
      std::atomic_ref(is_matched[match_of(x)]).store(1, std::memory_order_relaxed);
    }
    return part;
  });
  group_.sum_each(sums.precision_recall);
  group_.sum_each(sums.f1);
  result.precision_recall = std::move(sums.precision_recall);
  result.f1 = std::move(sums.f1);

  MatchTotals totals = group_.sum(sums.totals);
  totals.truth_communities = truth_.communities();
  is_matched = reduce_to_owners(group_, truth_.lists.communities, std::move(is_matched), kLarger);
  totals.matched_truth_communities =
      group_count(group_, is_matched.size(), [&](size_t y) { return is_matched[y] != 0; });

  // A second pass, as the difference of two means would lose the digits of a small deviation. So would fixed point,
  // were the squares not scaled up.
  constexpr double kScale = 1U << 30;
  const auto squares = group_sum<ExactSum>(group_, owned, [&, mean = measures::f1_mean(totals)](Range range) {
    ExactSum sum;
    for (size_t x = range.begin; x < range.end; ++x) {
      if (match_of(x) != kNone) sum += (f1[x] - mean) * (f1[x] - mean) * kScale;
    }
    return sum;
  });
  totals.f1_variance = measures::ratio(squares.value() / kScale, totals.matched);
  return totals;
}

Contingency TruthPass::contingency() const {
  SizeCounter sizes;
  u64 covered = 0;
  u64 largest = best_.largest_in_rows;
  for (size_t x = 0; x < candidate_.tallies.size(); ++x) {
    sizes.add(candidate_.tallies[x].in_truth);
    covered += candidate_.tallies[x].in_truth;
    largest += tally::Match::overlap(best_.matches[x]);
  }
  const u64 left_out = truth_.nodes - group_.sum(covered);
  const auto with_singletons = [&](const SizeCounts& counts) {
    SizeCounter counter;
    counter.add(counts);
    counter.add(1, left_out);
    return counter.counts();
  };
  return {.nodes = truth_.nodes,
          .candidate = with_singletons(merge_counts(group_, sizes.counts())),
          .truth = truth_.size_counts,
          .cells = with_singletons(best_.cells),
          .largest_cells = group_.sum(largest) + left_out};
}

Buffer<u32> TruthPass::all_sizes() const {
  return concatenate(group_, tabulate(candidate_.tallies.size(), [&](size_t x) { return size_of(x); }));
}

u64 TruthPass::union_size() const {
  if (restricted_) return truth_.nodes;
  const auto shared = [&](size_t node) { return truth_.in_truth[node] & u8{!candidate_.labels().of(node).empty()}; };
  return truth_.nodes + candidate_.labelling.nodes - group_count(group_, truth_.in_truth.size(), shared);
}

}  // namespace commeval::distribute
