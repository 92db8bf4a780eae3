#include "distribute/naive.hpp"

namespace commeval::testing::naive {

Nodes nodes_of(const Cover& cover) {
  Nodes nodes;
  for (const auto& [label, members] : cover) nodes.insert(members.begin(), members.end());
  return nodes;
}

bool overlaps(const Cover& cover) {
  size_t memberships = 0;
  for (const auto& [label, members] : cover) memberships += members.size();
  return memberships > nodes_of(cover).size();
}

Cover restricted(const Cover& cover, const Nodes& kept) {
  Cover left;
  for (const auto& [label, members] : cover) {
    for (const Key node : members) {
      if (kept.contains(node)) left[label].insert(node);
    }
  }
  return left;
}

std::vector<Nodes> completed(const Cover& cover, const Nodes& nodes) {
  std::vector<Nodes> sets;
  for (const auto& [label, members] : restricted(cover, nodes)) sets.push_back(members);
  const Nodes placed = nodes_of(cover);
  for (const Key node : nodes) {
    if (!placed.contains(node)) sets.push_back({node});
  }
  return sets;
}

double shared(const Nodes& a, const Nodes& b) {
  return static_cast<double>(std::ranges::count_if(a, [&](Key node) { return b.contains(node); }));
}

double hypergeometric(double total, double marked, double drawn, double hits) {
  if (hits > marked || hits > drawn || drawn - hits > total - marked) return 0;
  const auto log_choose = [](long double n, long double k) {
    return std::lgamma(n + 1) - std::lgamma(k + 1) - std::lgamma(n - k + 1);
  };
  return static_cast<double>(
      std::exp(log_choose(marked, hits) + log_choose(total - marked, drawn - hits) - log_choose(total, drawn)));
}

Expected expect(const Example& example) {
  Expected expected;
  const Nodes nodes = nodes_of(example.candidate);
  const Nodes graph_nodes = nodes_of(ego_networks_of(example));
  Nodes known = nodes_of(example.truth.value_or(Cover()));
  known.insert(graph_nodes.begin(), graph_nodes.end());
  expected.values = {{"communities", size_of(example.candidate)},
                     {"nodes", size_of(nodes)},
                     {"overlapping", overlaps(example.candidate) ? 1 : 0},
                     {"unknown_nodes", size_of(nodes) - shared(nodes, known)}};
  for (const auto& [label, members] : example.candidate) expected.rows[label].size = members.size();
  if (example.edges) {
    expected.values["unassigned_nodes"] = size_of(graph_nodes) - shared(graph_nodes, nodes);
    add_graph_scores(example, *example.edges, expected);
  }
  if (example.truth) add_truth_scores(example, *example.truth, expected);
  return expected;
}

void add_truth_scores(const Example& example, const Cover& truth, Expected& expected) {
  const Cover candidate = example.restricted ? restricted(example.candidate, nodes_of(truth)) : example.candidate;
  const u64 bins = example.bins;
  const auto bin = [&](u64 a, u64 b) { return std::min(bins - 1, a * bins / b); };
  expected.precision_recall.assign(bins * bins, 0);
  expected.f1.assign(bins, 0);
  std::map<std::string, std::vector<double>> by_match;
  Nodes matched;
  for (const auto& [label, x] : candidate) {
    // The first of the best, as the labels ascend.
    const auto& [match, y] = *std::ranges::max_element(
        truth, {}, [&x = x](const auto& other) { return std::pair(shared(x, other.second), -size_of(other.second)); });
    const auto overlap = static_cast<u64>(shared(x, y));
    if (overlap == 0) continue;
    CommunityRow& row = expected.rows[label];
    row.overlap = overlap;
    row.precision = shared(x, y) / size_of(x);
    row.recall = shared(x, y) / size_of(y);
    row.f1 = 2 * row.precision * row.recall / (row.precision + row.recall);
    expected.matches[label] = match;
    matched.insert(match);
    by_match["precision_mean"].push_back(row.precision);
    by_match["recall_mean"].push_back(row.recall);
    by_match["f1_mean"].push_back(row.f1);
    by_match["exact_share"].push_back(x == y ? 1 : 0);
    by_match["overestimate_share"].push_back(x.size() > y.size() ? 1 : 0);
    by_match["underestimate_share"].push_back(x.size() < y.size() ? 1 : 0);
    ++expected.precision_recall[bin(overlap, x.size()) * bins + bin(overlap, y.size())];
    ++expected.f1[bin(2 * overlap, x.size() + y.size())];
  }

  auto& values = expected.values;
  const double matches = values["matched_communities"] = size_of(expected.matches);
  values["truth_coverage"] = size_of(matched) / size_of(truth);
  values["redundancy"] = over(size_of(candidate), size_of(matched));
  for (const auto& [name, terms] : by_match) {
    for (const double term : terms) values[name] += term / matches;
  }
  if (matches > 0) {
    double variance = 0;
    for (const double f1 : by_match["f1_mean"]) variance += std::pow(f1 - values["f1_mean"], 2) / matches;
    values["f1_std"] = std::sqrt(variance);
    values["nf1"] = values["f1_mean"] * values["truth_coverage"] / values["redundancy"];
  }
  if (!overlaps(candidate) && !overlaps(truth)) add_partition_scores(candidate, truth, expected);
  add_cover_scores(candidate, truth, expected);
}

}  // namespace commeval::testing::naive
