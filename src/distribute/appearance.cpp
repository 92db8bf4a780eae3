#include "distribute/appearance.hpp"

#include <cmath>

#include "distribute/halo.hpp"
#include "distribute/route.hpp"

namespace commeval::distribute {
namespace {

/// Collects numbers, each the first time that it is offered.
class FirstSightings {
 public:
  explicit FirstSightings(size_t numbers = 0) : seen_(numbers / 64 + 1, 0) {}

  void offer(Index number) {
    u64& word = seen_[number / 64];
    const u64 bit = u64{1} << number % 64;
    if ((word & bit) != 0) return;
    word |= bit;
    firsts.push_back(number);
  }

  /// Appends the sightings of later rows.
  FirstSightings& operator+=(const FirstSightings& later) {
    for (const Index number : later.firsts) offer(number);
    return *this;
  }

  Buffer<Index> firsts;

 private:
  Buffer<u64> seen_;
};

Buffer<Index> first_sightings(const Pairs& edges, size_t nodes) {
  const std::vector<tally::Chunk> chunks = tally::chunks_of(tally::first_columns(edges));
  const auto scan = [&](Range range) {
    FirstSightings sightings(nodes);
    for (const tally::Chunk& chunk : tally::chunks_in(chunks, range)) {
      const PairBlock& block = edges[chunk.block];
      for (size_t row = chunk.rows.begin; row < chunk.rows.end; ++row) {
        sightings.offer(block.first.low[row]);
        sightings.offer(block.second.low[row]);
      }
    }
    return sightings;
  };
  return parallel_sum<FirstSightings>(chunks.size() * tally::Chunk::kRows, scan).firsts;
}

/// Keeps the nodes that no lower rank has.
Buffer<Index> first_in_group(const NodeSet& nodes, Buffer<Index> firsts) {
  if (nodes.group.size() == 1) return firsts;
  const auto rank = static_cast<Index>(nodes.group.rank());
  auto slots = Buffer<Index>::copy_of(firsts.span());
  const Halo halo(nodes.group, nodes.base.ownership(), slots);
  const Buffer<Index> owned_lowest = halo.reduce(Buffer<Index>(halo.slots(), rank), kSmaller, kNone);
  const Buffer<Index> lowest = halo.fetch_values([&](size_t node) { return owned_lowest[node]; });
  Buffer<Index> kept;
  for (size_t i = 0; i < firsts.size(); ++i) {
    if (lowest[slots[i]] == rank) kept.push_back(firsts[i]);
  }
  return kept;
}

Buffer<Index> sample_edges(const Communicator& group, const Pairs& edges) {
  constexpr u64 kSampled = 4096;
  const u64 step = group.sum(row_count(edges)) / kSampled + 1;
  u64 row = (step - group.sum_before(row_count(edges)) % step) % step;
  Buffer<u64> sample;
  for (const PairBlock& block : edges) {
    for (; row < block.size(); row += step) {
      const auto [u, v] = std::minmax(block.first.low[row], block.second.low[row]);
      if (u != v) sample.push_back(u64{u} << 32 | v);
    }
    row -= block.size();
  }
  sample = concatenate(group, std::move(sample));
  std::ranges::sort(sample);
  const auto distinct = static_cast<size_t>(std::unique(sample.begin(), sample.end()) - sample.begin());
  return tabulate(2 * distinct, [&](size_t end) { return static_cast<Index>(sample[end / 2] >> end % 2 * 32); });
}

}  // namespace

Appearance find_appearance(const NodeSet& nodes, const Pairs& edges) {
  const Buffer<Key> keys = nodes.base.keys_of(first_in_group(nodes, first_sightings(edges, nodes.base.size())));
  return {.order = RowOrder(nodes.group, KeyColumn::of(keys.span())),
          .sample = nodes.base.keys_of(sample_edges(nodes.group, edges))};
}

OrderProbe::OrderProbe(const Communicator& group, const RowOrder& sorted, const Appearance& appearance)
    : group_(group) {
  const Buffer<Key>& sample = appearance.sample;
  const KeyIndex nodes = KeyIndex::of(sample.span());
  const auto rows_under = [&](const RowOrder& order) {
    const std::vector<u64> rows = order.rows_of(nodes);
    return KeyColumn::of(tabulate(sample.size(), [&](size_t end) { return rows[nodes.find(sample[end])]; }).span());
  };
  const KeyColumn sorted_rows = rows_under(sorted);
  const KeyColumn appearance_rows = rows_under(appearance.order);
  if (std::ranges::equal(sorted_rows.low, appearance_rows.low)) return;
  const KeyIndex rows({&sorted_rows, &appearance_rows});
  rows_ = rows.keys();
  sorted_ends_ = rows.translate(sorted_rows);
  appearance_ends_ = rows.translate(appearance_rows);
}

std::vector<u64> OrderProbe::probed_labels(const Pairs& vector) const {
  std::vector<u64> labels(rows_.size());
  for (const PairBlock& block : vector) {
    const Buffer<u32>& rows = block.first.low;
    if (rows.empty()) continue;
    const bool gapless = rows.back() - rows[0] + size_t{1} == rows.size();
    for (const Key* row = std::lower_bound(rows_.begin(), rows_.end(), rows[0]);
         row != rows_.end() && *row <= rows.back(); ++row) {
      const auto at = gapless ? *row - rows[0] : static_cast<u64>(std::ranges::lower_bound(rows, *row) - rows.begin());
      if (rows[at] == *row) labels[static_cast<size_t>(row - rows_.begin())] = block.second[at] + 1;
    }
  }
  group_.sum_each(labels);
  return labels;
}

bool OrderProbe::prefers_appearance(const Pairs& vector) const {
  const std::vector<u64> labels = probed_labels(vector);
  const auto inside = [&](const Buffer<Index>& ends, size_t edge) {
    return labels[ends[2 * edge]] != 0 && labels[ends[2 * edge]] == labels[ends[2 * edge + 1]];
  };
  const size_t edges = sorted_ends_.size() / 2;
  double gained = 0;
  double lost = 0;
  for (size_t edge = 0; edge < edges; ++edge) {
    gained += static_cast<double>(inside(appearance_ends_, edge) && !inside(sorted_ends_, edge));
    lost += static_cast<double>(inside(sorted_ends_, edge) && !inside(appearance_ends_, edge));
  }
  // Four standard deviations of a sign test; or, as a small graph has too few edges for that, a large gain.
  const double gain = gained - lost;
  return gain > 4 * std::sqrt(gained + lost) ||
         (gained >= 2 * lost && gain >= std::max(2.0, 0.05 * static_cast<double>(edges)));
}

}  // namespace commeval::distribute
