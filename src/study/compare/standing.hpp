#pragma once

#include "commeval/store/output.hpp"
#include "study/compare/shelf.hpp"

namespace commeval::study {

/// A row for each item: its names and parameters, its counts, and for each matrix its mean agreement with the other
/// items. With `repeats` also that with the items that differ from it in those parameters alone.
[[nodiscard]] store::Table standings(const Study& study, const std::vector<Item>& items,
                                     const std::vector<store::Comparison::Matrix>& matrices,
                                     const std::vector<std::string>& repeats);

}  // namespace commeval::study
