#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>

namespace commeval {

using std::size_t;
using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using i64 = std::int64_t;
using u128 = __uint128_t;
using i128 = __int128_t;

/// A node id or community label as read from a file: the integer itself, or a hash of the text.
using Key = u64;

/// A dense number of a node or community.
using Index = u32;
inline constexpr Index kNone = std::numeric_limits<Index>::max();

inline constexpr u64 kMaxNodes = u64{1} << 28;
inline constexpr u64 kMaxCommunities = u64{1} << 31;
inline constexpr u32 kMaxBins = 1000;

/// The value of every undefined score.
inline constexpr double kUndefined = std::numeric_limits<double>::quiet_NaN();

/// A bijection that spreads every input bit over the whole word.
[[nodiscard]] constexpr u64 mix(u64 value) {
  value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
  value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
  return value ^ (value >> 31);
}

}  // namespace commeval
