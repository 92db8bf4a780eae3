#include "commeval/model/keys.hpp"

namespace commeval {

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
