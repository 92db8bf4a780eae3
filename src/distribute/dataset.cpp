#include "commeval/distribute/dataset.hpp"

#include <numeric>

#include "commeval/core/error.hpp"
#include "commeval/core/timings.hpp"
#include "distribute/ego_networks.hpp"
#include "distribute/mismatch.hpp"
#include "distribute/scoring.hpp"
#include "distribute/share_graph.hpp"

namespace commeval::distribute {
namespace {

template <typename Work>
auto timed(Phase phase, const Work& work) {
  const PhaseTimer timer(phase);
  return work();
}

}  // namespace

struct Dataset::State {
  FitOptions options;
  NodeSet nodes;
  NodeOrders orders{nodes};
  std::optional<GraphShard> graph;
  std::optional<TruthShard> truth;
  std::optional<Origin> graph_origin;
  std::optional<Origin> truth_origin;
  DatasetFacts facts;

  void load_graph(const DatasetSources& sources);
  void load_truth(const DatasetSources& sources);
  [[nodiscard]] Appearance reread_appearance(const std::function<EdgeList()>& read) const;
  [[nodiscard]] RowNodes nodes_of_rows(const Memberships& file) const;

  [[nodiscard]] References references(const HiddenEdges* hidden) const {
    return {graph ? &*graph : nullptr, truth ? &*truth : nullptr, hidden};
  }

