#include "distribute/naive.hpp"

namespace commeval::testing::naive {
namespace {

using Sets = std::vector<Nodes>;

double h(double share) { return share == 0 ? 0 : -share * std::log(share); }

double count_holding(const Sets& sets, Key u, Key v) {
  return static_cast<double>(
      std::ranges::count_if(sets, [&](const Nodes& set) { return set.contains(u) && set.contains(v); }));
}

/// How many node pairs share so many sets of `xs` and so many of `ys`.
std::map<std::pair<double, double>, double> count_pairs(const Nodes& nodes, const Sets& xs, const Sets& ys) {
  std::map<std::pair<double, double>, double> counts;
  for (const Key u : nodes) {
    for (const Key v : nodes) {
      if (u < v) ++counts[{count_holding(xs, u, v), count_holding(ys, u, v)}];
    }
  }
  return counts;
}

/// The sum over `xs` of the best `score(x, y)`.
template <typename Score>
double sum_of_best(const Sets& xs, const Sets& ys, const Score& score) {
  double sum = 0;
  for (const Nodes& x : xs) {
    double best = 0;
    for (const Nodes& y : ys) best = std::max(best, score(x, y));
    sum += best;
  }
  return sum;
}

double entropy_of(const Sets& sets, double n) {
  double sum = 0;
  for (const Nodes& set : sets) sum += h(size_of(set) / n);
  return sum;
}

/// The mutual information, and its expectation under random labels.
std::pair<double, double> information_of(const Sets& xs, const Sets& ys, double n) {
  std::pair<double, double> sums;
  for (const Nodes& x : xs) {
    for (const Nodes& y : ys) {
      for (size_t count = 1; count <= std::min(x.size(), y.size()); ++count) {
        const auto cell = static_cast<double>(count);
        const double term = cell / n * std::log(cell * n / size_of(x) / size_of(y));
        sums.first += cell == shared(x, y) ? term : 0;
        sums.second += term * hypergeometric(n, size_of(x), size_of(y), cell);
      }
    }
  }
  return sums;
}

struct SideEntropy {
  double own = 0;
  double conditional = 0;
  double normalised = 0;
};

SideEntropy side_entropy(const Sets& xs, const Sets& ys, double n) {
  const auto entropy = [&](const Nodes& set) { return h(size_of(set) / n) + h((n - size_of(set)) / n); };
  SideEntropy side;
  for (const Nodes& x : xs) {
    double lowest = entropy(x);
    for (const Nodes& y : ys) {
      const double both = shared(x, y);
      const double alike = h((n - size_of(x) - size_of(y) + both) / n) + h(both / n);
      const double unlike = h((size_of(x) - both) / n) + h((size_of(y) - both) / n);
      if (alike > unlike + 1e-13) lowest = std::min(lowest, alike + unlike - entropy(y));
    }
    side.own += entropy(x);
    side.conditional += lowest;
    side.normalised += entropy(x) == 0 ? 1 : lowest / entropy(x);
  }
  side.normalised = over(side.normalised, size_of(xs));
  return side;
}

double omega_of(const Nodes& nodes, const Sets& xs, const Sets& ys) {
  const double all = pairs(size_of(nodes));
  const auto counts = count_pairs(nodes, xs, ys);
  double observed = 0;
  double chance = 0;
  for (const auto& [a, count] : counts) {
    observed += a.first == a.second ? count : 0;
    for (const auto& [b, other] : counts) chance += a.first == b.second ? count * other : 0;
  }
  return over(observed * all - chance, all * all - chance);
}

}  // namespace

void add_partition_scores(const Cover& candidate, const Cover& truth, Expected& expected) {
  const Nodes nodes = nodes_of(truth);
  const double n = size_of(nodes);
  const Sets xs = completed(candidate, nodes);
  const Sets ys = completed(truth, nodes);
  const double hx = entropy_of(xs, n);
  const double hy = entropy_of(ys, n);
  const auto [mutual, chance] = information_of(xs, ys, n);
  auto counts = count_pairs(nodes, xs, ys);
  const double both = counts[{1, 1}];
  const double in_x = both + counts[{1, 0}];
  const double in_y = both + counts[{0, 1}];
  const double by_chance = in_x * in_y / pairs(n);
  const std::map<std::string, double> scores{{"nmi", over(mutual, (hx + hy) / 2)},
                                             {"ami", over(mutual - chance, (hx + hy) / 2 - chance)},
                                             {"ari", over(both - by_chance, (in_x + in_y) / 2 - by_chance)},
                                             {"rand", (both + counts[{0, 0}]) / pairs(n)},
                                             {"pair_precision", over(both, in_x)},
                                             {"pair_recall", over(both, in_y)},
                                             {"pair_jaccard", over(both, in_x + in_y - both)},
                                             {"fowlkes_mallows", over(both, std::sqrt(in_x * in_y))},
                                             {"homogeneity", over(mutual, hy)},
                                             {"completeness", over(mutual, hx)}};
  const bool equal = std::ranges::is_permutation(xs, ys);
  for (const auto& [name, score] : scores) expected.values[name] = equal ? 1 : score;
  expected.values["vi"] = hx + hy - 2 * mutual;
  expected.values["split_join"] = 2 * n - sum_of_best(xs, ys, shared) - sum_of_best(ys, xs, shared);
}

void add_cover_scores(const Cover& candidate, const Cover& truth, Expected& expected) {
  Nodes nodes = nodes_of(candidate);
  const Sets xs = completed(candidate, nodes);
  const Sets ys = completed(truth, nodes_of(truth));
  nodes.merge(nodes_of(truth));
  auto& values = expected.values;

  const SideEntropy x = side_entropy(xs, ys, size_of(nodes));
  const SideEntropy y = side_entropy(ys, xs, size_of(nodes));
  values["onmi_max"] = over((x.own - x.conditional + y.own - y.conditional) / 2, std::max(x.own, y.own));
  values["onmi_lfk"] = 1 - (x.normalised + y.normalised) / 2;
  values["omega"] = omega_of(nodes, xs, ys);

  const auto means = [&](const auto& score) {
    return std::pair(over(sum_of_best(xs, ys, score), size_of(xs)), over(sum_of_best(ys, xs, score), size_of(ys)));
  };
  const auto f1 = means([](const Nodes& a, const Nodes& b) { return 2 * shared(a, b) / (size_of(a) + size_of(b)); });
  const auto root =
      means([](const Nodes& a, const Nodes& b) { return shared(a, b) / std::sqrt(size_of(a) * size_of(b)); });
  values["f1a"] = (f1.first + f1.second) / 2;
  values["f1h"] = over(2 * f1.first * f1.second, f1.first + f1.second);
  values["f1p"] = over(2 * root.first * root.second, root.first + root.second);
}

}  // namespace commeval::testing::naive
