#pragma once

#include "input/communities/shape.hpp"
#include "input/input.hpp"
#include "input/text/header.hpp"

namespace commeval::input {

/// Where rows have a node and its label.
struct LabelLayout {
  Separator separator = Separator::kSpaces;
  Position start;
  std::optional<size_t> node;  ///< Empty for a vector.
  size_t label = 0;

  /// With one, rows have its columns. Without, all fields after the node are labels.
  std::optional<Header> header;

  /// Rows that do not fit are counted in the Shape, not refused.
  bool tentative = false;

  /// The option that would make labels such as 0.25 or "1,2" pass as text; empty to let them pass.
  std::string doubt;
};

struct LabelRows {
  Memberships memberships;  ///< Without an origin, and with hashes for the text labels.
  Names label_names;
  Shape shape;
  u64 marked_unassigned = 0;  ///< By a label such as -1.
};

/// Collective.
[[nodiscard]] LabelRows read_label_rows(Source& source, const LabelLayout& layout);

/// Collective. If any label is text, replaces all by their places in ascending order, numbers first.
void number_labels(const Source& source, const Names& label_names, Memberships& memberships);

/// Collective.
[[nodiscard]] Memberships finish(const Source& source, LabelRows rows, Origin origin);

[[noreturn]] void refuse_empty(const Source& source);

}  // namespace commeval::input
