#pragma once

#include <array>
#include <cstring>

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

/// Lays the members' lists end to end first, as a loop over each short list would be mispredicted at its end.
struct CoverWalk {
  MembersAhead members;
  std::span<const Index> ids;
  const u64* offsets;

  template <typename T, typename Visit>
  [[gnu::always_inline]] void operator()(Range range, const T* by_label, const Visit& visit) const {
    constexpr size_t kBatch = 2048;
    constexpr size_t kShort = 16;
    std::array<Index, kBatch + kShort> batch;  // NOLINT(*-member-init): written before it is read.
    size_t held = 0;
    const auto visit_all = [&](std::span<const Index> labels) {
      constexpr size_t kAhead = 48;
      for (const Index x : labels.first(std::min(kAhead, labels.size()))) __builtin_prefetch(by_label + x);
      for (size_t i = 0; i < labels.size(); ++i) {
        __builtin_prefetch(by_label + labels[std::min(i + kAhead, labels.size() - 1)]);
        visit(labels[i]);
      }
    };
    for (size_t at = range.begin; at < range.end; ++at) {
      __builtin_prefetch(offsets + members(at, 128), 0, 2);
      const Index* next_list = ids.data() + offsets[members(at, 32)];
      for (const size_t line : {0, 1}) __builtin_prefetch(next_list + line * kShort);
      const Range own{offsets[members.all[at]], offsets[members.all[at] + 1]};
      const std::span<const Index> list = ids.subspan(own.begin, own.size());
      if (held + list.size() > kBatch) visit_all({batch.data(), std::exchange(held, 0)});
      if (list.size() <= kShort && own.begin + kShort <= ids.size()) {
        std::memcpy(&batch[held], list.data(), kShort * sizeof(Index));
      } else if (list.size() <= kBatch) {
        std::ranges::copy(list, &batch[held]);
      } else {
        visit_all(list);
        continue;
      }
      held += list.size();
    }
    visit_all({batch.data(), held});
  }
};

}  // namespace commeval::tally
