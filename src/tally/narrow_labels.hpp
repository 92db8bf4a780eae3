#pragma once

#include "commeval/core/accumulate.hpp"

namespace commeval::tally {

/// Returns `use(labels)` for a partition's labels as a span of u16 if they fit 15 bits, else of Index. Either way all
/// bits are set for none. The copy halves what scattered reads need of the cache, so it is made only for many nodes.
template <typename Use>
auto with_narrow_labels(std::span<const Index> labels, size_t communities, const Use& use) {
  constexpr size_t kNodesInCache = size_t{1} << 16;
  if (communities >= size_t{1} << 15 || labels.size() <= kNodesInCache) return use(labels);
  const Buffer<u16> narrow = tabulate(labels.size(), [=](size_t node) { return static_cast<u16>(labels[node]); });
  return use(narrow.span());
}

}  // namespace commeval::tally
