#pragma once

#include "commeval/model/labels.hpp"

namespace commeval::tally {

/// Reads the candidate's labels at the members of truth communities. These are scattered, and so are the values that
/// callers keep by label, so each is fetched well before its turn.
template <bool kCover>
class MemberWalk {
 public:
  /// A partition's node without a community has the label `communities`, which saves a branch.
  MemberWalk(const Buckets<Index>& members, const Labels& labels, size_t communities)
      : members_(members.values.data()),
        last_(members.values.size() - 1),
        ids_(labels.ids.data()),
        offsets_(labels.offsets.data()),
        nowhere_(static_cast<Index>(communities)) {}

  /// Calls `visit(x)` for each label of a range of members. `by_label` is what it will touch.
  template <typename T, typename Visit>
  [[gnu::always_inline]] void over(Range range, const T* by_label, const Visit& visit) const {
    for (size_t at = range.begin; at < range.end; ++at) {
      const auto ahead = [&](size_t by) { return members_[std::min(at + by, last_)]; };
      if constexpr (kCover) {
        __builtin_prefetch(offsets_ + ahead(128), 0, 2);
        __builtin_prefetch(ids_ + offsets_[ahead(48)]);
        for (u64 i = offsets_[members_[at]], end = offsets_[members_[at] + 1]; i < end; ++i) visit(ids_[i]);
      } else {
        __builtin_prefetch(ids_ + ahead(256), 0, 2);
        __builtin_prefetch(by_label + std::min(ids_[ahead(48)], nowhere_));
        visit(std::min(ids_[members_[at]], nowhere_));
      }
    }
  }

 private:
  const Index* members_;
  size_t last_;
  const Index* ids_;
  const u64* offsets_;
  Index nowhere_;
};

}  // namespace commeval::tally
