#pragma once

#include <array>
#include <span>
#include <vector>

#include "commeval/model/keys.hpp"

namespace commeval::tally {

using Columns = std::vector<const KeyColumn*>;

[[nodiscard]] Columns first_columns(const Pairs& pairs);
[[nodiscard]] Columns second_columns(const Pairs& pairs);
[[nodiscard]] Columns both_columns(const Pairs& pairs);

/// Some rows of one column or block: a unit of work whose translation fits the first-level cache.
struct Chunk {
  static constexpr size_t kRows = 2048;

  size_t block = 0;
  Range rows;
};

[[nodiscard]] std::vector<Chunk> chunks_of(const Columns& columns);

/// The chunks that stand for a slice of [0, chunks * Chunk::kRows).
[[nodiscard]] inline std::span<const Chunk> chunks_in(const std::vector<Chunk>& chunks, Range rows) {
  return {chunks.data() + rows.begin / Chunk::kRows, chunks.data() + rows.end / Chunk::kRows};
}

/// What decides how a set of keys is kept.
struct KeyExtent {
  Key lowest = std::numeric_limits<Key>::max();
  Key highest = 0;
  u64 rows = 0;

  [[nodiscard]] static KeyExtent of(const Columns& columns);
  KeyExtent& operator+=(const KeyExtent& other) {
    return *this = {std::min(lowest, other.lowest), std::max(highest, other.highest), rows + other.rows};
  }
  /// Whether a bitmap would be small beside the rows.
  [[nodiscard]] bool is_compact() const;
};

/// One bit for each key of a compact extent, set for those in the columns.
[[nodiscard]] Buffer<u32> mark_keys(const Columns& columns, const KeyExtent& extent);

/// Numbers a set of keys from 0 in ascending order. Memory follows the number of keys, not their range: close keys go
/// into a bitmap with running counts, and spread keys, such as those of text ids, into a hash table.
class KeyIndex {
 public:
  KeyIndex() = default;
  /// The distinct keys of the columns. Throws Error if they are more than kMaxCommunities.
  explicit KeyIndex(const Columns& columns);
  /// The keys that mark_keys() marked.
  KeyIndex(const KeyExtent& extent, const Buffer<u32>& marks);
  [[nodiscard]] static KeyIndex of(std::span<const Key> keys);

  [[nodiscard]] size_t size() const { return size_; }
  /// 0 for an empty set.
  [[nodiscard]] Key highest() const { return highest_; }
  /// In ascending order.
  [[nodiscard]] Buffer<Key> keys() const { return keys({0, size_}); }
  [[nodiscard]] Buffer<Key> keys(Range numbers) const;

  /// kNone for a key that is not in the set.
  [[nodiscard]] Index find(Key key) const;
  /// Writes find() of each of the rows to `numbers`, which may be those rows' own low words.
  void translate(const KeyColumn& column, Range rows, Index* numbers) const;
  /// find() of every row, in parallel.
  [[nodiscard]] Buffer<Index> translate(const KeyColumn& column) const;

 private:
  struct Word {
    u32 bits;
    Index before;
  };
  /// One cache line of the hash table. Keys that find it full go on to the next.
  struct Bucket {
    static constexpr size_t kSlots = 5;
    std::array<Key, kSlots> keys;
    std::array<Index, kSlots> numbers;  ///< kNone in a free slot.
    u32 arrivals;
  };

  void build_table(const Buffer<Key>& keys);
  [[nodiscard]] Index find_in_table(Key key, size_t home) const;

  size_t size_ = 0;
  Key lowest_ = 0;
  Key highest_ = 0;
  u64 span_ = 0;  ///< Of the bitmap.
  Buffer<Word> words_;
  Buffer<Bucket> table_;
};

}  // namespace commeval::tally
