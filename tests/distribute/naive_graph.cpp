#include <numeric>

#include "distribute/naive.hpp"

namespace commeval::testing::naive {
namespace {

using Weights = std::map<std::pair<Key, Key>, double>;

Weights merge(const std::vector<Edge>& rows, bool weighted) {
  Weights weights;
  for (const Edge& row : rows) {
    double& weight = weights[std::minmax(row.u, row.v)];
    weight = weighted ? weight + row.weight : 1;
  }
  return weights;
}

/// Sums over one community or several, each node counting by its share.
struct Sums {
  double weight = 0;  ///< Self-loops excluded, like `edges`.
  double loops = 0;
  double edges = 0;
  double pairs = 0;
  double volume = 0;
};

class Graph {
 public:
  Graph(Weights weights, const std::vector<Nodes>& communities) : weights_(std::move(weights)) {
    for (const Nodes& community : communities) {
      for (const Key node : community) ++memberships_[node];
    }
    for (const auto& [ends, weight] : weights_) {
      total += weight;
      ++edges;
      links += ends.first != ends.second ? 1 : 0;
    }
  }

  [[nodiscard]] Sums sums(const Nodes& community) const {
    const auto share = [&](Key node) { return community.contains(node) ? 1 / memberships_.at(node) : 0; };
    Sums sums;
    for (const auto& [ends, weight] : weights_) {
      const auto [u, v] = ends;
      (u == v ? sums.loops : sums.weight) += weight * share(u) * share(v);
      sums.edges += u == v ? 0 : share(u) * share(v);
      sums.volume += weight * (share(u) + share(v));
    }
    for (const Key u : community) {
      for (const Key v : community) sums.pairs += u < v ? share(u) * share(v) : 0;
    }
    return sums;
  }

  [[nodiscard]] double density(const Sums& sums) const { return over(over(sums.weight * edges, total), sums.pairs); }

  [[nodiscard]] double conductance(const Sums& sums) const {
    const double smaller = std::min(sums.volume, 2 * total - sums.volume);
    return smaller < 1e-9 ? NAN : (sums.volume - 2 * (sums.weight + sums.loops)) / smaller;
  }

  [[nodiscard]] bool connects(const Nodes& community) const {
    Nodes reached{*community.begin()};
    for (size_t before = 0; std::exchange(before, reached.size()) != reached.size();) {
      for (const auto& [ends, weight] : weights_) {
        const Nodes both{ends.first, ends.second};
        if (shared(both, community) == 2 && shared(both, reached) == 1) reached.insert(both.begin(), both.end());
      }
    }
    return reached == community;
  }

  double total = 0;
  double edges = 0;
  double links = 0;  ///< Edges that are not self-loops.

 private:
  Weights weights_;
  std::map<Key, double> memberships_;
};

void add_profiles(const Graph& graph, const std::vector<Nodes>& communities, Expected& expected) {
  std::vector<double> conductances;
  std::vector<double> densities;
  auto& values = expected.values;
  for (const Nodes& community : communities) {
    const Sums sums = graph.sums(community);
    if (!std::isnan(graph.conductance(sums))) conductances.push_back(graph.conductance(sums));
    if (!std::isnan(graph.density(sums))) densities.push_back(graph.density(sums));
    values["disconnected_communities"] += graph.connects(community) ? 0 : 1;
  }
  const auto mean = [](const auto& terms) { return over(std::reduce(terms.begin(), terms.end()), size_of(terms)); };
  values["conductance_mean"] = mean(conductances);
  values["density_mean"] = mean(densities);
  if (!conductances.empty()) values["conductance_max"] = std::ranges::max(conductances);
  if (!densities.empty()) values["density_min"] = std::ranges::min(densities);
}

double surprise(double all_pairs, double links, const Sums& inside) {
  double tail = 0;
  for (auto hits = static_cast<u64>(inside.edges); hits <= static_cast<u64>(links); ++hits) {
    tail += hypergeometric(all_pairs, inside.pairs, links, static_cast<double>(hits));
  }
  return -std::log10(tail);
}

/// Of a coin with chance `a` from one with chance `b`. Chances within rounding of 0 are 0.
double divergence(double a, double b) {
  const auto term = [](double p, double q) { return p < 1e-12 ? 0 : p * std::log(over(p, q < 1e-12 ? 0 : q)); };
  return term(a, b) + term(1 - a, 1 - b);
}

}  // namespace

void add_graph_scores(const Example& example, const std::vector<Edge>& rows, Expected& expected) {
  const Nodes nodes = nodes_of(ego_networks_of(example));
  const std::vector<Nodes> communities = completed(example.candidate, nodes);
  const Graph graph(merge(rows, example.weighted), communities);
  const Graph hidden(merge(example.hidden, false), communities);
  Sums inside;
  double chance = 0;
  double found = 0;
  for (const Nodes& community : communities) {
    const Sums sums = graph.sums(community);
    inside = {inside.weight + sums.weight, inside.loops + sums.loops, inside.edges + sums.edges,
              inside.pairs + sums.pairs};
    chance += std::pow(over(sums.volume, 2 * graph.total), 2);
    found += hidden.sums(community).edges;
  }

  auto& values = expected.values;
  const double all_pairs = pairs(size_of(nodes));
  const double recall = values["edge_recall"] = over(inside.weight + inside.loops, graph.total);
  const double modularity = values["modularity"] = recall - chance;
  values["mdensity"] = over(modularity * over(inside.weight * graph.edges, graph.total), all_pairs * chance);
  values["edge_precision"] = graph.density(inside);
  values["csize"] = 1 - over(inside.pairs, all_pairs);
  values["ccs"] = 1 - chance;
  values["density_gain"] = over(modularity * graph.edges, inside.pairs);
  values["modularity_uniform"] = recall - over(inside.pairs, all_pairs);
  values["modularity_resolution"] = recall - example.resolution * chance;
  values["cpm"] = inside.weight + inside.loops - example.resolution * inside.pairs;
  values["surprise_asymptotic"] = graph.total * divergence(recall, over(inside.pairs, all_pairs));
  if (!overlaps(restricted(example.candidate, nodes))) values["surprise"] = surprise(all_pairs, graph.links, inside);
  if (!example.hidden.empty()) {
    const double absent_pairs = inside.pairs - inside.edges < 1e-12 ? 0 : inside.pairs - inside.edges;
    values["holdout_recall"] = over(found, hidden.links);
    values["holdout_precision"] = over(found, found + over(hidden.links, graph.links) * absent_pairs);
  }
  add_profiles(graph, communities, expected);

  Cover in_graph = restricted(example.candidate, nodes);
  for (auto& [label, row] : expected.rows) {
    const Sums sums = graph.sums(in_graph[label]);
    row.inside_edges = sums.weight + sums.loops;
    row.volume = sums.volume;
    row.density = graph.density(sums);
    row.conductance = graph.conductance(sums);
  }
}

}  // namespace commeval::testing::naive
