#pragma once

#include "input/input.hpp"
#include "input/text/header.hpp"
#include "input/text/row_reader.hpp"

namespace commeval::input {

/// Where the rows of an edge list or table have their ends and weights.
struct EdgeLayout {
  /// What the column `weight` holds.
  enum class Third : u8 {
    kNothing,  ///< At most a networkx dict.
    kText,     ///< Anything but a number.
    kWeight,
    kOptionalWeight,  ///< 1 where it is missing.
    kIgnored,
  };

  Separator separator = Separator::kSpaces;
  Position start;
  std::optional<Header> header;
  size_t source = 0;
  size_t target = 1;
  size_t weight = 2;
  Third third = Third::kNothing;
  size_t most_fields = 3;

  /// If not 0, ids are integers from 1 to this.
  u64 largest_id = 0;

  [[nodiscard]] std::vector<std::string> details() const;
};

/// Collective.
[[nodiscard]] Collected read_edge_rows(Source& source, const EdgeLayout& layout);

/// Collective. Asks for --weights if all weights are integers over 10^8.
void refuse_timestamps(const Source& source, Position first_row, const Pairs& rows);

/// Refuses a header's count of nodes that is past the limit, or far past what `rows` rows could use.
void check_declared_count(const Source& source, u64 line, u64 nodes, u64 rows);

/// The id `text`, which must be an integer from `first` to `last`. Throws BadRow.
[[nodiscard]] Key numbered_node(std::string_view text, Key first, Key last);

[[nodiscard]] EdgeList edge_list_of(Collected collected, Origin origin);

}  // namespace commeval::input
