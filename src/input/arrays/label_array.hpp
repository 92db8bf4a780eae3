#pragma once

#include "input/communities/formats.hpp"

namespace commeval::input {

/// A binary vector of labels, or a matrix with one candidate a row, which is read a row at a time.
class LabelArray {
 public:
  enum class Kind : u8 { kSigned, kUnsigned, kFloat, kBytes, kUtf32 };

  virtual ~LabelArray() = default;

  /// Copies the elements of a row that are in `range`, in this machine's byte order. Threads may call it at once.
  virtual void read(size_t row, Range range, std::span<char> bytes) = 0;

  std::string name;  ///< Empty in a file that can hold only one.
  Kind kind = Kind::kSigned;
  size_t element_bytes = 0;
  u64 rows = 0;
  u64 columns = 0;

 protected:
  /// Takes one or two dimensions. Refuses any other number, sizes past the limits, and a matrix that seems transposed.
  void set_shape(const CommunityInput& input, std::span<const u64> dimensions);
};

using LabelArrays = std::vector<std::unique_ptr<LabelArray>>;

/// Both are collective, and read no labels yet.
[[nodiscard]] LabelArrays npy_arrays(CommunityInput& input);
[[nodiscard]] LabelArrays hdf5_arrays(CommunityInput& input);

/// Collective. One candidate for each row, of which each rank reads its share of the columns.
[[nodiscard]] Candidates hold_arrays(CommunityInput& input, LabelArrays arrays, std::string_view format);

}  // namespace commeval::input
