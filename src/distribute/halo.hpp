#pragma once

#include "commeval/core/accumulate.hpp"
#include "commeval/model/labels.hpp"
#include "distribute/ownership.hpp"

namespace commeval::distribute {

using SharedLabels = std::shared_ptr<const Labels>;

/// A plan, made once, of which numbers each rank needs from their owners. A rank keeps what it needs in slots, in
/// ascending order of number. In a group of one rank, every number is its own slot. All functions are collective.
class Halo {
 public:
  Halo() = default;

  /// Replaces the numbers in `needed` by their slots.
  Halo(const Communicator& group, const Ownership& owners, Buffer<Index>& needed);

  [[nodiscard]] size_t slots() const { return slots_; }

  /// The value of each slot, given `value(i)` for the i-th number that this rank owns.
  template <typename Value>
  [[nodiscard]] auto fetch_values(const Value& value) const {
    if (group_.size() == 1) return tabulate(slots_, value);
    const auto served = tabulate(served_.values.size(), [&](size_t i) { return value(served_.values[i]); });
    return group_.exchange(split(served.span(), served_.offsets.span())).values;
  }

  /// The labels of the slots, given those of this rank's nodes.
  [[nodiscard]] SharedLabels fetch(const SharedLabels& owned) const;

  /// The number of each slot.
  [[nodiscard]] Buffer<Index> numbers() const {
    return fetch_values([&](size_t i) { return static_cast<Index>(owned_.begin + i); });
  }

  /// Merges the values of all ranks' slots, and returns those of the numbers that this rank owns.
  template <typename T, typename Merge = std::plus<>>
  [[nodiscard]] Buffer<T> reduce(Buffer<T> by_slot, const Merge& merge = {}, const T& blank = {}) const {
    if (group_.size() == 1) return by_slot;
    const Buckets<T> arrived = group_.exchange(split<T>(by_slot.span(), slot_offsets_));
    Buffer<T> totals(owned_.size(), blank);
    for (size_t sender = 0; sender < group_.size(); ++sender) {
      parallel_ranges(arrived[sender].size(), [&, values = arrived[sender], places = served_[sender]](Range range) {
        for (size_t i = range.begin; i < range.end; ++i) totals[places[i]] = merge(totals[places[i]], values[i]);
      });
    }
    return totals;
  }

 private:
  /// As fetch_values, but a run of nodes without gaps is sent from where it lies.
  [[nodiscard]] Buffer<Index> fetch_labels(std::span<const Index> owned) const;

  template <typename T>
  [[nodiscard]] static std::vector<std::span<const T>> split(std::span<const T> values, std::span<const u64> offsets) {
    std::vector<std::span<const T>> parts;
    for (size_t i = 1; i < offsets.size(); ++i) parts.push_back(values.first(offsets[i]).subspan(offsets[i - 1]));
    return parts;
  }

  Communicator group_;
  Range owned_;
  size_t slots_ = 0;
  std::vector<u64> slot_offsets_;  ///< Where each owner's slots start.
  Buckets<Index> served_;          ///< For each rank, the places among this rank's numbers of those that it needs.
};

}  // namespace commeval::distribute
