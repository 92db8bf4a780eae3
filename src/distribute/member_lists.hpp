#pragma once

#include "distribute/halo.hpp"
#include "distribute/route.hpp"

namespace commeval::distribute {

/// Communities dealt whole to the ranks, about equally many members to each.
struct MemberLists {
  Ownership communities;
  Buckets<Index> members;  ///< Of this rank's communities, as slots.
  Halo halo;
};

/// Collective. Turns the ranks' labels inside out. Community c has `sizes[c]` members.
[[nodiscard]] inline MemberLists list_members(const Communicator& group, const Labels& labels,
                                              std::span<const u64> sizes) {
  const Ownership nodes = Ownership::of_counts(group, labels.nodes());
  MemberLists lists;
  lists.communities = Ownership::balanced(group, sizes);
  const size_t parts = threads_for(labels.ids.size());
  lists.members = group_on_owners(group, lists.communities, parts, [&](size_t part, auto emit) {
    labels.for_each(slice(labels.nodes(), parts, part), [&, first = nodes.mine().begin](size_t node, Index community) {
      emit(community, static_cast<Index>(first + node));
    });
  });
  lists.halo = Halo(group, nodes, lists.members.values);
  return lists;
}

/// Collective. The size of every community, on every rank.
[[nodiscard]] inline Buffer<u64> community_sizes(const Communicator& group, const Labels& labels, size_t communities) {
  Buffer<u64> sizes = accumulate<u64>(communities, labels.ids.size(), [&](Range range, u64* counts) {
    for (const Index community : labels.ids.span().subspan(range.begin, range.size())) {
      if (community != kNone) ++counts[community];
    }
  });
  group.sum_each(sizes.span());
  return sizes;
}

}  // namespace commeval::distribute
