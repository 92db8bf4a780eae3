#pragma once

#include "input/communities/shape.hpp"
#include "input/input.hpp"

namespace commeval::input {

/// How rows list the nodes of a community.
struct ListLayout {
  enum class Style : u8 {
    kPlain,
    kPrefixed,   ///< "0: a b" or "0> 1 2"
    kBracketed,  ///< "(1, 2)", perhaps after a number
    kNamed,      ///< "circle0 a b"
  };

  Separator separator = Separator::kSpaces;
  Position start;
  Style style = Style::kPlain;
  bool fuzzy = false;  ///< A header says that members may have shares.
};

struct ListRows {
  Memberships memberships;  ///< Without an origin.
  Shape shape;

  /// Each row's first field, which may be no member at all.
  std::vector<KeyColumn> heads;

  /// Those of the rows with several fields.
  std::vector<KeyColumn> heads_of_several;
};

/// Collective.
[[nodiscard]] ListRows read_list_rows(Source& source, const ListLayout& layout);

}  // namespace commeval::input
