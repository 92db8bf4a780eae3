#pragma once

#include <cmath>
#include <string>

#include "distribute/example.hpp"

/// Every measure straight from its definition, with sets and loops over all pairs. It shares no code with the product.
namespace commeval::testing::naive {

struct Expected {
  std::map<std::string, double> values;  ///< A measure that is absent is NaN.
  std::vector<u64> precision_recall;
  std::vector<u64> f1;
  std::map<Key, CommunityRow> rows;  ///< By label.
  std::map<Key, Key> matches;
};

[[nodiscard]] Expected expect(const Example& example);

void add_truth_scores(const Example& example, const Cover& truth, Expected& expected);
void add_partition_scores(const Cover& candidate, const Cover& truth, Expected& expected);
void add_cover_scores(const Cover& candidate, const Cover& truth, Expected& expected);
void add_graph_scores(const Example& example, const std::vector<Edge>& rows, Expected& expected);

[[nodiscard]] Nodes nodes_of(const Cover& cover);
[[nodiscard]] bool overlaps(const Cover& cover);
/// Without the nodes outside `kept`, and the communities that this empties.
[[nodiscard]] Cover restricted(const Cover& cover, const Nodes& kept);
/// With a singleton for each of `nodes` that it lacks.
[[nodiscard]] std::vector<Nodes> completed(const Cover& cover, const Nodes& nodes);
[[nodiscard]] double shared(const Nodes& a, const Nodes& b);

template <typename Collection>
[[nodiscard]] double size_of(const Collection& collection) {
  return static_cast<double>(collection.size());
}
[[nodiscard]] inline double over(double a, double b) { return b == 0 ? NAN : a / b; }
[[nodiscard]] inline double pairs(double nodes) { return nodes * (nodes - 1) / 2; }

/// The chance of `hits` marked items among those drawn.
[[nodiscard]] double hypergeometric(double total, double marked, double drawn, double hits);

}  // namespace commeval::testing::naive
