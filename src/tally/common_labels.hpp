#pragma once

#include <cstring>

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

/// Compiles a function for AVX2 as well, and lets the processor choose at run time.
#ifdef __x86_64__
#define COMMEVAL_WIDE_VECTORS __attribute__((target_clones("avx2", "default")))
#else
#define COMMEVAL_WIDE_VECTORS
#endif

/// The same for two lists in `ids`. Lists of similar length are merged in blocks of eight, compared all against all.
[[gnu::always_inline]] inline size_t count_common(std::span<const Index> ids, Range a, Range b) {
  using Block = std::int32_t __attribute__((vector_size(32)));
  constexpr size_t kWidth = 8;
  constexpr size_t kMostSkew = 24;
  if (std::max(a.size(), b.size()) > kMostSkew * std::min(a.size(), b.size()) + kWidth ||
      std::max(a.end, b.end) + kWidth > ids.size()) {
    return count_common(ids.subspan(a.begin, a.size()), ids.subspan(b.begin, b.size()));
  }
  const Block lanes{0, 1, 2, 3, 4, 5, 6, 7};
  Block counts{};
  do {
    Block x;
    Block y;
    std::memcpy(&x, &ids[a.begin], sizeof x);
    std::memcpy(&y, &ids[b.begin], sizeof y);
    y |= lanes >= static_cast<std::int32_t>(b.size());
    Block z = __builtin_shufflevector(y, y, 4, 5, 6, 7, 0, 1, 2, 3);
    Block found{};
    for (int turn = 0; turn < 4; ++turn) {
      found |= (x == y) | (x == z);
      y = __builtin_shufflevector(y, y, 1, 2, 3, 0, 5, 6, 7, 4);
      z = __builtin_shufflevector(z, z, 1, 2, 3, 0, 5, 6, 7, 4);
    }
    counts -= found & (lanes < static_cast<std::int32_t>(a.size()));
    const Index last_x = ids[a.begin + std::min(kWidth, std::max<size_t>(a.size(), 1)) - 1];
    const Index last_y = ids[b.begin + std::min(kWidth, std::max<size_t>(b.size(), 1)) - 1];
    a.begin += kWidth * size_t{last_x <= last_y};
    b.begin += kWidth * size_t{last_y <= last_x};
  } while (a.begin < a.end && b.begin < b.end);
  counts += __builtin_shufflevector(counts, counts, 4, 5, 6, 7, 0, 1, 2, 3);
  counts += __builtin_shufflevector(counts, counts, 2, 3, 0, 1, 2, 3, 0, 1);
  return static_cast<size_t>(counts[0]) + static_cast<size_t>(counts[1]);
}

}  // namespace commeval::tally
