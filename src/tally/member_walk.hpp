#pragma once

#include "commeval/model/labels.hpp"

/// Walks read the candidate's labels at the members of truth communities. `walk(range, by_label, visit)` calls
/// `visit(x)` for each label of a range of members, and `by_label` is what that will touch. Labels and values are
/// scattered, so each is fetched well before its turn.
namespace commeval::tally {

struct MembersAhead {
  std::span<const Index> all;

  [[nodiscard]] Index operator()(size_t at, size_t by) const { return all[std::min(at + by, all.size() - 1)]; }
};

/// A node without a community has the label `nowhere`, which saves a branch.
template <typename Label>
struct PartitionWalk {
  MembersAhead members;
  const Label* labels;
  Index nowhere;

  template <typename T, typename Visit>
  [[gnu::always_inline]] void operator()(Range range, const T* by_label, const Visit& visit) const {
    for (size_t at = range.begin; at < range.end; ++at) {
      __builtin_prefetch(labels + members(at, 256), 0, 2);
      // Narrow labels are few, and their values stay in the cache.
      if constexpr (sizeof(Label) > 2) __builtin_prefetch(by_label + std::min(labels[members(at, 48)], nowhere));
      visit(std::min<Index>(labels[members.all[at]], nowhere));
    }
  }
};

struct CoverWalk {
  MembersAhead members;
  const Index* ids;
  const u64* offsets;

  template <typename T, typename Visit>
  [[gnu::always_inline]] void operator()(Range range, const T* /*by_label*/, const Visit& visit) const {
    for (size_t at = range.begin; at < range.end; ++at) {
      __builtin_prefetch(offsets + members(at, 128), 0, 2);
      __builtin_prefetch(ids + offsets[members(at, 48)]);
      for (u64 i = offsets[members.all[at]], end = offsets[members.all[at] + 1]; i < end; ++i) visit(ids[i]);
    }
  }
};

}  // namespace commeval::tally
