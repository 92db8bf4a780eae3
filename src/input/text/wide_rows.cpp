#include "input/text/wide_rows.hpp"

#ifdef __x86_64__
#include <immintrin.h>

#include <bit>
#include <numeric>

#define COMMEVAL_AVX512 __attribute__((target("avx512f,avx512bw,avx512vl,avx512vbmi,avx512vbmi2,bmi,bmi2")))

namespace commeval::input::quick {
namespace {

using Lanes = u8 __attribute__((vector_size(64)));

constexpr u8 kMostDigits = 9;

/// A field is a run of digits, perhaps empty, and the character after it. These are the kinds that plain rows have.
enum Kind : u8 {
  kOdd = 0,
  kBeforeCut = 1,
  kBeforeFeed = 2,
  kBeforeReturn = 3,
  kBeforePoint = 4,
  kOnlyFeed = 5,
  kLeadingZero = 8,  ///< Added to another kind.
};

COMMEVAL_AVX512 __m512i raw(Lanes lanes) { return reinterpret_cast<__m512i>(lanes); }
COMMEVAL_AVX512 Lanes lanes_of(__m512i vector) { return reinterpret_cast<Lanes>(vector); }
COMMEVAL_AVX512 Lanes load(const void* from) { return lanes_of(_mm512_loadu_si512(from)); }
COMMEVAL_AVX512 void store(void* to, Lanes lanes) { _mm512_storeu_si512(to, raw(lanes)); }
COMMEVAL_AVX512 u64 first_bits(size_t count) { return _bzhi_u64(~u64{0}, std::min<size_t>(count, 64)); }

COMMEVAL_AVX512 Lanes look_up(Lanes table, Lanes places) {
  return lanes_of(_mm512_maskz_permutexvar_epi8(~u64{0}, raw(places), raw(table)));
}

/// The bytes `Rule(0)` to `Rule(63)`.
template <auto Rule>
constexpr auto kTable = [] {
  std::array<u8, 64> bytes{};
  for (size_t i = 0; i < bytes.size(); ++i) bytes[i] = static_cast<u8>(Rule(i));
  return bytes;
}();
constexpr auto kCounting = kTable<[](size_t i) { return i; }>;
constexpr auto kQuadOfByte = kTable<[](size_t i) { return i / 4; }>;
constexpr auto kPlaceInQuad = kTable<[](size_t i) { return i % 4; }>;

COMMEVAL_AVX512 Lanes kinds_of(Lanes sizes, Lanes firsts, Lanes endings, std::array<char, 2> cuts) {
  const Lanes odd{};
  Lanes kinds = endings == static_cast<u8>(cuts[0]) ? odd + u8{kBeforeCut} : odd;
  kinds = endings == static_cast<u8>(cuts[1]) ? odd + u8{kBeforeCut} : kinds;
  kinds = endings == '\n' ? odd + u8{kBeforeFeed} : kinds;
  kinds = endings == '\r' ? odd + u8{kBeforeReturn} : kinds;
  kinds = endings == '.' ? odd + u8{kBeforePoint} : kinds;
  kinds = (sizes > 1 ? firsts : odd) == '0' ? kinds + u8{kLeadingZero} : kinds;
  kinds = sizes - 1 < kMostDigits ? kinds : odd;
  return firsts == '\n' ? odd + u8{kOnlyFeed} : kinds;
}

/// The fields that start in the kStep bytes from `offset`. Windows overlap so that each holds its fields whole, and
/// follow at a fixed step so that none waits for the one before.
class Window {
 public:
  static constexpr size_t kStep = 64 - kMostDigits - 1;

  /// Loads from one byte earlier. What lies outside `text` is not touched, and counts as `cut`.
  COMMEVAL_AVX512 Window(std::string_view text, size_t offset, char cut) {
    const size_t left = text.size() - offset;
    const auto* from = reinterpret_cast<const char*>(reinterpret_cast<uintptr_t>(text.data()) + offset - 1);
    const u64 inside = first_bits(left + 1) - u64{offset == 0};
    text_ = lanes_of(_mm512_mask_loadu_epi8(_mm512_set1_epi8(cut), inside, from));
    others_ = _mm512_cmpgt_epu8_mask(raw(text_ - '0'), _mm512_set1_epi8(9));
    leading_ = others_ & first_bits(std::min(left, kStep));
    digits_ = lanes_of(_mm512_mask_mov_epi8(raw(text_ - '0'), others_, _mm512_setzero_si512()));
    marks_ = lanes_of(_mm512_maskz_compress_epi8(others_, raw(load(&kCounting))));
  }

  [[nodiscard]] size_t count() const { return static_cast<size_t>(std::popcount(leading_)); }

