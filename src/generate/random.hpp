#pragma once

#include <bit>

#include "commeval/core/types.hpp"

namespace commeval::generate {

/// A stream of random numbers (SplitMix64). Each item forks its own, so no draw depends on the order of the work.
class Random {
 public:
  explicit Random(u64 seed) : state_(mix(seed + kStep)) {}

  /// An independent stream for `item`, a number or an enumerator.
  template <typename Item>
  [[nodiscard]] Random fork(Item item) const {
    return Random(state_ ^ mix(static_cast<u64>(item) + kStep));
  }

  u64 next() { return mix(state_ += kStep); }
  u64 below(u64 bound) { return static_cast<u64>(u128{next()} * bound >> 64); }

  /// In (0, 1].
  double unit() { return static_cast<double>((next() >> 11) + 1) * 0x1p-53; }

  bool chance(double probability) { return unit() <= probability; }

  /// Rounds up or down so that the expectation is `value`.
  u64 round(double value) { return static_cast<u64>(value + 1 - unit()); }

 private:
  static constexpr u64 kStep = 0x9e3779b97f4a7c15;
  u64 state_;
};

/// A random permutation of [0, size) that needs no table: a Feistel network, repeated until it lands in range.
class Shuffle {
 public:
  Shuffle(u64 size, Random random)
      : size_(size), key_(random.next()), half_bits_(static_cast<u32>(std::bit_width(size) + 1) / 2) {}

  [[nodiscard]] u64 operator()(u64 value) const {
    const u64 mask = (u64{1} << half_bits_) - 1;
    do {
      for (u64 round = 0; round < kRounds; ++round) {
        const u64 low = value & mask;
        value = low << half_bits_ | ((value >> half_bits_ ^ mix(key_ + kRounds * low + round)) & mask);
      }
    } while (value >= size_);
    return value;
  }

 private:
  static constexpr u64 kRounds = 8;
  u64 size_;
  u64 key_;
  u32 half_bits_;
};

}  // namespace commeval::generate
