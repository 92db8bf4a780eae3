#include "input/text/row_sink.hpp"

namespace commeval::input {
namespace {

template <typename T>
void pad(Buffer<T>& values, size_t size, T value) {
  const size_t held = values.size();
  values.resize(size);
  std::fill(values.begin() + held, values.end(), value);
}

}  // namespace

void RowSink::start_block() {
  PairBlock& block = blocks_.emplace_back();
  block.first.low.reserve(next_capacity_);
  block.second.low.reserve(next_capacity_);
  free_ = block.first.low.capacity() == block.second.low.capacity() ? block.first.low.capacity() : next_capacity_;
  next_capacity_ = std::min(2 * next_capacity_, kBlockRows);
}

void RowSink::pad_weights(PairBlock& block, size_t rows) {
  block.weights.reserve(block.first.low.capacity());
  pad(block.weights, rows, 1.0);
}

void RowSink::widen(KeyColumn& column) {
  column.high.reserve(column.low.capacity());
  pad(column.high, column.size(), 0U);
}

void RowSink::add_all(std::span<const u32> firsts, u32 second) {
  while (!firsts.empty()) {
    const Room space = room();
    const size_t rows = std::min(space.size, firsts.size());
    std::copy_n(firsts.begin(), rows, space.first);
    std::fill_n(space.second, rows, second);
    commit(rows);
    firsts = firsts.subspan(rows);
  }
}

void RowSink::append_all(KeyColumn& column, std::span<const Key> keys) {
  Key any = 0;
  for (const Key key : keys) any |= key;
  const auto append_halves = [&](Buffer<u32>& halves, int shift) {
    halves.resize(halves.size() + keys.size());
    std::ranges::transform(keys, halves.end() - keys.size(),
                           [shift](Key key) { return static_cast<u32>(key >> shift); });
  };
  if (any >> 32 != 0 || !column.high.empty()) {
    widen(column);
    append_halves(column.high, 32);
  }
  append_halves(column.low, 0);
}

void RowSink::add_all(std::span<const Key> firsts, std::span<const Key> seconds) {
  for (size_t done = 0; done < firsts.size();) {
    const size_t rows = std::min(room().size, firsts.size() - done);
    append_all(blocks_.back().first, firsts.subspan(done, rows));
    append_all(blocks_.back().second, seconds.subspan(done, rows));
    free_ -= rows;
    done += rows;
  }
}

RowSink::Room RowSink::room(bool weighted) {
  if (free_ == 0) start_block();
  PairBlock& block = blocks_.back();
  if (weighted) block.weights.reserve(block.first.low.capacity());
  return {block.first.low.end(), block.second.low.end(), weighted ? block.weights.data() + block.size() : nullptr,
          free_};
}

void RowSink::commit(size_t rows, bool weighted) {
  PairBlock& block = blocks_.back();
  if (rows == 0) return;  // Asking for room gives the earlier rows no weights.
  if (weighted) pad_weights(block, block.size());
  const size_t size = block.size() + rows;
  for (KeyColumn* column : {&block.first, &block.second}) {
    column->low.resize(size);
    if (!column->high.empty()) pad(column->high, size, 0U);
  }
  if (weighted) block.weights.resize(size);
  free_ -= rows;
}

void RowSink::add_to_all(KeyColumn PairBlock::*column, u32 amount) {
  if (amount == 0) return;
  parallel_for(blocks_.size(), [&](size_t block) {
    const u32 step = amount;
    for (u32& key : (blocks_[block].*column).low) key += step;
  });
}

bool RowSink::has_weights() const {
  return std::any_of(blocks_.begin(), blocks_.end(), [](const PairBlock& block) { return !block.weights.empty(); });
}

void RowSink::move_to(Pairs& pairs, bool weighted) {
  for (PairBlock& block : blocks_) {
    if (weighted) pad_weights(block, block.size());
    if (block.size() > 0) pairs.push_back(std::move(block));
  }
  blocks_.clear();
  free_ = 0;
}

}  // namespace commeval::input
