#include <cmath>
#include <numeric>

#include "commeval/core/accumulate.hpp"
#include "commeval/measures/formulas.hpp"
#include "measures/hypergeometric.hpp"

namespace commeval::measures {
namespace {

u64 set_count(const SizeCounts& sizes) {
  u64 sets = 0;
  for (const SizeCount& entry : sizes) sets += entry.count;
  return sets;
}

bool are_equal(const Contingency& table) {
  return set_count(table.cells) == set_count(table.candidate) && set_count(table.cells) == set_count(table.truth);
}

double one_if_equal(const Contingency& table, double score) { return are_equal(table) ? 1 : score; }

double entropy(const SizeCounts& sizes, u64 nodes) {
  double sum = 0;
  for (const SizeCount& entry : sizes)
    sum += ratio(entry.size * entry.count, nodes) * std::log(ratio(nodes, entry.size));
  return sum;
}

struct Information {
  double candidate;
  double truth;
  double joint;

  explicit Information(const Contingency& table)
      : candidate(entropy(table.candidate, table.nodes)),
        truth(entropy(table.truth, table.nodes)),
        joint(entropy(table.cells, table.nodes)) {}

  [[nodiscard]] double mutual() const { return std::clamp(candidate + truth - joint, 0.0, std::min(candidate, truth)); }
  [[nodiscard]] double mean() const { return (candidate + truth) / 2; }
};

/// The expected entropy of the cells if the nodes were dealt at random to communities of the same sizes.
double expected_joint_entropy(const Contingency& table) {
  const auto nodes = static_cast<double>(table.nodes);
  const auto compute_term = [&](size_t cell) {
    return cell == 0 ? 0 : static_cast<double>(cell) / nodes * std::log(nodes / static_cast<double>(cell));
  };
  constexpr u64 kTabulated = 4096;
  const Buffer<double> terms =
      tabulate(std::min({table.candidate.back().size, table.truth.back().size, kTabulated}) + 1, compute_term);
  const auto term = [&](u64 cell) { return cell < terms.size() ? terms[cell] : compute_term(cell); };

  std::vector<double> rows(table.candidate.size());
  parallel_for(rows.size(), [&](size_t row) {
    double sum = 0;
    for (const SizeCount& y : table.truth) {
      const Hypergeometric law{table.nodes, table.candidate[row].size, y.size};
      const u64 mode = law.mode();
      double chances = 1;
      double weighted = term(mode);
      const auto add = [&](u64 cell, double chance) {
        chances += chance;
        weighted += chance * term(cell);
      };
      law.walk_up(mode, add);
      law.walk_down(mode, add);
      sum += static_cast<double>(y.count) * weighted / chances;
    }
    rows[row] = sum * static_cast<double>(table.candidate[row].count);
  });
  return std::accumulate(rows.begin(), rows.end(), 0.0);
}

/// Node pairs that lie in one community. Their products need 128 bits from about 100,000 nodes.
struct PairCounts {
  i128 all;
  i128 candidate;
  i128 truth;
  i128 both;

  explicit PairCounts(const Contingency& table)
      : all(pairs_among(table.nodes)),
        candidate(static_cast<i128>(pairs_inside(table.candidate))),
        truth(static_cast<i128>(pairs_inside(table.truth))),
        both(static_cast<i128>(pairs_inside(table.cells))) {}
};

}  // namespace

double nmi(const Contingency& table) {
  const Information information(table);
  return one_if_equal(table, ratio(information.mutual(), information.mean()));
}

double variation_of_information(const Contingency& table) {
  const Information information(table);
  return (information.joint - information.candidate) + (information.joint - information.truth);
}

double homogeneity(const Contingency& table) {
  const Information information(table);
  return one_if_equal(table, ratio(information.mutual(), information.truth));
}

double completeness(const Contingency& table) {
  const Information information(table);
  return one_if_equal(table, ratio(information.mutual(), information.candidate));
}

double ami(const Contingency& table) {
  if (are_equal(table)) return 1;
  // Against one community or all singletons, every deal gives the same information.
  for (const u64 sets : {set_count(table.candidate), set_count(table.truth)}) {
    if (sets == 1 || sets == table.nodes) return 0;
  }
  const Information information(table);
  const double expected = expected_joint_entropy(table);
  return ratio(expected - information.joint, expected - information.mean());
}

double ari(const Contingency& table) {
  const PairCounts pairs(table);
  const i128 chance = pairs.candidate * pairs.truth;
  return one_if_equal(
      table, ratio(2 * (pairs.all * pairs.both - chance), pairs.all * (pairs.candidate + pairs.truth) - 2 * chance));
}

double rand_index(const Contingency& table) {
  const PairCounts pairs(table);
  return one_if_equal(table, ratio(pairs.all + 2 * pairs.both - pairs.candidate - pairs.truth, pairs.all));
}

double pair_precision(const Contingency& table) {
  return one_if_equal(table, ratio(pairs_inside(table.cells), pairs_inside(table.candidate)));
}

double pair_recall(const Contingency& table) {
  return one_if_equal(table, ratio(pairs_inside(table.cells), pairs_inside(table.truth)));
}

double pair_jaccard(const Contingency& table) {
  const PairCounts pairs(table);
  return one_if_equal(table, ratio(pairs.both, pairs.candidate + pairs.truth - pairs.both));
}

double fowlkes_mallows(const Contingency& table) { return std::sqrt(pair_precision(table) * pair_recall(table)); }

double split_join(const Contingency& table) { return static_cast<double>(2 * table.nodes - table.largest_cells); }

}  // namespace commeval::measures
