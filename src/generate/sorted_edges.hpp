#pragma once

#include <utility>

#include "commeval/comm/communicator.hpp"
#include "commeval/model/keys.hpp"

namespace commeval::generate {

struct KeyedEdge {
  Key lower;
  Key higher;
  double weight;

  [[nodiscard]] std::pair<Key, Key> ends() const { return {lower, higher}; }
};

/// Collective. The distinct edges of all ranks' rows in ascending order, lower ranks holding earlier ones.
/// The weights of repeated rows are added in ascending order, so their sum does not depend on the order of rows.
[[nodiscard]] Buffer<KeyedEdge> sorted_edges(const comm::Communicator& ranks, Pairs rows);

}  // namespace commeval::generate
