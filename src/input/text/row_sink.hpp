#pragma once

#include "commeval/model/keys.hpp"

namespace commeval::input {

/// Collects rows in blocks that are never copied. Those of a large file fill one huge page for each column.
class RowSink {
 public:
  /// Unused space at the end of the latest block.
  struct Room {
    u32* first;
    u32* second;
    double* weights;  ///< Null unless asked for.
    size_t size;

    [[nodiscard]] Room after(size_t rows) const {
      return {first + rows, second + rows, weights != nullptr ? weights + rows : nullptr, size - rows};
    }
  };

  explicit RowSink(u64 expected_rows) : next_capacity_(std::clamp<u64>(expected_rows, 16, kBlockRows)) {}

  void add(Key first, Key second) {
    if (free_ == 0) start_block();
    --free_;
    append(blocks_.back().first, first);
    append(blocks_.back().second, second);
  }

  /// Gives the latest row a weight. Rows that get none count 1.
  void weigh(double weight) {
    PairBlock& block = blocks_.back();
    if (block.weights.size() + 1 != block.size() || block.weights.empty()) pad_weights(block, block.size() - 1);
    block.weights.push_back(weight);
  }

  /// Adds a row for each of `firsts`.
  void add_all(std::span<const u32> firsts, u32 second);

  /// Adds the rows of two equally long columns.
  void add_all(std::span<const Key> firsts, std::span<const Key> seconds);

  /// Space for at least one row, to be written and then claimed with commit().
  [[nodiscard]] Room room(bool weighted = false);
  void commit(size_t rows, bool weighted = false);

  /// Adds `amount` to every key of a narrow column.
  void add_to_all(KeyColumn PairBlock::*column, u32 amount);

  [[nodiscard]] bool has_weights() const;

  /// Moves the rows to the end of `pairs`, all with a weight if `weighted` is set.
  void move_to(Pairs& pairs, bool weighted = false);

 private:
  static constexpr size_t kBlockRows = size_t{1} << 19;

  void start_block();
  static void pad_weights(PairBlock& block, size_t rows);
  static void widen(KeyColumn& column);
  static void append_all(KeyColumn& column, std::span<const Key> keys);

  static void append(KeyColumn& column, Key key) {
    if (key >> 32 != 0 && column.high.empty()) widen(column);
    if (key >> 32 != 0 || !column.high.empty()) column.high.push_back(static_cast<u32>(key >> 32));
    column.low.push_back(static_cast<u32>(key));
  }

  Pairs blocks_;
  size_t free_ = 0;
  size_t next_capacity_;
};

}  // namespace commeval::input
