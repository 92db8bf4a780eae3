#pragma once

#include "commeval/model/labels.hpp"

namespace commeval::tally {

/// Calls `visit(in_a, in_b)` with pointers to each value that two ascending lists share. The cost follows the shorter
/// list, so that a node in very many communities does not slow down all its edges.
template <typename Visit>
void for_each_common(std::span<const Index> a, std::span<const Index> b, const Visit& visit) {
  const bool swapped = a.size() > b.size();
  if (swapped) std::swap(a, b);
  for (const Index& wanted : a) {
    // Each search starts afresh and has no branch, so the processor overlaps several of them.
    const Index* found = b.data();
    for (size_t left = b.size(); left > 1; left -= left / 2) found += found[left / 2] <= wanted ? left / 2 : 0;
    if (*found == wanted) visit(swapped ? found : &wanted, swapped ? &wanted : found);
  }
}

[[nodiscard]] inline size_t count_common(std::span<const Index> a, std::span<const Index> b) {
  size_t common = 0;
  for_each_common(a, b, [&](const Index*, const Index*) { ++common; });
  return common;
}

}  // namespace commeval::tally