  /// Whether all fields are of the kind kBeforeCut; much quicker than kinds_of() for a single window.
  [[nodiscard]] COMMEVAL_AVX512 bool is_list(std::array<char, 2> cuts) const {
    const u64 strangers = others_ & ~(places_of(cuts[0]) | places_of(cuts[1]));
    const u64 empty = others_ >> 1;
    const u64 zero_led = places_of('0') >> 1 & ~others_ >> 2;
    const u64 too_long = nine_digits() >> 1 & nine_digits() >> 2;
    return (strangers | (leading_ & (empty | zero_led | too_long))) == 0;
  }

  /// A byte for each field. One that does not end in the window gets a size that is too large.
  [[nodiscard]] COMMEVAL_AVX512 Lanes sizes() const { return ends() - marks_ - 1; }
  [[nodiscard]] COMMEVAL_AVX512 Lanes firsts() const { return look_up(text_, marks_ + 1); }
  [[nodiscard]] COMMEVAL_AVX512 Lanes endings() const { return look_up(text_, ends()); }

  /// May write up to 16 values too many.
  COMMEVAL_AVX512 void store_values(u32* values) const {
    size_t done = 0;
    Lanes fields = load(&kQuadOfByte);
    do {
      const Lanes before = look_up(marks_, fields);
      const Lanes end = look_up(marks_, fields + 1);
      const __m512i upper = _mm512_madd_epi16(four_digits(before, end - 8), _mm512_set1_epi32(10'000));
      __m512i sum = _mm512_add_epi32(upper, four_digits(before, end - 4));
      if (nine_digits() != 0) {
        sum = _mm512_add_epi32(sum, _mm512_mullo_epi32(four_digits(before, end - 12), _mm512_set1_epi32(100'000'000)));
      }
      _mm512_storeu_si512(values + done, sum);
      fields += 16;
      done += 16;
    } while (done < count());
  }

 private:
  [[nodiscard]] COMMEVAL_AVX512 Lanes ends() const { return look_up(marks_, load(&kCounting) + 1); }

  [[nodiscard]] COMMEVAL_AVX512 u64 places_of(char character) const {
    return _mm512_cmpeq_epi8_mask(raw(text_), _mm512_set1_epi8(character));
  }

  /// A bit for each place where nine digits begin.
  [[nodiscard]] u64 nine_digits() const {
    const u64 threes = ~others_ & ~others_ >> 1 & ~others_ >> 2;
    return threes & threes >> 3 & threes >> 6;
  }

  /// For 16 fields, the value of the four digits at `from`. Places before a field read the zero of its mark.
  [[nodiscard]] COMMEVAL_AVX512 __m512i four_digits(Lanes before, Lanes from) const {
    const Lanes places = lanes_of(_mm512_max_epi8(raw(before), raw(from + load(&kPlaceInQuad))));
    const __m512i twos = _mm512_maddubs_epi16(raw(look_up(digits_, places)), _mm512_set1_epi16(1 << 8 | 10));
    return _mm512_madd_epi16(twos, _mm512_set1_epi32(1 << 16 | 100));
  }

  Lanes text_;
  Lanes digits_;  ///< Their values, and 0 for other characters.
  Lanes marks_;   ///< The place of the character before each field.
  u64 others_;    ///< A bit for each character that is no digit.
  u64 leading_;   ///< Those of them that stand before a field of this window.
};

/// The leading fields of a text, as many as stay in the first cache.
struct Stretch {
  static constexpr size_t kBytes = 64 * Window::kStep;
  static constexpr size_t kFields = kBytes + 64;

  COMMEVAL_AVX512 Stretch(std::string_view text, std::array<char, 2> cuts) {
    alignas(64) std::array<u8, kFields> firsts;
    size_t found = 0;
    for (size_t offset = 0; offset < std::min(text.size(), kBytes); offset += Window::kStep) {
      const Window window(text, offset, cuts[0]);
      window.store_values(&values[found]);
      store(&sizes[found], window.sizes());
      store(&firsts[found], window.firsts());
      store(&kinds[found], window.endings());
      found += window.count();
    }
    for (size_t at = 0; at < found; at += 64) {
      store(&kinds[at], kinds_of(load(&sizes[at]), load(&firsts[at]), load(&kinds[at]), cuts));
    }
    count = found;
  }

  /// How many leading rows are made of the fields `Row`.
  template <Kind... Row>
  [[nodiscard]] COMMEVAL_AVX512 size_t rows_like() const {
    constexpr size_t kWidth = sizeof...(Row);
    static constexpr auto kRows = kTable<[](size_t i) { return std::array{Row...}[i % sizeof...(Row)]; }>;
    size_t at = 0;
    for (; at < count; at += 64 / kWidth * kWidth) {
      if (const u64 wrong = _mm512_cmpneq_epi8_mask(raw(load(&kinds[at])), raw(load(&kRows))); wrong != 0) {
        at += static_cast<size_t>(std::countr_zero(wrong));
        break;
      }
    }
    return std::min(at, count) / kWidth;
  }

  /// Takes the leading fields off the text.
  COMMEVAL_AVX512 void pass(size_t fields, std::string_view& text) const {
    text.remove_prefix(fields + std::accumulate(sizes.begin(), sizes.begin() + fields, u32{0}));
  }

  alignas(64) std::array<u32, kFields> values;
  std::array<u8, kFields> sizes;
  std::array<u8, kFields> kinds;
  size_t count;
};

/// Takes rows of `Columns` integers, which are made of the fields `Row`.
template <size_t Columns, Kind... Row>
COMMEVAL_AVX512 size_t take_rows_like(const Stretch& stretch, std::string_view& lines, Ids ids, RowSink::Room room) {
  constexpr size_t kWidth = sizeof...(Row);
  const size_t rows = std::min(stretch.rows_like<Row...>(), room.size);
  u32 largest = 0;
  for (size_t i = 0; i < rows; ++i) {
    const u32 first = stretch.values[kWidth * i];
    const u32 last = stretch.values[kWidth * i + Columns - 1];
    if constexpr (Columns == 2) room.first[i] = first;
    room.second[i] = last;
    largest = std::max(largest, std::max(first - ids.first, last - ids.first));
  }
  if (largest > ids.last - ids.first) return 0;
  stretch.pass(kWidth * rows, lines);
  return rows;
}

/// `Leading` are the fields before the last number of a row.
template <Kind... Leading>
COMMEVAL_AVX512 size_t take_integers(std::string_view& lines, Separator separator, Ids ids, RowSink::Room room) {
  constexpr size_t kColumns = sizeof...(Leading) + 1;
  const Stretch stretch(lines, cuts_of(separator));
  const size_t rows = take_rows_like<kColumns, Leading..., kBeforeFeed>(stretch, lines, ids, room);
  return rows > 0 ? rows : take_rows_like<kColumns, Leading..., kBeforeReturn, kOnlyFeed>(stretch, lines, ids, room);
}

/// A weight is one field, or two with a point between them. Its digits must be exact as a double.
COMMEVAL_AVX512 size_t take_weighted_pairs(std::string_view& lines, Separator separator, Ids ids, RowSink::Room room) {
  const Stretch stretch(lines, cuts_of(separator));
  size_t row = 0;
  size_t at = 0;
  for (; row < room.size && at + 5 <= stretch.count; ++row) {
    const u32* values = &stretch.values[at];
    const u8* kinds = &stretch.kinds[at];
    if (kinds[0] != kBeforeCut || kinds[1] != kBeforeCut || !ids.has(values[0], values[1])) break;
    const bool has_point = kinds[2] == kBeforePoint;
    size_t last = has_point ? 3 : 2;
    const int ending = kinds[last] & ~kLeadingZero;
    if (ending != kBeforeFeed && (ending != kBeforeReturn || kinds[++last] != kOnlyFeed)) break;
    const double scale = kPowersOfTen[has_point ? stretch.sizes[at + 3] : 0];
    const double digits = values[2] * scale + (has_point ? values[3] : 0);
    if (digits >= 0x1p53) break;
    room.first[row] = values[0];
    room.second[row] = values[1];
    room.weights[row] = digits / scale;
    at += last + 1;
  }
  stretch.pass(at, lines);
  return row;
}

COMMEVAL_AVX512 bool take_list(std::string_view row, Separator separator, Buffer<u32>& values) {
  const std::array cuts = cuts_of(separator);
  values.resize(row.size() / 2 + 17);
  u32* next = values.data();
  for (size_t offset = 0; offset < row.size(); offset += Window::kStep) {
    const Window window(row, offset, cuts[0]);
    if (!window.is_list(cuts)) return false;
    window.store_values(next);
    next += window.count();
  }
  values.resize(static_cast<size_t>(next - values.data()));
  return true;
}

}  // namespace

const WideReaders* wide_readers() {
  static constexpr WideReaders kReaders{take_integers<kBeforeCut>, take_weighted_pairs, take_integers<>, take_list};
  const bool supported = __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
                         __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512vbmi2") &&
                         __builtin_cpu_supports("bmi2");
  return supported ? &kReaders : nullptr;
}

}  // namespace commeval::input::quick
#else
const commeval::input::quick::WideReaders* commeval::input::quick::wide_readers() { return nullptr; }
#endif
