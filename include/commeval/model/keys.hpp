#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "commeval/core/buckets.hpp"

namespace commeval {

/// Keys at four bytes each until one needs more. `high` is empty, or as long as `low`.
struct KeyColumn {
  Buffer<u32> low;
  Buffer<u32> high;

  [[nodiscard]] static KeyColumn of(std::span<const Key> keys);

  [[nodiscard]] size_t size() const { return low.size(); }
  [[nodiscard]] Key operator[](size_t i) const { return high.empty() ? low[i] : low[i] | Key{high[i]} << 32; }

  void push_back(Key key) {
    if (key >> 32 != 0 || !high.empty()) {
      if (high.empty()) high = Buffer<u32>(low.size(), 0);
      high.push_back(static_cast<u32>(key >> 32));
    }
    low.push_back(static_cast<u32>(key));
  }
};

/// Consecutive rows of a file: edges, or memberships as (node, community).
struct PairBlock {
  KeyColumn first;
  KeyColumn second;
  Buffer<double> weights;  ///< One for each row of a weighted graph, finite and not negative; else empty.

  [[nodiscard]] size_t size() const { return first.size(); }
};

/// A rank's rows in file order, in blocks of any size. Lower ranks hold earlier rows.
using Pairs = std::vector<PairBlock>;

[[nodiscard]] u64 row_count(const Pairs& pairs);

/// Keys of text ids have this bit set, which keeps them apart from all integers below 2^63.
inline constexpr Key kTextKeyBit = Key{1} << 63;

/// The spelling of text ids: `texts[i]` has the key `keys[i]`. A key may stand more than once.
struct NameBlock {
  Buffer<Key> keys;
  Buckets<char> texts;

  [[nodiscard]] std::string_view text(size_t i) const { return {texts[i].data(), texts[i].size()}; }

  void add(Key key, std::string_view text) {
    keys.push_back(key);
    texts.values.append(text);
    texts.close();
  }

  [[nodiscard]] NameBlock copy() const {
    return {Buffer<Key>::copy_of(keys.span()),
            {Buffer<char>::copy_of(texts.values.span()), Buffer<u64>::copy_of(texts.offsets.span())}};
  }
};

/// Every text id of a file is in the Names of at least one rank. Integer ids are in none.
using Names = std::vector<NameBlock>;

/// A linear search, meant for messages.
[[nodiscard]] std::optional<std::string_view> find_name(const Names& names, Key key);

}  // namespace commeval
