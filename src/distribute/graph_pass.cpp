#include "distribute/graph_pass.hpp"

#include "commeval/measures/formulas.hpp"
#include "distribute/route.hpp"

namespace commeval::distribute {
namespace {

u128 square(Weight volume) { return u128{volume} * volume; }

struct CommunitySums {
  u128 volume_squares = 0;
  ExactSum pairs;
  u64 memberships = 0;

  CommunitySums& operator+=(const CommunitySums& other) {
    return *this = {volume_squares + other.volume_squares, pairs += other.pairs, memberships + other.memberships};
  }
};

}  // namespace

GraphPass::GraphPass(const GraphShard& graph, const Candidate& candidate)
    : graph_(graph),
      candidate_(candidate),
      group_(candidate.group),
      slot_labels_(graph.halo.fetch(candidate.labelling.labels)) {
  if (!candidate.labels().is_cover()) return;
  shares_ = reduce_to_owners(group_, candidate.owners(),
                             tally::tally_shares(candidate.labels(), candidate.communities(), graph.degrees.size()));
}

double GraphPass::pairs_in(size_t community) const {
  const u32 nodes = candidate_.tallies[community].in_graph;
  return shares_.empty() || nodes < 2 ? static_cast<double>(pairs_among(nodes)) : shares_[community].pairs();
}

template <typename T, typename Add>
T GraphPass::sum_left_out(const Add& add) const {
  if (candidate_.labelling.base_nodes == graph_.totals.nodes) return {};
  return group_sum<T>(group_, graph_.degrees.size(), [&](Range range) {
    T sum{};
    for (size_t node = range.begin; node < range.end; ++node) {
      if (candidate_.labels().of(node).empty()) add(sum, node);
    }
    return sum;
  });
}

EdgeTotals GraphPass::edge_totals() const {
  const tally::InsideTotals inside =
      group_.sum(tally::inside_totals(graph_.edges, *slot_labels_, candidate_.communities()));
  const auto sums = group_sum<CommunitySums>(group_, candidate_.tallies.size(), [&](Range range) {
    CommunitySums part;
    for (size_t community = range.begin; community < range.end; ++community) {
      const tally::Tally& tally = candidate_.tallies[community];
      part.volume_squares += square(tally.volume);
      part.memberships += tally.in_graph;
      if (shares_.empty()) {
        part.pairs.add_whole(pairs_among(tally.in_graph));
      } else {
        part.pairs += pairs_in(community);
      }
    }
    return part;
  });
  EdgeTotals totals = graph_.totals;
  totals.inside = inside.weights.edges.rounded();
  totals.inside_loops = inside.weights.loops.rounded();
  totals.inside_edges = measures::ratio(inside.count.value(), graph_.edges.unit);
  totals.inside_pairs = sums.pairs.value();
  totals.overlapping = sums.memberships > candidate_.labelling.base_nodes;
  totals.volume_squares =
      sums.volume_squares + sum_left_out<u128>([&](u128& sum, size_t node) { sum += square(graph_.degrees[node]); });
  return totals;
}

Holdout GraphPass::holdout(const HiddenEdges& hidden) const {
  const double inside =
      group_.sum(tally::inside_totals(hidden.edges, *slot_labels_, candidate_.communities()).count).value();
  return {.hidden = hidden.count, .hidden_inside = measures::ratio(inside, hidden.edges.unit)};
}

u64 GraphPass::disconnected_communities() const {
  using tally::Link;
  const Ownership& owners = candidate_.owners();
  Buffer<Link> links = tally::spanning_links(graph_.edges, *slot_labels_);
  if (group_.size() > 1) {
    const Buffer<Index> numbers = graph_.halo.numbers();
    for (Link& link : links) link = {link.community, numbers[link.u], numbers[link.v]};
    links = send_to_owners(group_, std::move(links), [&](const Link& link) { return owners.owner(link.community); });
    links = tally::spanning_links(links.span());
  }
  Buffer<u32> counts(owners.mine().size(), 0);
  for (const Link& link : links) ++counts[link.community - owners.mine().begin];
  return group_count(group_, counts.size(), [&](size_t x) { return counts[x] + 1 < candidate_.tallies[x].in_graph; });
}

Buffer<CommunityRow> GraphPass::community_rows() const {
  const EdgeTotals& totals = graph_.totals;
  const Buffer<tally::InsideWeights> inside = reduce_to_owners(
      group_, candidate_.owners(), tally::inside_by_community(graph_.edges, *slot_labels_, candidate_.communities()));
  return tabulate(inside.size(), [&](size_t community) {
    const Weight volume = candidate_.tallies[community].volume;
    ExactSum with_loops = inside[community].edges;
    with_loops += inside[community].loops;
    return CommunityRow{.inside_edges = with_loops.value() * totals.weight_scale,
                        .volume = static_cast<double>(volume) * totals.weight_scale,
                        .density = measures::density(totals, inside[community].edges.value(), pairs_in(community)),
                        .conductance = measures::conductance(totals, volume, with_loops.rounded())};
  });
}

Profiles GraphPass::profiles(const Buffer<CommunityRow>& rows) const {
  auto profiles = group_sum<Profiles>(group_, rows.size(), [&](Range range) {
    Profiles part;
    for (const CommunityRow& row : rows.span().subspan(range.begin, range.size())) {
      part.conductance += row.conductance;
      part.density += row.density;
    }
    return part;
  });
  Buffer<Weight> loops;
  if (graph_.totals.self_loops != 0) {
    loops = Buffer<Weight>(graph_.halo.slots(), 0);
    for (const EdgeTiles::Loop& loop : graph_.edges.loops) loops[loop.node] = loop.weight;
    loops = graph_.halo.reduce(std::move(loops));
  }
  profiles.conductance += sum_left_out<Spread>([&](Spread& spread, size_t node) {
    spread += measures::conductance(graph_.totals, graph_.degrees[node], loops.empty() ? 0 : loops[node]);
  });
  return profiles;
}

}  // namespace commeval::distribute
