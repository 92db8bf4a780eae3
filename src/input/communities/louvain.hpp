#pragma once

#include "input/communities/formats.hpp"
#include "input/communities/labels.hpp"

namespace commeval::input {

/// Collective. The levels of `pairs`, if they are a hierarchy as Blondel's Louvain writes it.
/// Null if they are not; refuses one that is cut short.
[[nodiscard]] Candidates as_louvain_hierarchy(const CommunityInput& input, const LabelRows& pairs);

}  // namespace commeval::input
