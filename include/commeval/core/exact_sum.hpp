#pragma once

#include "commeval/core/types.hpp"

namespace commeval {

/// A sum in fixed point, which is the same in any order and grouping. Terms are cut to multiples of 2^-62, and the
/// total must stay below 2^63 in size.
class ExactSum {
 public:
  ExactSum& operator+=(double term) {
    const auto whole = static_cast<i64>(term);
    units_ += i128{whole} * kOne + static_cast<i64>((term - static_cast<double>(whole)) * static_cast<double>(kOne));
    return *this;
  }

  ExactSum& operator+=(const ExactSum& other) {
    units_ += other.units_;
    return *this;
  }

  /// The same as +=, quicker, for a term from 0 to 1.
  void add_share(double term) { units_ += static_cast<i64>(term * static_cast<double>(kOne)); }
  void add_whole(u64 term) { units_ += i128{term} * kOne; }

  [[nodiscard]] double value() const { return static_cast<double>(units_) / static_cast<double>(kOne); }
  /// The nearest whole number, for a sum that is not negative.
  [[nodiscard]] u64 rounded() const { return static_cast<u64>((units_ + kOne / 2) >> 62); }
  [[nodiscard]] bool operator==(const ExactSum&) const = default;

 private:
  static constexpr i64 kOne = i64{1} << 62;
  i128 units_ = 0;
};

}  // namespace commeval
