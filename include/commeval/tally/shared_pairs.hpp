#pragma once

#include <vector>

#include "commeval/model/labels.hpp"

namespace commeval::tally {

/// The node pairs that share two or more communities of one side, by how many they share on the other.
struct RepeatedPairs {
  struct Part {
    u64 pairs = 0;
    u128 products = 0;  ///< Shared on this side times shared on the other, over the pairs.

    Part& operator+=(const Part& other) { return *this = {pairs + other.pairs, products + other.products}; }
  };

  std::vector<u64> by_count;  ///< By the communities shared on this side.
  u64 agreeing = 0;
  Part other_once;
  Part other_repeatedly;
};

/// Finds repeated pairs without visiting the others. A pair is counted in the lowest community that it shares, so
/// communities are independent; there, nodes with the same communities on both sides act as one.
class RepeatedPairFinder {
 public:
  /// `members` lists the nodes of communities `first`, `first` + 1, ... of `side`, as slots of `side` and `other`.
  RepeatedPairFinder(const Buckets<Index>& members, Index first, const Labels& side, const Labels& other);

  /// About how many steps find() takes.
  [[nodiscard]] u128 steps() const;
  [[nodiscard]] RepeatedPairs find() const;

 private:
  class Worker;

  const Buckets<Index>& members_;
  Index first_;
  const Labels& side_;
  const Labels& other_;
  Buffer<u64> signatures_;
};

}  // namespace commeval::tally