  [[nodiscard]] const GraphShard& graph_for(std::string_view option) const {
    if (!graph) throw Error(std::string(option) + " needs --graph");
    return *graph;
  }
};

void Dataset::State::load_graph(const DatasetSources& sources) {
  EdgeList list = timed(Phase::kReadDataset, [&] { return read_shared_graph(sources); });
  const PhaseTimer timer(Phase::kBuildDataset);
  graph_origin = list.origin;
  nodes.has_graph = true;
  nodes.graph_fingerprint = list.origin.fingerprint;
  nodes.aliases = Aliases(nodes.group, list);
  nodes.names = std::move(list.names);
  Columns columns = tally::both_columns(list.rows);
  columns.push_back(&list.declared);
  nodes.set_base(columns, list.origin).translate_in_place(list.rows);

  orders.set_declared(std::move(list.declared));
  if (sources.graph_is_rereadable && !sources.expects_vectors && options.node_order != NodeOrder::kAppearance) {
    orders.set_appearance([this, read = sources.graph] { return reread_appearance(read); });
  } else {
    orders.set_appearance(find_appearance(nodes, list.rows));
  }

  const u64 rows = nodes.group.sum(row_count(list.rows));
  const EdgeTotals& totals = graph.emplace(build_graph_shard(nodes, std::move(list.rows), list.weighted)).totals;
  facts.nodes = totals.nodes;
  facts.edges = totals.edges;
  facts.merged_rows = rows - totals.edges;
  facts.self_loops = totals.self_loops;
  facts.weighted = list.weighted;
}

Appearance Dataset::State::reread_appearance(const std::function<EdgeList()>& read) const {
  EdgeList list = read();
  if (!graph_origin || list.origin.fingerprint != graph_origin->fingerprint) {
    throw Error(list.origin.path, "the graph changed while it was in use");
  }
  nodes.base.look_up(tally::both_columns(list.rows)).translate_in_place(list.rows);
  return find_appearance(nodes, list.rows);
}

void Dataset::State::load_truth(const DatasetSources& sources) {
  Memberships file = timed(Phase::kReadDataset, [&] { return sources.truth(graph ? &nodes : nullptr); });
  const PhaseTimer timer(Phase::kBuildDataset);
  truth_origin = file.origin;
  RowNodes row_nodes = nodes_of_rows(file);
  if (!graph) {
    nodes.set_base(row_nodes.columns, file.origin);
    nodes.names = std::move(file.names);
    if (file.vector_length && !orders.has_given()) orders.set_truth_rows(*file.vector_length);
  }
  Labelling labelling = label_nodes(nodes, file, row_nodes);
  if (!options.allow_mismatch) check_truth_fits(nodes, file, labelling);
  if (labelling.nodes == 0) throw Error(file.origin.path, "the truth puts no node in a community");
  row_nodes = {};
  file.rows.clear();
  nodes.truth_only = std::move(labelling.unknown);

  const TruthShard& shard = truth.emplace(build_truth_shard(nodes.group, labelling, std::move(file.community_names)));
  facts.truth_communities = shard.communities();
  facts.truth_nodes = shard.nodes;
  facts.truth_memberships = std::accumulate(shard.sizes.begin(), shard.sizes.end(), u64{0});
  facts.truth_nodes_outside_graph = labelling.unknown_nodes;
  facts.truth_overlapping = shard.labels->is_cover();
}

RowNodes Dataset::State::nodes_of_rows(const Memberships& file) const {
  RowNodes row_nodes = file.vector_length ? orders.nodes_of_rows(file, options.node_order)
                                          : RowNodes{.columns = tally::first_columns(file.rows), .storage = {}};
  if ((file.vector_length && !orders.has_given()) || nodes.is_graph_file(file.origin.fingerprint)) return row_nodes;
  if (auto ids = nodes.aliases.resolve(file, row_nodes.columns, options.node_key)) row_nodes.replace(std::move(*ids));
  return row_nodes;
}

Dataset::Dataset(const comm::Communicator& group, const DatasetSources& sources, const FitOptions& options)
    : state_(std::make_unique<State>()) {
  state_->options = options;
  state_->nodes.group = group;
  if (sources.graph) state_->load_graph(sources);
  if (sources.vector_nodes) state_->orders.set_given(timed(Phase::kReadDataset, sources.vector_nodes));
  if (sources.truth) state_->load_truth(sources);
  state_->nodes.expect_sorted_rows();
}

Dataset::Dataset(Dataset&&) noexcept = default;
Dataset::~Dataset() = default;

const DatasetFacts& Dataset::facts() const { return state_->facts; }
const std::optional<Origin>& Dataset::graph_origin() const { return state_->graph_origin; }
const std::optional<Origin>& Dataset::truth_origin() const { return state_->truth_origin; }
const KnownNodes& Dataset::known_nodes() const { return state_->nodes; }

std::shared_ptr<const HiddenEdges> Dataset::hide(EdgeList edges) const {
  const PhaseTimer timer(Phase::kBuildDataset);
  return std::make_shared<HiddenEdges>(
      place_hidden_edges(state_->nodes, state_->graph_for("--holdout"), std::move(edges)));
}

Result Dataset::score(const Memberships& candidate, const ScoreOptions& options, const HiddenEdges* hidden) const {
  const State& state = *state_;
  const Labelling labelling = timed(Phase::kLabel, [&] {
    const RowNodes row_nodes = state.nodes_of_rows(candidate);
    Labelling placed = label_nodes(state.nodes, candidate, row_nodes);
    const std::span<const u8> unseen = hidden != nullptr ? hidden->touched.span() : std::span<const u8>();
    if (!state.options.allow_mismatch) {
      check_candidate_fits(state.nodes, state.orders, candidate, row_nodes, placed, unseen);
    }
    return placed;
  });
  return score_labelling(state.nodes.group, state.references(hidden), labelling, options,
                         community_labels(candidate.community_names));
}

Result Dataset::score_ego_networks(const ScoreOptions& options, const HiddenEdges* hidden) const {
  const NodeSet& nodes = state_->nodes;
  const Labelling labelling =
      timed(Phase::kLabel, [&] { return ego_networks(nodes, state_->graph_for("--ego-networks")); });
  const NameTable names(nodes.group, options.communities ? NameSources{&nodes.names} : NameSources{});
  return score_labelling(nodes.group, state_->references(hidden), labelling, options,
                         [&](Key key) { return names.spell(key); });
}

void Dataset::name_rows(Memberships& candidate) const {
  if (!candidate.vector_length) return;
  const NodeSet& nodes = state_->nodes;
  RowNodes row_nodes = state_->orders.nodes_of_rows(candidate, state_->options.node_order);
  if (row_nodes.padded) drop_padding(nodes, candidate.rows);
  for (size_t block = 0; block < row_nodes.storage.size(); ++block)
    candidate.rows[block].first = std::move(row_nodes.storage[block]);
  candidate.vector_length.reset();
  for (const NameBlock& block : nodes.names) candidate.names.push_back(block.copy());
}

}  // namespace commeval::distribute
