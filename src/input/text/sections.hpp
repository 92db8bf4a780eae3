#pragma once

#include "input/bytes/scan.hpp"

namespace commeval::input {

/// A line such as "*Edges", which changes what the lines after it mean.
struct Section {
  Position start;
  std::string heading;  ///< In lower case.
};

/// Collective. The lines that start with an asterisk, on every rank: at most the first `most`.
/// A pass of its own, after which any rank can read any line.
[[nodiscard]] std::vector<Section> find_sections(Source& source, Position start, size_t most);

}  // namespace commeval::input
