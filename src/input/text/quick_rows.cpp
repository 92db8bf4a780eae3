#include "input/text/quick_rows.hpp"

#include <fast_float/fast_float.h>

#include "input/text/simd.hpp"
#include "input/text/words.hpp"

namespace commeval::input::quick {
namespace {

using simd::Bytes;

/// Matches the separator of a row of numbers, among which tabs and spaces mix.
class Cuts {
 public:
  explicit Cuts(Separator separator)
      : one_(repeated(separator == Separator::kTab ? ' ' : character_of(separator))),
        other_(repeated(separator == Separator::kSpaces ? '\t' : character_of(separator))) {}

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

}  // namespace

size_t pairs(std::string_view& lines, Separator separator, Ids ids, RowSink& sink) {
  const RowSink::Room room = sink.room();
  const size_t rows =
      take_rows(lines, room.size, [room, ids, cuts = Cuts(separator)](const char* row, size_t size, size_t i) {
        const size_t first = cuts.field_size(row);
        return narrow_pair(row, first, size - first - 1, room.first[i], room.second[i]) &&
               ids.has(room.first[i], room.second[i]);
      });
  sink.commit(rows);
  return rows;
}

size_t weighted_pairs(std::string_view& lines, Separator separator, Ids ids, RowSink& sink) {
  const RowSink::Room room = sink.room(true);
  const size_t rows =
      take_rows(lines, room.size, [room, ids, cuts = Cuts(separator)](const char* row, size_t size, size_t i) {
        const size_t first = cuts.field_size(row);
        const size_t second = cuts.field_size(row + first + 1);
        const char* weight = row + first + second + 2;
        const char* end = row + size;
        if (weight >= end || !is_digit(*weight) || !narrow_pair(row, first, second, room.first[i], room.second[i])) {
          return false;
        }
        const auto [stop, status] = fast_float::from_chars(weight, end, room.weights[i]);
        return ids.has(room.first[i], room.second[i]) && stop == end && status == std::errc() &&
               room.weights[i] <= std::numeric_limits<double>::max();
      });
  sink.commit(rows, true);
  return rows;
}

size_t singles(std::string_view& lines, u64 first_row, RowSink& sink) {
  const RowSink::Room room = sink.room();
  const size_t rows = take_rows(lines, room.size, [room, first_row](const char* row, size_t size, size_t i) {
    room.first[i] = static_cast<u32>(first_row + i);
    return narrow_integer(row, size, room.second[i]);
  });
  sink.commit(rows);
  return rows;
}

bool list(std::string_view row, Separator separator, Buffer<u32>& values) {
  if (row.empty() || !is_digit(row[0])) return false;
  values.resize(row.size() / 2 + 1);
  const Cuts cuts(separator);
  const char* field = row.data();
  const char* const end = field + row.size();
  u32* next = values.data();
  for (const char* block = field; block < end; block += 64) {
    u64 ends = simd::bits64(block, cuts);
    if (end - block < 64) ends &= (u64{1} << (end - block)) - 1;
    for (; ends != 0; ends &= ends - 1) {
      const char* field_end = block + std::countr_zero(ends);
      if (!narrow_integer(field, static_cast<size_t>(field_end - field), *next++)) return false;
      field = field_end + 1;
    }
  }
  if (field < end && !narrow_integer(field, static_cast<size_t>(end - field), *next++)) return false;
  values.resize(static_cast<size_t>(next - values.data()));
  return true;
}

}  // namespace commeval::input::quick
