#pragma once

#include <bit>
#include <cstring>

#ifdef __SSE4_1__
#include <smmintrin.h>
#endif

#include "commeval/core/types.hpp"

/// Primitives on padded text, which may read past the bytes that they are asked about.
namespace commeval::input::simd {

static_assert(std::endian::native == std::endian::little);

using Bytes = u8 __attribute__((vector_size(16)));

template <typename T>
[[nodiscard]] inline T load(const char* text) {
  T value;
  std::memcpy(&value, text, sizeof value);
  return value;
}

/// One bit for each lane of a comparison.
template <typename Comparison>
[[nodiscard]] inline u32 bits(Comparison lanes) {
#ifdef __SSE4_1__
  return static_cast<u32>(_mm_movemask_epi8(std::bit_cast<__m128i>(lanes)));
#else
  const auto all = std::bit_cast<u128>(lanes);
  const auto gather = [](u64 half) { return static_cast<u32>((half & 0x8040201008040201) * 0x0101010101010101 >> 56); };
  return gather(static_cast<u64>(all)) | gather(static_cast<u64>(all >> 64)) << 8;
#endif
}

/// One bit for each of 64 bytes that passes `test`.
template <typename Test>
[[nodiscard]] inline u64 bits64(const char* text, const Test& test) {
  const auto quarter = [&](size_t at) { return u64{bits(test(load<Bytes>(text + at)))} << at; };
  return quarter(0) | quarter(16) | quarter(32) | quarter(48);
}

/// Separators, quotes, opening brackets, the marks of comments and control characters.
[[nodiscard]] inline auto needs_thought(Bytes bytes) {
  return (bytes <= '(') | ((bytes | 0x20) == '{') | (bytes == ',') | (bytes == ';');
}

/// One to eight characters as digit values, after leading zeros. Other characters give bytes over 9.
[[nodiscard]] inline u64 digit_values(const char* text, size_t size) {
  return (load<u64>(text) ^ 0x3030303030303030) << (64 - 8 * size);
}

[[nodiscard]] inline bool are_digits(u64 values) {
  return ((values | (values + 0x7676767676767676)) & 0x8080808080808080) == 0;
}

[[nodiscard]] inline u32 number_of(u64 values) {
  values = (values * (10 * 256 + 1)) >> 8 & 0x00FF00FF00FF00FF;
  values = (values * (100 * 65536 + 1)) >> 16 & 0x0000FFFF0000FFFF;
  return static_cast<u32>((values * (u64{10000} << 32 | 1)) >> 32);
}

/// number_of() for two at once. False if either has a character that is no digit.
[[nodiscard]] inline bool numbers_of(u64 first_values, u64 second_values, u32& first, u32& second) {
#ifdef __SSE4_1__
  const __m128i values = _mm_set_epi64x(static_cast<i64>(second_values), static_cast<i64>(first_values));
  const __m128i twos = _mm_maddubs_epi16(values, _mm_set1_epi16(1 << 8 | 10));
  const __m128i fours = _mm_madd_epi16(twos, _mm_set1_epi32(1 << 16 | 100));
  const __m128i eights = _mm_madd_epi16(_mm_packus_epi32(fours, fours), _mm_set1_epi32(1 << 16 | 10000));
  first = static_cast<u32>(_mm_cvtsi128_si32(eights));
  second = static_cast<u32>(_mm_extract_epi32(eights, 1));
  return _mm_movemask_epi8(_mm_adds_epu8(values, _mm_set1_epi8(0x76))) == 0;
#else
  first = number_of(first_values);
  second = number_of(second_values);
  return are_digits(first_values) && are_digits(second_values);
#endif
}

/// Reads an integer of up to 19 digits that has no sign and no leading zero.
[[nodiscard]] inline bool plain_integer(const char* text, size_t size, u64& value) {
  if (size - 1 >= 19 || (text[0] == '0' && size > 1)) return false;
  size_t done = (size - 1) % 8 + 1;
  u64 values = digit_values(text, done);
  if (!are_digits(values)) return false;
  for (value = number_of(values); done < size; done += 8) {
    values = digit_values(text + done, 8);
    if (!are_digits(values)) return false;
    value = value * 100'000'000 + number_of(values);
  }
  return true;
}

}  // namespace commeval::input::simd
