#pragma once

#include "commeval/comm/communicator.hpp"

namespace commeval::distribute {

using comm::Communicator;

/// How many of the ascending `bounds` are at most `value`. It has no branch to mispredict.
[[nodiscard]] inline size_t bounds_up_to(std::span<const u64> bounds, u64 value) {
  if (bounds.empty()) return 0;
  size_t at = 0;
  for (size_t left = bounds.size(); left > 1; left -= left / 2) at += bounds[at + left / 2] <= value ? left / 2 : 0;
  return at + static_cast<size_t>(bounds[at] <= value);
}

/// Deals the numbers from 0 to the ranks of a group, each taking one range, in rank order.
class Ownership {
 public:
  Ownership() = default;

  /// Collective. This rank takes `mine` numbers.
  [[nodiscard]] static Ownership of_counts(const Communicator& group, size_t mine);

  /// One number for each weight, so that the ranks' weights are about equal. `weights` is the same on every rank.
  [[nodiscard]] static Ownership balanced(const Communicator& group, std::span<const u64> weights);

  [[nodiscard]] size_t total() const { return ends_.back(); }
  [[nodiscard]] Range of(size_t rank) const { return {rank == 0 ? 0 : ends_[rank - 1], ends_[rank]}; }
  [[nodiscard]] Range mine() const { return of(rank_); }
  [[nodiscard]] size_t owner(u64 number) const { return bounds_up_to(ends_, number); }

  /// Each rank's part of an array that has one value for each number.
  template <typename T>
  [[nodiscard]] std::vector<std::span<const T>> split(std::span<const T> values) const {
    std::vector<std::span<const T>> parts;
    for (size_t rank = 0; rank < ends_.size(); ++rank) parts.push_back(values.subspan(of(rank).begin, of(rank).size()));
    return parts;
  }

 private:
  std::vector<u64> ends_{0};
  size_t rank_ = 0;
};

}  // namespace commeval::distribute
