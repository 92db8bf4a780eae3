#include "distribute/ownership.hpp"

#include <numeric>

namespace commeval::distribute {

Ownership Ownership::of_counts(const Communicator& group, size_t mine) {
  const Buffer<u64> counts = group.all_gather(u64{mine});
  Ownership ownership;
  ownership.rank_ = group.rank();
  ownership.ends_.resize(counts.size());
  std::partial_sum(counts.begin(), counts.end(), ownership.ends_.begin());
  return ownership;
}

Ownership Ownership::balanced(const Communicator& group, std::span<const u64> weights) {
  const u64 total = std::accumulate(weights.begin(), weights.end(), u64{0});
  Ownership ownership;
  ownership.rank_ = group.rank();
  ownership.ends_.assign(group.size(), weights.size());
  size_t number = 0;
  u64 dealt = 0;
  for (size_t rank = 0; rank + 1 < group.size(); ++rank) {
    const u64 target = slice(total, group.size(), rank).end;
    while (number < weights.size() && dealt + weights[number] / 2 < target) dealt += weights[number++];
    ownership.ends_[rank] = number;
  }
  return ownership;
}

}  // namespace commeval::distribute
