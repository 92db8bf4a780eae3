#pragma once

#include "input/communities/labels.hpp"
#include "input/communities/lists.hpp"

/// The refusals for ambiguity. All are collective, and try their cheap tests first.
namespace commeval::input {

/// How many rows of text that names no known node stand above rows of numbers. Refuses such a row if it also has a
/// number, as it may then be a title or data.
[[nodiscard]] size_t count_titles(CommunityInput& input);

/// Refuses rows that would make more sense as another format than `lines`.
void refuse_doubtful_lists(CommunityInput& input, const ListLayout& layout, const ListRows& lists);

/// The same for `memberships`.
void refuse_doubtful_pairs(CommunityInput& input, const LabelLayout& layout, const LabelRows& pairs);

}  // namespace commeval::input
