#pragma once

#include "commeval/tally/key_index.hpp"

namespace commeval::tally {

/// How many keys ahead a loop over a hash table fetches the slot that it will need.
inline constexpr size_t kLookahead = 32;

/// Linear probing in a table of any size.
[[nodiscard]] inline size_t home_slot(Key key, size_t slots) {
  return static_cast<size_t>(u128{mix(key)} * slots >> 64);
}
[[nodiscard]] inline size_t next_slot(size_t slot, size_t slots) { return slot + 1 == slots ? 0 : slot + 1; }

/// The distinct keys of the chunks in ascending order. `highest` is the last of them.
[[nodiscard]] Buffer<Key> distinct_keys(const Columns& columns, const std::vector<Chunk>& chunks, Key highest);

}  // namespace commeval::tally
