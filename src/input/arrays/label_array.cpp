#include "input/arrays/label_array.hpp"

#include <fmt/core.h>

#include <cmath>

#include "input/communities/builder.hpp"
#include "input/limits.hpp"

namespace commeval::input {
namespace {

using Kind = LabelArray::Kind;

/// Calls `use` with a zero of the type that an array of numbers holds.
template <typename Use>
auto with_number_type(const LabelArray& array, const Use& use) {
  const size_t bytes = array.element_bytes;
  if (array.kind == Kind::kFloat) return bytes == 4 ? use(float{}) : use(double{});
  if (array.kind == Kind::kUnsigned) {
    return bytes == 1 ? use(u8{}) : bytes == 2 ? use(u16{}) : bytes == 4 ? use(u32{}) : use(u64{});
  }
  return bytes == 1 ? use(int8_t{}) : bytes == 2 ? use(int16_t{}) : bytes == 4 ? use(int32_t{}) : use(i64{});
}

template <typename T>
bool is_unassigned(T label) {
  if constexpr (std::is_floating_point_v<T>) return std::isnan(label) || label == -1 || label == static_cast<T>(0x1p64);
  return (std::is_signed_v<T> || sizeof(T) == 8) && label == static_cast<T>(-1);
}

template <typename T>
bool is_narrow(T label) {
  if constexpr (std::is_floating_point_v<T>) {
    return label >= 0 && label < static_cast<T>(0x1p32) && label == std::floor(label);
  } else {
    return std::in_range<u32>(label);
  }
}

/// The quick way. False if a label is neither unassigned nor an integer of 32 bits.
template <typename T>
bool take_narrow(std::span<const T> labels, size_t first_node, PairBlock& block) {
  block.first.low.resize(labels.size());
  block.second.low.resize(labels.size());
  u32* const nodes = block.first.low.data();
  u32* const narrow = block.second.low.data();
  size_t kept = 0;
  for (size_t i = 0; i < labels.size(); ++i) {
    const bool usable = is_narrow(labels[i]);
    if (!usable && !is_unassigned(labels[i])) return false;
    nodes[kept] = static_cast<u32>(first_node + i);
    narrow[kept] = usable ? static_cast<u32>(labels[i]) : 0;
    kept += size_t{usable};
  }
  block.first.low.resize(kept);
  block.second.low.resize(kept);
  return true;
}

bool take_narrow(const LabelArray& array, const Buffer<char>& bytes, Range nodes, Pairs& rows) {
  if (array.kind == Kind::kBytes || array.kind == Kind::kUtf32) return false;
  rows.resize(threads_for(nodes.size()));
  std::atomic<bool> narrow = true;
  parallel_for(rows.size(), [&](size_t block) {
    const Range part = slice(nodes.size(), rows.size(), block);
    const auto take = [&]<typename T>(T) {
      const std::span labels(reinterpret_cast<const T*>(bytes.data()) + part.begin, part.size());
      return take_narrow(labels, nodes.begin + part.begin, rows[block]);
    };
    if (!with_number_type(array, take)) narrow = false;
  });
  std::erase_if(rows, [](const PairBlock& block) { return block.size() == 0; });
  return narrow;
}

/// A label as a text file would have it. Throws BadRow.
std::string spell(const LabelArray& array, const char* element) {
  if (array.kind == Kind::kBytes) return {element, strnlen(element, array.element_bytes)};
  if (array.kind == Kind::kUtf32) {
    std::string text;
    for (size_t at = 0; at < array.element_bytes && simd::load<u32>(element + at) != 0; at += sizeof(u32)) {
      append_utf8(text, simd::load<u32>(element + at));
    }
    return text;
  }
  return with_number_type(array, [&]<typename T>(T) -> std::string {
    const T label = simd::load<T>(element);
    if (is_unassigned(label)) return {};
    if constexpr (std::is_floating_point_v<T>) return spell_whole(label);
    return std::to_string(label);
  });
}

class ArrayFile final : public CommunityFile {
 public:
  ArrayFile(std::shared_ptr<Source> source, LabelArrays arrays, Origin origin)
      : source_(std::move(source)), arrays_(std::move(arrays)), origin_(std::move(origin)) {}

  [[nodiscard]] size_t size() const override {
    size_t rows = 0;
    for (const auto& array : arrays_) rows += array->rows;
    return rows;
  }

  Memberships take(size_t candidate) override {
    size_t index = 0;
    while (candidate >= arrays_.at(index)->rows) candidate -= arrays_[index++]->rows;
    LabelArray& array = *arrays_[index];
    Memberships taken = read_row(array, candidate);
    taken.origin = origin_;
    if (!array.name.empty()) taken.origin.details = "dataset " + cite(array.name);
    taken.vector_length = array.columns;
    if (arrays_.size() > 1) taken.part = array.name + (array.rows > 1 ? "/" : "");
    if (array.rows > 1) taken.part += std::to_string(candidate);
    return taken;
  }

 private:
  Memberships read_row(LabelArray& array, size_t row) const {
    const comm::Communicator& group = source_->group();
    const Range mine = slice(array.columns, group.size(), group.rank());
    Buffer<char> bytes;
    Memberships quick;
    bool narrow = false;
    group.agree([&] {
      bytes.resize(mine.size() * array.element_bytes);
      if (!bytes.empty()) array.read(row, mine, bytes.span());
      narrow = take_narrow(array, bytes, mine, quick.rows);
    });
    if (group.all(narrow)) return quick;

    MembershipBuilder builder;
    group.agree([&] {
      for (size_t i = 0; i < mine.size(); ++i) {
        try {
          builder.add_labelled(mine.begin + i, spell(array, &bytes[i * array.element_bytes]));
        } catch (const BadRow& bad) {
          throw Error(source_->path(), fmt::format("at [{}, {}], {}", row, mine.begin + i, bad.what()));
        }
      }
    });
    return builder.finish(*source_, {});
  }

  std::shared_ptr<Source> source_;
  LabelArrays arrays_;
  Origin origin_;
};

}  // namespace

void LabelArray::set_shape(const CommunityInput& input, std::span<const u64> dimensions) {
  const auto refuse = [&](const std::string& cause) { throw Error(input.source.path(), cause); };
  if (dimensions.empty() || dimensions.size() > 2) {
    refuse(fmt::format("an array of {} dimensions, where a vector or a matrix is expected", dimensions.size()));
  }
  rows = dimensions.size() == 2 ? dimensions.front() : 1;
  columns = dimensions.back();
  if (columns == 1) std::swap(rows, columns);
  if (rows == 0 || columns == 0) refuse("the array has no labels");
  if (columns > kMaxNodes || rows > kMaxMatrixRows) {
    refuse(fmt::format("{} rows of {} labels; the limit is {} rows of {}", rows, columns, kMaxMatrixRows, kMaxNodes));
  }
  if (element_bytes == 0 || element_bytes > kMaxIdBytes) refuse(fmt::format("labels of {} bytes", element_bytes));
  const KnownNodes* nodes = input.options.known;
  if (!input.told() && nodes != nullptr && columns < nodes->node_count() && rows >= nodes->node_count()) {
    refuse(fmt::format("a matrix of {} by {} for {} nodes; save it transposed, with one candidate a row", rows, columns,
                       nodes->node_count()));
  }
}

Candidates hold_arrays(CommunityInput& input, LabelArrays arrays, std::string_view format) {
  return std::make_unique<ArrayFile>(input.shared_source, std::move(arrays), input.source.origin(format));
}

}  // namespace commeval::input
