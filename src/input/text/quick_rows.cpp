#include "input/text/quick_rows.hpp"

#include <fast_float/fast_float.h>

#include <array>
#include <numeric>

#include "input/limits.hpp"
#include "input/text/simd.hpp"
#include "input/text/wide_rows.hpp"
#include "input/text/words.hpp"

namespace commeval::input::quick {
namespace {

using simd::Bytes;

/// Matches the separator of a row of numbers.
class Cuts {
 public:
  explicit Cuts(Separator separator) : one_(repeated(cuts_of(separator)[0])), other_(repeated(cuts_of(separator)[1])) {}

  auto operator()(Bytes bytes) const { return (bytes == one_) | (bytes == other_); }

  /// The length of the field at `text`, or 16 if it is longer.
  [[nodiscard]] size_t field_size(const char* text) const {
    return static_cast<size_t>(std::countr_zero(simd::bits((*this)(simd::load<Bytes>(text))) | 1U << 16));
  }

 private:
  static Bytes repeated(char character) {
    Bytes bytes;
    std::memset(&bytes, character, sizeof bytes);
    return bytes;
  }

  Bytes one_;
  Bytes other_;
};

/// Without a branch, as lengths are hard to predict.
bool has_leading_zero(const char* text, size_t size) { return (u8{text[0] == '0'} & u8{size > 1}) != 0; }

[[gnu::always_inline]] inline bool narrow_integer(const char* text, size_t size, u32& value) {
  if (size - 1 < 8) [[likely]] {
    const u64 digits = simd::digit_values(text, size);
    value = simd::number_of(digits);
    return simd::are_digits(digits) && !has_leading_zero(text, size);
  }
  u64 wide = 0;
  if (size > 10 || !simd::plain_integer(text, size, wide)) return false;
  value = static_cast<u32>(wide);
  return wide == value;
}

/// Two fields with one character between them.
[[gnu::always_inline]] inline bool narrow_pair(const char* text, size_t size, size_t next_size, u32& first,
                                               u32& second) {
  const char* next = text + size + 1;
  if (((size - 1) | (next_size - 1)) >= 8) [[unlikely]] {
    return narrow_integer(text, size, first) && narrow_integer(next, next_size, second);
  }
  return simd::numbers_of(simd::digit_values(text, size), simd::digit_values(next, next_size), first, second) &&
         !has_leading_zero(text, size) && !has_leading_zero(next, next_size);
}

/// A weight of up to eight digits and points.
[[gnu::always_inline]] inline bool short_decimal(const char* text, size_t size, double& value) {
  if (size > 8) return false;
  u64 digits = simd::digit_values(text, size);
  const u32 points = simd::bits(simd::load<Bytes>(text) == '.') & ((1U << size) - 1);
  size_t decimals = 0;
  if (points != 0) {
    decimals = size - 1 - static_cast<size_t>(std::countr_zero(points));
    const u64 through_point = ~u64{0} >> 8 * decimals;
    digits = (digits << 8 & through_point) | (digits & ~through_point);
  }
  value = simd::number_of(digits) / kPowersOfTen[decimals];
  return simd::are_digits(digits);
}

bool any_decimal(const char* text, const char* end, double& value) {
  const auto [stop, status] = fast_float::from_chars(text, end, value);
  return stop == end && status == std::errc() && value <= std::numeric_limits<double>::max();
}

/// The place of a row's only separator, if it has no other character that needs thought; else 0.
size_t only_cut(const char* row, size_t size, u8 separator) {
  size_t cut = 0;
  for (size_t at = 0; at < size; at += 16) {
    const auto bytes = simd::load<Bytes>(row + at);
    const u32 special = simd::bits(simd::needs_thought(bytes)) & ((1U << std::min<size_t>(size - at, 16)) - 1);
    if (special == 0) continue;
    if (cut != 0 || !std::has_single_bit(special)) return 0;
    cut = at + static_cast<size_t>(std::countr_zero(special));
    if (cut == 0) return 0;
  }
  return static_cast<u8>(row[cut]) == separator && cut + 1 < size ? cut : 0;
}

/// False for what may be a number in another spelling, which can be refused.
[[gnu::always_inline]] inline bool plain_key(std::string_view id, KeyMaker& ids, Key& key) {
  if (is_digit(id[0])) {
    if (simd::plain_integer(id.data(), id.size(), key)) return true;
    if (id.find_first_not_of("0123456789.eE+") == kNowhere) return false;
  }
  key = ids.key_of_text(id);
  return true;
}

/// Calls `read(text, size, index)` on leading lines while it returns true and there is room. The ends of lines come
/// from a mask, so that the work on one row need not wait for that on the row before.
template <typename Read>
size_t take_rows(std::string_view& lines, size_t room, const Read& read) {
  const char* row = lines.data();
  const char* const end = row + lines.size();
  size_t count = 0;
  const auto finish = [&] {
    lines = {row, static_cast<size_t>(end - row)};
    return count;
  };
  for (const char* block = row; block < end; block += 64) {
    u64 ends = simd::bits64(block, [](Bytes bytes) { return bytes == '\n'; });
    if (end - block < 64) ends &= (u64{1} << (end - block)) - 1;
    for (; ends != 0; ends &= ends - 1) {
      const char* row_end = block + std::countr_zero(ends);
      const auto size = static_cast<size_t>(row_end - row);
      if (size == 0 || count == room || !read(row, size - size_t{row_end[-1] == '\r'}, count)) return finish();
      row = row_end + 1;
      ++count;
    }
  }
  return finish();
}

/// take_rows() in turns with a wide reader, if the processor has one. Turns get longer while that one gains little.
template <typename Read>
size_t take_numbers(std::string_view& lines, Separator separator, Ids ids, RowSink::Room room,
                    WideReaders::Rows* WideReaders::*reader, const Read& read) {
  constexpr size_t kShortestTurn = 16;
  const WideReaders* wide = wide_readers();
  size_t count = 0;
  for (size_t turn = wide != nullptr ? kShortestTurn : room.size;; turn *= 2) {
    const size_t rows =
        take_rows(lines, std::min(turn, room.size - count),
                  [read, count](const char* row, size_t size, size_t i) { return read(row, size, count + i); });
    count += rows;
    if (rows < turn || wide == nullptr) return count;
    while (true) {
      const size_t taken = (wide->*reader)(lines, separator, ids, room.after(count));
      count += taken;
      if (taken < 4 * kShortestTurn) break;
      turn = kShortestTurn;
    }
  }
}

}  // namespace

size_t pairs(std::string_view& lines, Separator separator, Ids ids, RowSink& sink) {
  const RowSink::Room room = sink.room();
  const auto read = [room, ids, cuts = Cuts(separator)](const char* row, size_t size, size_t i) {
    const size_t first = cuts.field_size(row);
    return narrow_pair(row, first, size - first - 1, room.first[i], room.second[i]) &&
           ids.has(room.first[i], room.second[i]);
  };
  const size_t rows = take_numbers(lines, separator, ids, room, &WideReaders::pairs, read);
  sink.commit(rows);
  return rows;
}

size_t weighted_pairs(std::string_view& lines, Separator separator, Ids ids, RowSink& sink) {
  const RowSink::Room room = sink.room(true);
  const auto read = [room, ids, cuts = Cuts(separator)](const char* row, size_t size, size_t i) {
    const size_t first = cuts.field_size(row);
    const size_t second = cuts.field_size(row + first + 1);
    const char* weight = row + first + second + 2;
    const char* end = row + size;
    if (weight >= end || !is_digit(*weight) || !narrow_pair(row, first, second, room.first[i], room.second[i])) {
      return false;
    }
    return ids.has(room.first[i], room.second[i]) &&
           (short_decimal(weight, static_cast<size_t>(end - weight), room.weights[i]) ||
            any_decimal(weight, end, room.weights[i]));
  };
  const size_t rows = take_numbers(lines, separator, ids, room, &WideReaders::weighted_pairs, read);
  sink.commit(rows, true);
  return rows;
}

size_t keyed_pairs(std::string_view& lines, const KeyedRows& form, KeyMaker& ids, RowSink& sink) {
  constexpr size_t kBatch = 512;
  std::array<Key, kBatch> firsts;
  std::array<Key, kBatch> seconds;
  const auto separator = static_cast<u8>(character_of(form.separator));
  std::string_view latest;  // Sorted edges repeat their first id.
  const size_t rows = take_rows(lines, kBatch, [&](const char* row, size_t size, size_t i) {
    const size_t cut = size <= kMaxIdBytes && row[0] != kByteOrderMark[0] ? only_cut(row, size, separator) : 0;
    if (cut == 0) return false;
    const std::string_view first(row, cut);
    const std::string_view second(row + cut + 1, size - cut - 1);
    if (second == form.header_end) return false;
    if (!(form.second_is_label ? simd::plain_integer(second.data(), second.size(), seconds[i])
                               : plain_key(second, ids, seconds[i]))) {
      return false;
    }
    if (form.second_is_label || std::exchange(latest, first) != first) return plain_key(first, ids, firsts[i]);
    firsts[i] = firsts[i - 1];
    return true;
  });
  sink.add_all(std::span(firsts).first(rows), std::span(seconds).first(rows));
  return rows;
}

size_t singles(std::string_view& lines, u64 first_row, RowSink& sink) {
  const RowSink::Room room = sink.room();
  const auto read = [room](const char* row, size_t size, size_t i) {
    return narrow_integer(row, size, room.second[i]);
  };
  const size_t rows = take_numbers(lines, Separator::kTab, {}, room, &WideReaders::singles, read);
  std::iota(room.first, room.first + rows, static_cast<u32>(first_row));
  sink.commit(rows);
  return rows;
}

bool list(std::string_view row, Separator separator, Buffer<u32>& values) {
  if (row.empty() || !is_digit(row[0])) return false;
  if (const WideReaders* wide = wide_readers(); wide != nullptr && wide->list(row, separator, values)) return true;
  values.resize(row.size() / 2 + 1);
  const Cuts cuts(separator);
  const char* field = row.data();
  const char* const end = field + row.size();
  u32* next = values.data();
  while (field < end) {
    const char* const block = field;
    u64 ends = simd::bits64(block, cuts);
    if (end - block < 64) ends &= (u64{1} << (end - block)) - 1;
    // Fields are taken in twos; the next block starts with one that is left over.
    for (int pair = std::popcount(ends) / 2; pair > 0; --pair, next += 2) {
      const char* middle = block + std::countr_zero(ends);
      ends &= ends - 1;
      const char* stop = block + std::countr_zero(ends);
      ends &= ends - 1;
      if (!narrow_pair(field, static_cast<size_t>(middle - field), static_cast<size_t>(stop - middle - 1), next[0],
                       next[1]))
        return false;
      field = stop + 1;
    }
    if (field == block) break;
  }
  if (const size_t size = cuts.field_size(field); field + size < end) {
    if (!narrow_integer(field, size, *next++)) return false;
    field += size + 1;
  }
  if (field < end && !narrow_integer(field, static_cast<size_t>(end - field), *next++)) return false;
  values.resize(static_cast<size_t>(next - values.data()));
  return true;
}

}  // namespace commeval::input::quick
