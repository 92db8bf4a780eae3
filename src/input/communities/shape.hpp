#pragma once

#include "input/text/fields.hpp"
#include "input/text/words.hpp"

namespace commeval::input {

/// How many fields the rows of a file have: what tells the formats apart that have no mark.
struct Shape {
  u64 rows = 0;
  u64 singles = 0;       ///< Rows of one field.
  u64 open_singles = 0;  ///< Those of them that end in a separator, and so may have an empty label.
  u64 pairs = 0;
  u64 open_pairs = 0;
  u64 lfr_rows = 0;  ///< An id, a tab, and labels that each end in a space.
  u64 narrowest = ~u64{0};
  u64 widest = 0;
  u64 first_odd_line = ~u64{0};  ///< Of the rows that are no pairs.
  Separator separator = Separator::kSpaces;

  /// `count` rows of `fields` fields each from `line` on, with nothing after their last field.
  void note_plain(size_t fields, u64 line, u64 count) {
    if (count == 0) return;
    rows += count;
    singles += fields == 1 ? count : 0;
    pairs += fields == 2 ? count : 0;
    narrowest = std::min<u64>(narrowest, fields);
    widest = std::max<u64>(widest, fields);
    if (fields != 2) first_odd_line = std::min(first_odd_line, line);
  }

  void note(std::string_view row, size_t fields, bool open, u64 line) {
    note_plain(fields, open && fields == 1 ? ~u64{0} : line, 1);
    open_singles += u64{open && fields == 1};
    open_pairs += u64{open && fields == 2};
    if (!row.ends_with(' ') || fields < 2) return;
    const size_t tab = row.find('\t');
    lfr_rows += u64{tab < row.find(' ') && row.rfind('\t') == tab};
  }

  Shape& operator+=(const Shape& other) {
    rows += other.rows;
    singles += other.singles;
    open_singles += other.open_singles;
    pairs += other.pairs;
    open_pairs += other.open_pairs;
    lfr_rows += other.lfr_rows;
    narrowest = std::min(narrowest, other.narrowest);
    widest = std::max(widest, other.widest);
    first_odd_line = std::min(first_odd_line, other.first_odd_line);
    separator = std::max(separator, other.separator);
    return *this;
  }
};

/// Collective. The shape of a whole file, from readers that have each numbered their lines from 0.
template <typename Group, typename Readers>
[[nodiscard]] Shape shape_of(const Group& group, const Readers& readers) {
  Shape mine;
  for (const auto& reader : readers) {
    Shape part = reader.shape;
    if (part.first_odd_line != ~u64{0}) part.first_odd_line += reader.first_line;
    part.separator = reader.splitter.strongest_seen();
    mine += part;
  }
  return group.sum(mine);
}

}  // namespace commeval::input
