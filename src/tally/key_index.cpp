#include "commeval/tally/key_index.hpp"

#include <fmt/core.h>

#include <atomic>
#include <bit>

#include "commeval/core/accumulate.hpp"
#include "commeval/core/error.hpp"
#include "tally/distinct_keys.hpp"

namespace commeval::tally {
namespace {

constexpr u64 kBitsPerKey = 32;  // Past this, the hash table is the smaller.
constexpr u64 kSmallBitmap = u64{1} << 24;

KeyExtent extent_of(const KeyColumn& column, Range rows) {
  KeyExtent extent;
  if (column.high.empty()) {
    u32 lowest = kNone;
    u32 highest = 0;
    for (size_t row = rows.begin; row < rows.end; ++row) {
      lowest = std::min(lowest, column.low[row]);
      highest = std::max(highest, column.low[row]);
    }
    return {lowest, highest, rows.size()};
  }
  for (size_t row = rows.begin; row < rows.end; ++row) extent += {column[row], column[row], 1};
  return extent;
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

KeyExtent KeyExtent::of(const Columns& columns) {
  const std::vector<Chunk> chunks = chunks_of(columns);
  return parallel_sum<KeyExtent>(chunks.size() * Chunk::kRows, [&](Range range) {
    KeyExtent part;
    for (const Chunk& chunk : chunks_in(chunks, range)) part += extent_of(*columns[chunk.block], chunk.rows);
    return part;
  });
}

bool KeyExtent::is_compact() const {
  constexpr u64 kBitsPerRow = 8;
  return rows != 0 &&
         highest - lowest < std::max(rows * kBitsPerRow, std::min((rows + Chunk::kRows) * kBitsPerKey, kSmallBitmap));
}

Buffer<u32> mark_keys(const Columns& columns, const KeyExtent& extent) {
  const std::vector<Chunk> chunks = chunks_of(columns);
  const size_t words = (extent.highest - extent.lowest) / 32 + 1;
  const auto mark = [&](Range range, u32* bits) {
    for (const Chunk& chunk : chunks_in(chunks, range)) {
      for_each_key(*columns[chunk.block], chunk.rows, [bits, lowest = extent.lowest](size_t, Key key) {
        bits[(key - lowest) / 32] |= 1U << (key - lowest) % 32;
      });
    }
  };
  return accumulate<u32>(words, chunks.size() * Chunk::kRows, mark, std::bit_or());
}

KeyIndex::KeyIndex(const Columns& columns) {
  const KeyExtent extent = KeyExtent::of(columns);
  if (extent.is_compact()) {
    *this = KeyIndex(extent, mark_keys(columns, extent));
  } else if (extent.rows != 0) {
    highest_ = extent.highest;
    build_table(distinct_keys(columns, chunks_of(columns), highest_));
  }
}

KeyIndex::KeyIndex(const KeyExtent& extent, const Buffer<u32>& marks)
    : lowest_(extent.lowest), highest_(extent.highest), span_(highest_ - lowest_ + 1), words_(marks.size()) {
  for (size_t word = 0; word < marks.size(); ++word) {
    words_[word] = {marks[word], static_cast<Index>(size_)};
    size_ += static_cast<size_t>(std::popcount(marks[word]));
  }
  check_count(size_);
  if (span_ > std::max(size_ * kBitsPerKey, kSmallBitmap)) build_table(keys());
}

KeyIndex KeyIndex::of(std::span<const Key> keys) {
  const KeyColumn column = KeyColumn::of(keys);
  return KeyIndex({&column});
}

void KeyIndex::build_table(const Buffer<Key>& keys) {
  check_count(keys.size());
  size_ = keys.size();
  words_ = {};
  table_ = tabulate(size_ / 3 + 1, [](size_t) { return Bucket{{}, {kNone, kNone, kNone, kNone, kNone}, 0}; });
  parallel_ranges(size_, [&](Range range) {
    for (size_t i = range.begin; i < range.end; ++i) {
      __builtin_prefetch(&table_[home_slot(keys[std::min(i + 64, size_ - 1)], table_.size())]);
      for (size_t at = home_slot(keys[i], table_.size());; at = next_slot(at, table_.size())) {
        const u32 slot = std::atomic_ref(table_[at].arrivals).fetch_add(1, std::memory_order_relaxed);
        if (slot >= Bucket::kSlots) continue;
        table_[at].keys[slot] = keys[i];
        table_[at].numbers[slot] = static_cast<Index>(i);
        break;
      }
    }
  });
}

Buffer<Key> KeyIndex::keys(Range numbers) const {
  Buffer<Key> keys(numbers.size());
  const auto offer = [numbers, wanted = keys.data()](size_t number, Key key) {
    if (number - numbers.begin < numbers.size()) wanted[number - numbers.begin] = key;
  };
  parallel_ranges(table_.size(), [&](Range range) {
    for (const Bucket& bucket : table_.span().subspan(range.begin, range.size())) {
      for (size_t slot = 0; slot < Bucket::kSlots; ++slot) offer(bucket.numbers[slot], bucket.keys[slot]);
    }
  });
  if (words_.empty()) return keys;
  const auto word_after = [&](size_t number) {
    return static_cast<size_t>(std::ranges::upper_bound(words_, number, {}, &Word::before) - words_.begin());
  };
  const size_t first = word_after(numbers.begin) - 1;
  parallel_ranges(word_after(numbers.end) - first, [&](Range range) {
    for (size_t word = first + range.begin; word < first + range.end; ++word) {
      size_t number = words_[word].before;
      for (u32 bits = words_[word].bits; bits != 0; bits &= bits - 1) {
        offer(number++, lowest_ + word * 32 + static_cast<size_t>(std::countr_zero(bits)));
      }
    }
  });
  return keys;
}

inline Index KeyIndex::find_in_table(Key key, size_t home) const {
  for (size_t at = home;; at = next_slot(at, table_.size())) {
    const Bucket& bucket = table_[at];
    // Each slot with another key gives kNone, which has all bits set; a branch here would often be mispredicted.
    Index number = kNone;
    for (size_t slot = 0; slot < Bucket::kSlots; ++slot) {
      number &= bucket.numbers[slot] | (Index{bucket.keys[slot] == key} - 1);
    }
    if (number != kNone || bucket.arrivals <= Bucket::kSlots) return number;
  }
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
  return table_.empty() ? find_in_bitmap(words_.data(), span_, key - lowest_)
                        : find_in_table(key, home_slot(key, table_.size()));
}

Buffer<Index> KeyIndex::translate(const KeyColumn& column) const {
  Buffer<Index> numbers(column.size());
  parallel_ranges(column.size(), [&](Range rows) { translate(column, rows, numbers.data() + rows.begin); });
  return numbers;
}

void KeyIndex::translate(const KeyColumn& column, Range rows, Index* numbers) const {
  if (!table_.empty()) {
    std::array<Index, Chunk::kRows> by_run;  // NOLINT(*-member-init): written before it is read.
    for (size_t first = rows.begin; first < rows.end; first += Chunk::kRows) {
      const Range part{first, std::min(first + Chunk::kRows, rows.end)};
      const std::span<Index> out(numbers + (first - rows.begin), part.size());
      probe_runs(column, part, table_.span(), out.data(),
                 [&](size_t run, Key key, size_t home) { by_run[run] = find_in_table(key, home); });
      for (Index& number : out) number = by_run[number];
    }
  } else if (span_ == size_) {
    for_each_key(column, rows, [numbers, lowest = lowest_, span = span_](size_t i, Key key) {
      numbers[i] = key - lowest < span ? static_cast<Index>(key - lowest) : kNone;
    });
  } else {
    const auto look_up = [numbers, words = words_.data(), lowest = lowest_, span = span_](size_t i, Key key) {
      numbers[i] = find_in_bitmap(words, span, key - lowest);
    };
    constexpr size_t kWordsInCache = 200'000;
    if (words_.size() <= kWordsInCache) return for_each_key(column, rows, look_up);
    for_each_key(column, rows,
                 [=, low = column.low.data() + rows.begin, words = words_.span(), lowest = lowest_](size_t i, Key key) {
                   const size_t word = static_cast<u32>(low[std::min(i + 96, rows.size() - 1)] - lowest) / 32;
                   __builtin_prefetch(&words[std::min(word, words.size() - 1)]);
                   look_up(i, key);
                 });
  }
}

}  // namespace commeval::tally
