#include "commeval/api/evaluator.hpp"

#include <fmt/core.h>

#include <cmath>

#include "commeval/core/error.hpp"
#include "commeval/distribute/dataset.hpp"

namespace commeval::api {
namespace {

using comm::Communicator;

PairBlock to_block(Ids first, Ids second, std::string_view name) {
  if (first.size() != second.size()) {
    throw Error(name, fmt::format("its arrays have {} and {} elements", first.size(), second.size()));
  }
  return {KeyColumn::of(first), KeyColumn::of(second), {}};
}

EdgeList to_edge_list(const Communicator& group, const Graph& graph) {
  EdgeList list;
  list.origin.path = "the graph";
  list.weighted = group.any(!graph.weights.empty());
  group.agree([&] {
    list.declared = KeyColumn::of(graph.isolated_nodes);
    PairBlock& block = list.rows.emplace_back(to_block(graph.from, graph.to, list.origin.path));
    if (!list.weighted) return;
    if (graph.weights.size() != block.size()) {
      throw Error(list.origin.path, fmt::format("{} weights for {} edges", graph.weights.size(), block.size()));
    }
    for (const double weight : graph.weights) {
      if (!std::isfinite(weight) || weight < 0) {
        throw Error(list.origin.path, fmt::format("the weight {} is negative or not finite", weight));
      }
    }
    block.weights = Buffer<double>::copy_of(graph.weights);
  });
  return list;
}

Memberships to_memberships(const Communicator& group, const Communities& communities, std::string_view name) {
  Memberships memberships;
  memberships.origin.path = name;
  group.agree([&] { memberships.rows.push_back(to_block(communities.nodes, communities.labels, name)); });
  return memberships;
}

distribute::ScoreOptions to_score_options(const Options& options, measures::Available available) {
  if (!available.graph && !available.truth) throw Error("an evaluator needs a graph, a truth or both");
  if (options.bins == 0 || options.bins > kMaxBins) throw Error(fmt::format("bins must be from 1 to {}", kMaxBins));
  return {.measures = measures::select(options.measures, available),
          .bins = options.bins,
          .restrict_to_truth = options.restrict_to_truth,
          .resolution = options.resolution};
}

distribute::Dataset load(const Communicator& group, const std::optional<Graph>& graph,
                         const std::optional<Communities>& truth, const Options& options) {
  distribute::DatasetSources sources;
  // No candidate is a label vector, so the graph is never asked for again.
  if (graph) sources.graph = [&] { return to_edge_list(group, *graph); };
  if (truth) sources.truth = [&](const KnownNodes*) { return to_memberships(group, *truth, "the truth"); };
  return {group, sources, {.allow_mismatch = options.allow_mismatch}};
}

}  // namespace

double Scores::operator[](std::string_view name) const {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) throw std::out_of_range(fmt::format("the measure '{}' was not computed", name));
  return values[static_cast<size_t>(found - names.begin())];
}

struct Evaluator::State {
  State(Communicator ranks, const std::optional<Graph>& graph, const std::optional<Communities>& truth,
        const Options& given)
      : group(std::move(ranks)),
        options(to_score_options(given, {.graph = graph.has_value(), .truth = truth.has_value()})),
        dataset(load(group, graph, truth, given)) {}

  Communicator group;
  distribute::ScoreOptions options;
  distribute::Dataset dataset;
};

Evaluator::Evaluator(const std::optional<Graph>& graph, const std::optional<Communities>& truth, const Options& options)
    : state_(std::make_unique<State>(Communicator(), graph, truth, options)) {}

Evaluator::Evaluator(MPI_Comm ranks, const std::optional<Graph>& graph, const std::optional<Communities>& truth,
                     const Options& options)
    : state_(std::make_unique<State>(Communicator::duplicate(MPI_Comm_c2f(ranks)), graph, truth, options)) {}

Evaluator::Evaluator(Evaluator&&) noexcept = default;
Evaluator& Evaluator::operator=(Evaluator&&) noexcept = default;
Evaluator::~Evaluator() = default;

Scores Evaluator::score(const Communities& candidate) const {
  Result result = state_->dataset.score(to_memberships(state_->group, candidate, "the candidate"), state_->options);
  Scores scores{.names = {},
                .values = std::move(result.values),
                .precision_recall = std::move(result.precision_recall),
                .f1 = std::move(result.f1),
                .warnings = std::move(result.warnings)};
  for (const measures::Measure* measure : state_->options.measures) scores.names.emplace_back(measure->name);
  return scores;
}

}  // namespace commeval::api
