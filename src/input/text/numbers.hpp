#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "commeval/core/types.hpp"

namespace commeval::input {

/// Digits alone, as in a count. Empty past 64 bits.
[[nodiscard]] std::optional<u64> parse_count(std::string_view text);

/// The counts that a row is made of; none if it holds anything else.
[[nodiscard]] std::vector<u64> counts_in(std::string_view row);

/// The integer that an id or label stands for: 3, 3.0 or 3.000e+00, exactly. What could be a name in its own right is
/// none: 007, +3, or 1e5 from a hexadecimal id. Throws BadRow for one that was rounded, such as 1.23457e+06.
[[nodiscard]] std::optional<u64> whole_number(std::string_view text, bool decimal_comma = false);

/// Any number, nan and inf included. A comma is a decimal mark if `decimal_comma` is set or it cannot mark thousands.
[[nodiscard]] std::optional<double> parse_number(std::string_view text, bool decimal_comma = false);

/// Throws BadRow unless `text` is a finite number that is not negative.
[[nodiscard]] double parse_weight(std::string_view text, bool decimal_comma = false);

/// Whether a label means that its node has no community.
[[nodiscard]] bool means_unassigned(std::string_view label);

/// A number, or the mark of a missing one.
[[nodiscard]] bool is_numeric(std::string_view text);

/// How many numbers `text` is made of, with any of `separators` between them; 0 if it holds anything else.
[[nodiscard]] size_t count_numbers(std::string_view text, std::string_view separators);

}  // namespace commeval::input
