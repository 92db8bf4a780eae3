#include "commeval/tally/community_tallies.hpp"

#include "commeval/core/accumulate.hpp"

namespace commeval::tally {
namespace {

/// For each of the nodes, adds `value(node, its number of communities)` to each of those.
template <typename T, typename Value>
void add_to_communities(const Labels& labels, Range nodes, std::span<T> totals, const Value& value) {
  constexpr size_t kAhead = 64;
  const Index* ids = labels.ids.data();
  T* sums = totals.data();
  const auto highest = static_cast<Index>(totals.size() - 1);
  const size_t last = labels.ids.size() - 1;
  const auto add = [=](size_t membership, const T& share) {
    __builtin_prefetch(sums + std::min(ids[std::min(membership + kAhead, last)], highest));
    sums[ids[membership]] = sums[ids[membership]] + share;
  };
  if (!labels.is_cover()) {
    for (size_t node = nodes.begin; node < nodes.end; ++node) {
      if (ids[node] != kNone) add(node, value(node, 1));
    }
    return;
  }
  for (size_t node = nodes.begin; node < nodes.end; ++node) {
    const Range own{labels.offsets[node], labels.offsets[node + 1]};
    if (own.size() == 0) continue;
    const T share = value(node, own.size());
    for (size_t membership = own.begin; membership < own.end; ++membership) add(membership, share);
  }
}

/// A Tally in 16 bytes, for nodes that are all in the graph or all outside it.
struct Packed {
  Weight volume = 0;
  u64 counts = 0;  ///< Those in the truth, then all, in 32 bits each.

  friend Packed operator+(const Packed& a, const Packed& b) { return {a.volume + b.volume, a.counts + b.counts}; }
};

}  // namespace

Buffer<Tally> tally_communities(const Labels& labels, size_t communities, std::span<const Weight> degrees,
                                std::span<const u8> in_truth) {
  const auto is_in_truth = [=](size_t node) -> u32 { return node < in_truth.size() ? in_truth[node] : 0; };
  const auto count = [&](Range nodes, const auto& degree) {
    return accumulate<Packed>(communities, nodes.size(), [&](Range part, Packed* sums) {
      add_to_communities(
          labels, {nodes.begin + part.begin, nodes.begin + part.end}, std::span(sums, communities),
          [=](size_t node, size_t memberships) {
            return Packed{(degree(node) + memberships / 2) / memberships, u64{is_in_truth(node)} << 32 | 1};
          });
    });
  };
  const Buffer<Packed> inside = count({0, degrees.size()}, [=](size_t node) { return degrees[node]; });
  Buffer<Packed> outside;
  if (labels.nodes() > degrees.size()) outside = count({degrees.size(), labels.nodes()}, [](size_t) { return u64{0}; });
  return tabulate(communities, [&](size_t x) {
    const u64 counts = inside[x].counts + (outside.empty() ? 0 : outside[x].counts);
    return Tally{inside[x].volume, static_cast<u32>(counts), static_cast<u32>(inside[x].counts),
                 static_cast<u32>(counts >> 32)};
  });
}

Buffer<Shares> tally_shares(const Labels& labels, size_t communities, size_t nodes) {
  return accumulate<Shares>(communities, nodes, [&](Range range, Shares* sums) {
    add_to_communities(labels, range, std::span(sums, communities), [](size_t, size_t memberships) {
      const double share = 1 / static_cast<double>(memberships);
      Shares shares;
      shares.sum.add_share(share);
      shares.squares.add_share(share * share);
      return shares;
    });
  });
}

}  // namespace commeval::tally
