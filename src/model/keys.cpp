#include "commeval/model/keys.hpp"

#include "commeval/core/accumulate.hpp"

namespace commeval {

KeyColumn KeyColumn::of(std::span<const Key> keys) {
  KeyColumn column;
  column.low = tabulate(keys.size(), [&](size_t i) { return static_cast<u32>(keys[i]); });
  if (std::ranges::any_of(keys, [](Key key) { return key >> 32 != 0; })) {
    column.high = tabulate(keys.size(), [&](size_t i) { return static_cast<u32>(keys[i] >> 32); });
  }
  return column;
}

u64 row_count(const Pairs& pairs) {
  u64 rows = 0;
  for (const PairBlock& block : pairs) rows += block.size();
  return rows;
}

std::optional<std::string_view> find_name(const Names& names, Key key) {
  for (const NameBlock& block : names) {
    const Key* found = std::find(block.keys.begin(), block.keys.end(), key);
    if (found != block.keys.end()) return block.text(static_cast<size_t>(found - block.keys.begin()));
  }
  return std::nullopt;
}

}  // namespace commeval
