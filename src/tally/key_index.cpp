#include "commeval/tally/key_index.hpp"

#include <fmt/core.h>

#include <atomic>
#include <bit>

#include "commeval/core/accumulate.hpp"
#include "commeval/core/error.hpp"
#include "tally/distinct_keys.hpp"

namespace commeval::tally {
namespace {

struct Bounds {
  Key lowest = std::numeric_limits<Key>::max();
  Key highest = 0;

  Bounds& operator+=(Bounds other) {
    return *this = {std::min(lowest, other.lowest), std::max(highest, other.highest)};
  }
};

Bounds bounds_of(const KeyColumn& column, Range rows) {
  Bounds bounds;
  if (column.high.empty()) {
    u32 lowest = kNone;
    u32 highest = 0;
    for (size_t row = rows.begin; row < rows.end; ++row) {
      lowest = std::min(lowest, column.low[row]);
      highest = std::max(highest, column.low[row]);
    }
    return {lowest, highest};
  }
  for (size_t row = rows.begin; row < rows.end; ++row) bounds += {column[row], column[row]};
  return bounds;
}

/// Calls `visit(i, key)` for the i-th of the rows, in a loop without a test of the column's width.
template <typename Visit>
void for_each_key(const KeyColumn& column, Range rows, const Visit& visit) {
  const u32* low = column.low.data() + rows.begin;
  if (column.high.empty()) {
    for (size_t i = 0; i < rows.size(); ++i) visit(i, Key{low[i]});
  } else {
    const u32* high = column.high.data() + rows.begin;
    for (size_t i = 0; i < rows.size(); ++i) visit(i, low[i] | Key{high[i]} << 32);
  }
}

void check_count(size_t keys) {
  if (keys > kMaxCommunities)
    throw Error(fmt::format("more than {} distinct ids, which is the limit", kMaxCommunities));
}

}  // namespace

Columns first_columns(const Pairs& pairs) {
  Columns columns;
  for (const PairBlock& block : pairs) columns.push_back(&block.first);
  return columns;
}

Columns second_columns(const Pairs& pairs) {
  Columns columns;
  for (const PairBlock& block : pairs) columns.push_back(&block.second);
  return columns;
}

Columns both_columns(const Pairs& pairs) {
  Columns columns;
  for (const PairBlock& block : pairs) columns.insert(columns.end(), {&block.first, &block.second});
  return columns;
}

std::vector<Chunk> chunks_of(const Columns& columns) {
  std::vector<Chunk> chunks;
  for (size_t block = 0; block < columns.size(); ++block) {
    const size_t rows = columns[block]->size();
    for (size_t row = 0; row < rows; row += Chunk::kRows)
      chunks.push_back({block, {row, std::min(row + Chunk::kRows, rows)}});
  }
  return chunks;
}

KeyIndex::KeyIndex(const Columns& columns) {
  const std::vector<Chunk> chunks = chunks_of(columns);
  if (chunks.empty()) return;
  const size_t rows = chunks.size() * Chunk::kRows;
  const auto bounds = parallel_sum<Bounds>(rows, [&](Range range) {
    Bounds part;
    for (const Chunk& chunk : chunks_in(chunks, range)) part += bounds_of(*columns[chunk.block], chunk.rows);
    return part;
  });
  lowest_ = bounds.lowest;
  highest_ = bounds.highest;
  constexpr u64 kBitsPerKey = 32;  // Past this, the hash table is the smaller.
  constexpr u64 kBitsPerRow = 8;
  constexpr u64 kSmallBitmap = u64{1} << 24;
  const u64 gap = bounds.highest - bounds.lowest;
  if (gap < std::max(rows * kBitsPerRow, std::min(rows * kBitsPerKey, kSmallBitmap))) {
    span_ = gap + 1;
    build_bitmap(columns, chunks);
    if (span_ > std::max(size_ * kBitsPerKey, kSmallBitmap)) build_table(keys());
  } else {
    build_table(distinct_keys(columns, chunks, bounds.highest));
  }
}

KeyIndex KeyIndex::of(std::span<const Key> keys) {
  const KeyColumn column = KeyColumn::of(keys);
  return KeyIndex({&column});
}

void KeyIndex::build_bitmap(const Columns& columns, const std::vector<Chunk>& chunks) {
  const auto mark = [&](Range range, u32* bits) {
    for (const Chunk& chunk : chunks_in(chunks, range)) {
      for_each_key(*columns[chunk.block], chunk.rows, [bits, lowest = lowest_](size_t, Key key) {
        bits[(key - lowest) / 32] |= 1U << (key - lowest) % 32;
      });
    }
  };
  const Buffer<u32> bits = accumulate<u32>(span_ / 32 + 1, chunks.size() * Chunk::kRows, mark, std::bit_or());
  words_.resize(bits.size());
  for (size_t word = 0; word < bits.size(); ++word) {
    words_[word] = {bits[word], static_cast<Index>(size_)};
    size_ += static_cast<size_t>(std::popcount(bits[word]));
  }
  check_count(size_);
}

void KeyIndex::build_table(const Buffer<Key>& keys) {
  check_count(keys.size());
  size_ = keys.size();
  words_ = {};
  table_ = tabulate(size_ + size_ / 2 + 1, [](size_t) { return Slot{0, kNone}; });
  parallel_ranges(size_, [&](Range range) {
    for (size_t i = range.begin; i < range.end; ++i) {
      if (i + kLookahead < range.end) __builtin_prefetch(&table_[home_slot(keys[i + kLookahead], table_.size())]);
      for (size_t at = home_slot(keys[i], table_.size());; at = next_slot(at, table_.size())) {
        Index free = kNone;
        if (std::atomic_ref(table_[at].number).compare_exchange_strong(free, static_cast<Index>(i))) {
          table_[at].key = keys[i];
          break;
        }
      }
    }
  });
}

Buffer<Key> KeyIndex::keys() const {
  Buffer<Key> keys(size_);
  parallel_ranges(table_.size(), [&](Range range) {
    for (size_t at = range.begin; at < range.end; ++at) {
      if (table_[at].number != kNone) keys[table_[at].number] = table_[at].key;
    }
  });
  parallel_ranges(words_.size(), [&](Range range) {
    for (size_t word = range.begin; word < range.end; ++word) {
      Key* next = keys.data() + words_[word].before;
      for (u32 bits = words_[word].bits; bits != 0; bits &= bits - 1) {
        *next++ = lowest_ + word * 32 + static_cast<size_t>(std::countr_zero(bits));
      }
    }
  });
  return keys;
}

Index KeyIndex::find_in_table(Key key) const {
  size_t at = home_slot(key, table_.size());
  while (table_[at].key != key && table_[at].number != kNone) at = next_slot(at, table_.size());
  return table_[at].number;
}

namespace {

template <typename Word>
Index find_in_bitmap(const Word* words, u64 span, u64 offset) {
  if (offset >= span) [[unlikely]]
    return kNone;
  const Word word = words[offset / 32];
  const u32 up_to_key = word.bits << (31 - offset % 32);
  return up_to_key >> 31 != 0 ? word.before + static_cast<Index>(std::popcount(up_to_key)) - 1 : kNone;
}

}  // namespace

Index KeyIndex::find(Key key) const {
  return table_.empty() ? find_in_bitmap(words_.data(), span_, key - lowest_) : find_in_table(key);
}

Buffer<Index> KeyIndex::translate(const KeyColumn& column) const {
  Buffer<Index> numbers(column.size());
  parallel_ranges(column.size(), [&](Range rows) { translate(column, rows, numbers.data() + rows.begin); });
  return numbers;
}

void KeyIndex::translate(const KeyColumn& column, Range rows, Index* numbers) const {
  if (!table_.empty()) {
    for_each_key(column, rows, [&](size_t i, Key key) {
      const size_t ahead = rows.begin + i + kLookahead;
      if (ahead < rows.end) __builtin_prefetch(&table_[home_slot(column[ahead], table_.size())]);
      numbers[i] = find_in_table(key);
    });
  } else if (span_ == size_) {
    for_each_key(column, rows, [numbers, lowest = lowest_, span = span_](size_t i, Key key) {
      numbers[i] = key - lowest < span ? static_cast<Index>(key - lowest) : kNone;
    });
  } else {
    for_each_key(column, rows, [numbers, words = words_.data(), lowest = lowest_, span = span_](size_t i, Key key) {
      numbers[i] = find_in_bitmap(words, span, key - lowest);
    });
  }
}

}  // namespace commeval::tally
