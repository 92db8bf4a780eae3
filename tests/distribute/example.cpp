#include "distribute/example.hpp"

#include <random>

namespace commeval::testing {
namespace {

class Dice {
 public:
  explicit Dice(u64 seed) : engine_(seed) {}
  size_t below(size_t limit) { return engine_() % limit; }
  bool one_in(size_t odds) { return below(odds) == 0; }

 private:
  std::mt19937_64 engine_;
};

/// Keys from 0, with gaps, past 32 bits, or all over the range.
Key spread(u64 number, size_t style) {
  const std::array<Key, 4> keys{number, 5 + 7 * number, (Key{1} << 32) - 9 + 3 * number, mix(number + 1) >> 1};
  return keys.at(style);
}

Cover random_cover(Dice& dice, const std::vector<Key>& nodes) {
  const size_t style = dice.below(4);
  const size_t communities = 1 + dice.below(dice.one_in(2) ? 4 : nodes.size());
  const bool singletons = dice.one_in(12);
  const size_t most_extra = dice.one_in(2) ? 0 : dice.below(nodes.size() < 500 && dice.one_in(4) ? 30 : 4);
  const size_t leaves_out = dice.one_in(2) ? 0 : 2 + dice.below(6);
  Cover cover;
  for (size_t i = 0; i < nodes.size(); ++i) {
    if (i != 0 && leaves_out != 0 && dice.one_in(leaves_out)) continue;
    const size_t in_order = singletons ? i : i * communities / nodes.size();
    cover[spread(!singletons && dice.one_in(4) ? dice.below(communities) : in_order, style)].insert(nodes[i]);
    for (size_t extra = dice.below(most_extra + 1); extra != 0; --extra) {
      cover[spread(dice.below(communities), style)].insert(nodes[i]);
    }
  }
  if (most_extra != 0 && dice.one_in(4)) cover[spread(nodes.size(), style)] = cover.begin()->second;
  return cover;
}

void add_graph(Dice& dice, const std::vector<Key>& nodes, Example& example) {
  example.weighted = dice.one_in(3);
  example.declared = {nodes[0], nodes[dice.below(nodes.size())]};
  std::vector<Edge>& edges = example.edges.emplace();
  for (size_t rows = dice.below(4 * nodes.size()); rows != 0; --rows) {
    const size_t u = dice.below(nodes.size());
    const size_t v = (u + dice.below(dice.one_in(3) ? nodes.size() : 5)) % nodes.size();
    edges.push_back({nodes[u], nodes[v], example.weighted ? 0.1 * static_cast<double>(1 + dice.below(99)) : 1});
    if (dice.one_in(5)) example.hidden.push_back({nodes[v], nodes[u]});
  }
}

/// Splits rows between two blocks, as readers may.
template <typename Row, typename Add>
Pairs blocks_of(const comm::Communicator& group, const std::vector<Row>& rows, const Add& add) {
  Pairs blocks(2);
  const Range mine = slice(rows.size(), group.size(), group.rank());
  for (size_t row = mine.begin; row < mine.end; ++row) add(blocks[row - mine.begin < 3 ? 0 : 1], rows[row]);
  return blocks;
}

}  // namespace

Example random_example(u64 seed, size_t count) {
  Dice dice(seed);
  const size_t style = dice.below(4);
  const auto nodes_with_strangers = [&](size_t strangers) {
    std::vector<Key> nodes(count + strangers);
    for (size_t node = 0; node < nodes.size(); ++node) nodes[node] = spread(node, style);
    return nodes;
  };
  Example example;
  const size_t parts = dice.below(6);
  if (parts != 0) add_graph(dice, nodes_with_strangers(0), example);
  if (parts != 1) example.truth = random_cover(dice, nodes_with_strangers(dice.below(3)));
  example.candidate = random_cover(dice, nodes_with_strangers(dice.below(5)));
  if (example.truth && dice.one_in(10)) example.candidate = *example.truth;
  example.ego_networks = example.edges && dice.one_in(10);
  if (example.ego_networks) example.candidate = ego_networks_of(example);
  example.restricted = dice.one_in(3);
  example.bins = static_cast<u32>(1 + dice.below(12));
  example.resolution = 0.25 * static_cast<double>(dice.below(9));
  return example;
}

Cover ego_networks_of(const Example& example) {
  Cover cover;
  for (const Key node : example.declared) cover[node].insert(node);
  for (const Edge& edge : example.edges.value_or(std::vector<Edge>())) {
    for (const Key ego : {edge.u, edge.v}) cover[ego].insert({edge.u, edge.v});
  }
  return cover;
}

EdgeList share_of(const comm::Communicator& group, const std::vector<Edge>& edges, bool weighted) {
  EdgeList list;
  list.origin.path = "edges";
  list.weighted = weighted;
  list.rows = blocks_of(group, edges, [&](PairBlock& block, const Edge& edge) {
    block.first.push_back(edge.u);
    block.second.push_back(edge.v);
    if (weighted) block.weights.push_back(edge.weight);
  });
  return list;
}

Memberships share_of(const comm::Communicator& group, const Cover& cover) {
  std::vector<std::pair<Key, Key>> rows;
  for (const auto& [label, nodes] : cover) {
    for (const Key node : nodes) rows.emplace_back(node, label);
  }
  if (rows.size() % 3 == 1) rows.push_back(rows.front());  // A repeat counts once.
  Memberships memberships;
  memberships.origin.path = "communities";
  memberships.rows = blocks_of(group, rows, [](PairBlock& block, const std::pair<Key, Key>& row) {
    block.first.push_back(row.first);
    block.second.push_back(row.second);
  });
  return memberships;
}

Result evaluate(const comm::Communicator& group, const Example& example) {
  distribute::DatasetSources sources;
  if (example.edges) {
    sources.graph = [&, &edges = *example.edges] {
      EdgeList list = share_of(group, edges, example.weighted);
      if (group.is_root()) list.declared = KeyColumn::of(example.declared);
      return list;
    };
  }
  if (example.truth) sources.truth = [&, &truth = *example.truth](const KnownNodes*) { return share_of(group, truth); };
  const distribute::Dataset dataset(group, sources, {.allow_mismatch = true});
  const distribute::ScoreOptions options{.measures = measures::select(example.measures, {true, true, true}),
                                         .bins = example.bins,
                                         .restrict_to_truth = example.restricted,
                                         .communities = true,
                                         .resolution = example.resolution};
  const auto hidden = example.hidden.empty() ? nullptr : dataset.hide(share_of(group, example.hidden, false));
  return example.ego_networks ? dataset.score_ego_networks(options, hidden.get())
                              : dataset.score(share_of(group, example.candidate), options, hidden.get());
}

double value_of(const Result& result, std::string_view measure) {
  return result.values.at(static_cast<size_t>(measures::find_measure(measure) - measures::catalog().data()));
}

}  // namespace commeval::testing
