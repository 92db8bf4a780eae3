/// NumPy's .npy: a magic string, a header that is a Python dict, and then the elements.

#include <fmt/core.h>

#include <mutex>

#include "input/arrays/label_array.hpp"
#include "input/text/numbers.hpp"
#include "input/text/simd.hpp"

namespace commeval::input {
namespace {

constexpr std::string_view kMagic = "\x93NUMPY";

/// The value of a key in a dict such as {'descr': '<i8', 'fortran_order': False, 'shape': (3, 4), }.
std::string_view entry_of(std::string_view dict, std::string_view key) {
  Buffer<std::string_view> items;
  if (is_list(dict)) append_items(dict, items);
  for (const std::string_view item : items) {
    const size_t colon = item.find(':');
    if (colon != std::string_view::npos && bare(item.substr(0, colon)) == key) return bare(item.substr(colon + 1));
  }
  return {};
}

class NpyArray final : public LabelArray {
 public:
  explicit NpyArray(const CommunityInput& input) : source_(input.source) {
    const std::string_view dict = read_header();
    read_shape(input, dict);
    const u128 needed = u128{rows} * columns * element_bytes;
    const u64 present = source_.size().value_or(0) - start_;
    if (present < needed) refuse(fmt::format("the file is truncated: it lacks some of {} by {} labels", rows, columns));
    if (present > needed) refuse("more follows the array; save all candidates as one matrix");
    by_columns_ = entry_of(dict, "fortran_order") == "True" && rows > 1;
  }

  void read(size_t row, Range range, std::span<char> bytes) override {
    if (by_columns_) {
      read_across_columns(row, range, bytes);
    } else {
      const u64 offset = start_ + (row * columns + range.begin) * element_bytes;
      parallel_ranges(bytes.size(), [&](Range part) {
        source_.read_at(offset + part.begin, bytes.subspan(part.begin, part.size()));
      });
    }
    for (size_t at = 0; swapped_bytes_ > 1 && at < bytes.size(); at += swapped_bytes_) {
      std::ranges::reverse(bytes.subspan(at, swapped_bytes_));
    }
  }

 private:
  [[noreturn]] void refuse(std::string_view cause) const { throw Error(source_.path(), cause); }

  std::string_view read_header() {
    constexpr size_t kLengthAt = kMagic.size() + 2;
    const std::string_view head = source_.head();
    if (!head.starts_with(kMagic) || head.size() < kLengthAt + sizeof(u32)) refuse("this is no .npy file");
    const bool short_length = head[kMagic.size()] == 1;
    const size_t begin = kLengthAt + (short_length ? sizeof(u16) : sizeof(u32));
    start_ = begin + (short_length ? simd::load<u16>(&head[kLengthAt]) : simd::load<u32>(&head[kLengthAt]));
    if (start_ > head.size()) refuse("the header of this .npy file is truncated or too long");
    return trim(head.substr(begin, start_ - begin));
  }

  void read_shape(const CommunityInput& input, std::string_view dict) {
    const std::string_view shape = entry_of(dict, "shape");
    if (!is_list(shape)) refuse("the header of this .npy file has no shape");
    const std::string_view type = entry_of(dict, "descr");
    read_type(type);
    Buffer<std::string_view> items;
    append_items(shape, items);
    std::vector<u64> dimensions;
    for (const std::string_view item : items) dimensions.push_back(parse_count(item).value_or(~u64{0}));
    set_shape(input, dimensions);
    if (type[1] == 'b' && rows > 1)
      refuse("a matrix of booleans holds no labels; save each community's nodes on a line");
  }

  /// Such as "<i8": the byte order, the kind and the size.
  void read_type(std::string_view type) {
    if (type == "|O") refuse("an array of Python objects; save one of integers, as with astype(int)");
    const std::string_view code = type.substr(std::min<size_t>(type.size(), 1));
    const bool text = code.starts_with('S') || code.starts_with('U');
    if (!text && !is_among(code, "b1 i1 i2 i4 i8 u1 u2 u4 u8 f4 f8")) {
      refuse("elements of the type " + cite(type) + " are no labels; save integers");
    }
    constexpr std::array kKinds{Kind::kSigned, Kind::kUnsigned, Kind::kUnsigned,
                                Kind::kFloat,  Kind::kBytes,    Kind::kUtf32};
    kind = kKinds.at(std::string_view("iubfSU").find(code[0]));
    const size_t count = std::min<u64>(parse_count(code.substr(1)).value_or(0), kNone);
    element_bytes = kind == Kind::kUtf32 ? count * sizeof(u32) : count;
    if (type[0] == '>' && kind != Kind::kBytes) swapped_bytes_ = kind == Kind::kUtf32 ? sizeof(u32) : count;
  }

  /// In Fortran's order a row is spread over the whole file, so one pass over it gathers a band of rows.
  void read_across_columns(size_t row, Range range, std::span<char> bytes) {
    constexpr size_t kBandBytes = size_t{128} << 20;
    const std::lock_guard lock(mutex_);
    if (row < band_rows_.begin || row >= band_rows_.end) {
      const size_t height = std::max<size_t>(kBandBytes / bytes.size(), 1);
      const size_t first = row / height * height;
      load_band({first, std::min(first + height, rows)}, range);
    }
    std::copy_n(&band_[(row - band_rows_.begin) * bytes.size()], bytes.size(), bytes.begin());
  }

  void load_band(Range band, Range range) {
    band_rows_ = {};
    band_.resize(band.size() * range.size() * element_bytes);
    const size_t column_bytes = rows * element_bytes;
    const size_t step = std::max<size_t>(kChunkBytes / column_bytes, 1);
    Buffer<char> piece;
    for (size_t first = 0; first < range.size(); first += step) {
      const size_t count = std::min(step, range.size() - first);
      piece.resize((count - 1) * column_bytes + band.size() * element_bytes);
      source_.read_at(start_ + (range.begin + first) * column_bytes + band.begin * element_bytes, piece.span());
      for (size_t row = 0; row < band.size(); ++row) {
        for (size_t i = 0; i < count; ++i) {
          std::copy_n(&piece[i * column_bytes + row * element_bytes], element_bytes,
                      &band_[(row * range.size() + first + i) * element_bytes]);
        }
      }
    }
    band_rows_ = band;
  }

  const Source& source_;
  u64 start_ = 0;
  size_t swapped_bytes_ = 0;  ///< The width of words in the other byte order.
  bool by_columns_ = false;
  std::mutex mutex_;
  Range band_rows_;
  Buffer<char> band_;
};

}  // namespace

bool is_npy(CommunityInput& input) { return input.source.head().starts_with(kMagic); }

LabelArrays npy_arrays(CommunityInput& input) {
  if (!input.source.size()) input.group.agree([&] { input.source.load_whole(); });
  LabelArrays arrays;
  arrays.push_back(std::make_unique<NpyArray>(input));
  return arrays;
}

Candidates open_npy(CommunityInput& input) { return hold_arrays(input, npy_arrays(input), "npy"); }

}  // namespace commeval::input
