#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "commeval/distribute/dataset.hpp"

namespace commeval::testing {

struct Edge {
  Key u = 0;
  Key v = 0;
  double weight = 1;
};

using Nodes = std::set<Key>;
/// By label.
using Cover = std::map<Key, Nodes>;

/// All inputs of one evaluation, whole on every rank.
struct Example {
  std::optional<std::vector<Edge>> edges = {};
  bool weighted = false;
  std::vector<Key> declared = {};
  std::optional<Cover> truth = {};
  Cover candidate = {};
  std::vector<Edge> hidden = {};
  bool ego_networks = false;  ///< `candidate` must then hold them.
  bool restricted = false;
  std::vector<std::string> measures = {"all"};
  u32 bins = 7;
  double resolution = 1;
};

/// On about `count` nodes, with every oddity that inputs can have: covers, loops, repeats, weights, strangers and
/// widely spread ids.
[[nodiscard]] Example random_example(u64 seed, size_t count);

[[nodiscard]] Cover ego_networks_of(const Example& example);

/// The group's ranks each take a run of the rows.
[[nodiscard]] EdgeList share_of(const comm::Communicator& group, const std::vector<Edge>& edges, bool weighted);
[[nodiscard]] Memberships share_of(const comm::Communicator& group, const Cover& cover);

/// The measures and the community rows, by the product.
[[nodiscard]] Result evaluate(const comm::Communicator& group, const Example& example);

/// For a result with all measures.
[[nodiscard]] double value_of(const Result& result, std::string_view measure);

}  // namespace commeval::testing
