#pragma once

#include "commeval/tally/key_index.hpp"

namespace commeval::tally {

/// Linear probing in a table of any size.
[[nodiscard]] inline size_t home_slot(Key key, size_t slots) {
  return static_cast<size_t>(u128{mix(key)} * slots >> 64);
}
[[nodiscard]] inline size_t next_slot(size_t slot, size_t slots) { return slot + 1 == slots ? 0 : slot + 1; }

/// Calls `probe(run, key, home slot)` for each run of equal keys, which a sorted file has, with the slot fetched well
/// before. Writes the run of the i-th row to `runs[i]`. Takes from one row to a chunk of them.
template <typename Keys, typename Slot, typename Probe>
void probe_runs(const Keys& column, Range rows, std::span<Slot> table, Index* runs, const Probe& probe) {
  constexpr size_t kAhead = 128;
  std::array<Key, Chunk::kRows> keys;      // NOLINT(*-member-init): both are written before they are read.
  std::array<size_t, Chunk::kRows> homes;  // NOLINT(*-member-init)
  size_t count = 0;
  Key previous = ~column[rows.begin];
  for (size_t i = 0; i < rows.size(); ++i) {
    const Key key = keys[count] = column[rows.begin + i];
    count += static_cast<size_t>(std::exchange(previous, key) != key);
    runs[i] = static_cast<Index>(count - 1);
  }
  for (size_t run = 0; run < count + kAhead; ++run) {
    if (run < count) __builtin_prefetch(&table[homes[run] = home_slot(keys[run], table.size())], 0, 2);
    if (run >= kAhead) probe(run - kAhead, keys[run - kAhead], homes[run - kAhead]);
  }
}

/// The distinct keys of the chunks in ascending order. `highest` is the last of them.
[[nodiscard]] Buffer<Key> distinct_keys(const Columns& columns, const std::vector<Chunk>& chunks, Key highest);

}  // namespace commeval::tally
