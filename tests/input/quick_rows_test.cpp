/// The quick readers against a naive one, on plain text with a fault at every place.

#include <gtest/gtest.h>
#include <sys/mman.h>
#include <unistd.h>

#include <charconv>
#include <random>

#include "input/bytes/source.hpp"
#include "input/text/wide_rows.hpp"

namespace commeval::input::quick {
namespace {

using namespace std::string_view_literals;

constexpr std::array kSeparators{Separator::kTab, Separator::kComma, Separator::kSpaces, Separator::kSemicolon};
constexpr std::string_view kFaults = "\n\r\t ,;.0/:e-\0\xB0"sv;

/// Holds a text where reading further than `padding` past it is a crash. Digits stand around it.
class Fence {
 public:
  Fence() { mprotect(pages_ + kBytes, page_, PROT_NONE); }
  Fence(const Fence&) = delete;
  ~Fence() { munmap(pages_, kBytes + page_); }

  std::string_view hold(std::string_view text, size_t padding) {
    char* start = pages_ + kBytes - padding - text.size();
    std::memset(start - 1, '7', text.size() + 1 + padding);
    text.copy(start, text.size());
    return {start, text.size()};
  }

 private:
  static constexpr size_t kBytes = size_t{1} << 20;
  size_t page_ = static_cast<size_t>(getpagesize());
  char* pages_ =
      static_cast<char*>(mmap(nullptr, kBytes + page_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
};

/// The numbers of the leading rows, one after another, and the bytes after those rows.
struct Reading {
  std::vector<double> numbers;
  size_t left = 0;

  bool operator==(const Reading&) const = default;
};

template <typename Number>
bool parse(std::string_view field, std::vector<double>& numbers) {
  if (field.empty() || field[0] < '0' || field[0] > '9') return false;
  if (std::is_integral_v<Number> && field.size() > 1 && field[0] == '0') return false;
  Number value{};
  const auto [stop, status] = std::from_chars(field.data(), field.data() + field.size(), value);
  numbers.push_back(value);
  return status == std::errc() && stop == field.data() + field.size();
}

std::string_view take_field(std::string_view& row, Separator separator) {
  const bool blank = separator == Separator::kTab || separator == Separator::kSpaces;
  const std::string_view field = row.substr(0, blank ? row.find_first_of(" \t") : row.find(character_of(separator)));
  row.remove_prefix(std::min(row.size(), field.size() + 1));
  return field;
}

/// Rows of one or two integers, or of two and a weight.
Reading read_naively(std::string_view lines, size_t columns, Separator separator, Ids ids) {
  Reading reading;
  for (; !lines.empty(); lines.remove_prefix(lines.find('\n') + 1)) {
    std::string_view row = lines.substr(0, lines.find('\n'));
    if (row.ends_with('\r')) row.remove_suffix(1);
    const size_t held = reading.numbers.size();
    bool plain = true;
    for (size_t column = 0; column < columns && plain; ++column) {
      const std::string_view field = column + 1 < columns ? take_field(row, separator) : row;
      plain = column == 2 ? parse<double>(field, reading.numbers)
                          : parse<u32>(field, reading.numbers) && reading.numbers.back() >= ids.first &&
                                reading.numbers.back() <= ids.last;
    }
    if (!plain) {
      reading.numbers.resize(held);
      break;
    }
  }
  reading.left = lines.size();
  return reading;
}

Reading read_quickly(std::string_view lines, size_t columns, Separator separator, Ids ids, u64 expected_rows) {
  RowSink sink(expected_rows);
  for (size_t rows = 0, taken = 1; taken > 0; rows += taken) {
    taken = columns == 1 ? singles(lines, rows, sink)
                         : (columns == 2 ? pairs : weighted_pairs)(lines, separator, ids, sink);
  }
  Pairs blocks;
  sink.move_to(blocks);
  Reading reading{{}, lines.size()};
  for (const PairBlock& block : blocks) {
    for (size_t i = 0; i < block.size(); ++i) {
      if (columns == 1) {
        EXPECT_EQ(block.first.low[i], reading.numbers.size());
      } else {
        reading.numbers.push_back(block.first.low[i]);
      }
      reading.numbers.push_back(block.second.low[i]);
      if (columns == 3) reading.numbers.push_back(block.weights[i]);
    }
  }
  return reading;
}

class QuickRows : public testing::Test {
 protected:
  /// Of one to `most` digits, and below 2^32.
  std::string integer(size_t most) {
    const size_t size = 1 + random() % most;
    return std::to_string(size == 1 ? random() % 10 : 1'000'000'000 + random() % 3'294'967'296).substr(0, size);
  }

  std::string weight(size_t most) {
    if (random() % 4 == 0) return integer(most);
    return integer(most) + "." + std::to_string(random() | u64{1} << 62).substr(2, 1 + random() % most);
  }

  std::string rows(size_t count, size_t columns, size_t most_digits, Separator separator, const char* end) {
    std::string text;
    for (size_t row = 0; row < count; ++row) {
      for (size_t column = 0; column < columns; ++column) {
        text += column == 2 ? weight(most_digits) : integer(most_digits);
        text += column + 1 < columns ? std::string(1, character_of(separator)) : end;
      }
    }
    return text;
  }

  /// Calls `check` on the text, and on copies with a character changed or added at each place.
  template <typename Check>
  void with_faults(const std::string& text, const Check& check) {
    check(text);
    for (size_t at = 0; at + 1 < text.size() && !HasFailure(); ++at) {
      for (const size_t replaced : {0, 1})
        check(std::string(text).replace(at, replaced, 1, kFaults[random() % kFaults.size()]));
    }
  }

  void check_rows(const std::string& text, size_t columns, Separator separator, Ids ids = {}) {
    EXPECT_TRUE(read_quickly(fence.hold(text, kPadding), columns, separator, ids, 16 + random() % 2000) ==
                read_naively(text, columns, separator, ids))
        << testing::PrintToString(text);
  }

  std::mt19937_64 random{1};
  Fence fence;
};

TEST_F(QuickRows, StopExactlyAtTheFirstOddRow) {
  for (const size_t columns : {1, 2, 3}) {
    for (const size_t digits : {1, 4, 7, 9}) {
      for (const char* end : {"\n", "\r\n"}) {
        const Separator separator = kSeparators[random() % kSeparators.size()];
        with_faults(rows(45, columns, digits, separator, end),
                    [&](const std::string& text) { check_rows(text, columns, separator); });
      }
    }
  }
}

TEST_F(QuickRows, ReadLongTextsOfAnyNumbersAndLineEnds) {
  for (const size_t columns : {1, 2, 3}) {
    for (size_t digits = 1; digits <= 10; ++digits) {
      const Separator separator = kSeparators[digits % kSeparators.size()];
      std::string text;
      for (const char* end : {"\n", "\r\n", "\n"}) text += rows(random() % 3000, columns, digits, separator, end);
      check_rows(text, columns, separator);
    }
  }
}

TEST_F(QuickRows, StopAtNumbersOutOfRange) {
  const std::string too_long = std::string(257, '1') + " 1";
  for (const std::string odd : {"0 5", "5 0", "100 5", "5 100", "4294967297 1", too_long.c_str()}) {
    for (const std::string end : {"\n", " 2.5\n"}) {
      std::string plain;
      for (size_t row = 0; row < 80; ++row) {
        plain += "1 99" + end;
        check_rows(plain + odd + end + plain, end == "\n" ? 2 : 3, Separator::kSpaces, {1, 99});
      }
    }
  }
}

TEST_F(QuickRows, ReadAListOnlyIfAllOfItIsPlain) {
  Buffer<u32> values;
  for (size_t count = 1; count < 60; ++count) {
    const Separator separator = kSeparators[random() % kSeparators.size()];
    std::string row = rows(count, 1, 1 + count % 10, separator, std::string(1, character_of(separator)).c_str());
    if (random() % 2 == 0) row.pop_back();
    with_faults(row, [&](const std::string& text) {
      std::vector<double> expected;
      bool plain = true;
      for (std::string_view rest = text; plain && !rest.empty();)
        plain = parse<u32>(take_field(rest, separator), expected);
      ASSERT_EQ(list(fence.hold(text, kPadding), separator, values), plain) << testing::PrintToString(text);
      EXPECT_TRUE(!plain || std::ranges::equal(values, expected)) << text;
    });
  }
}

/// The tests above would also pass if the wide readers took nothing.
TEST_F(QuickRows, WideReadersTakePlainTextWithoutPadding) {
  const WideReaders* wide = wide_readers();
  if (wide == nullptr) GTEST_SKIP() << "this processor lacks AVX-512 VBMI2";
  Buffer<u32> values;
  for (size_t count = 1; count < 100; ++count) {
    for (const char* end : {"\n", "\r\n"}) {
      const auto taken = [&](WideReaders::Rows* reader, size_t columns, size_t digits) {
        std::string_view lines = fence.hold(rows(count, columns, digits, Separator::kComma, end), 0);
        return reader(lines, Separator::kComma, {}, RowSink(count).room(true));
      };
      EXPECT_EQ(taken(wide->singles, 1, 9), count);
      EXPECT_EQ(taken(wide->pairs, 2, 9), count);
      EXPECT_GE(taken(wide->weighted_pairs, 3, 7), count - 1);
    }
    EXPECT_TRUE(wide->list(fence.hold(rows(count, 1, 9, Separator::kTab, " "), 0), Separator::kTab, values));
  }
}

}  // namespace
}  // namespace commeval::input::quick
