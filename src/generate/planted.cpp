#include "generate/planted.hpp"

#include <cmath>
#include <numeric>

#include "commeval/core/accumulate.hpp"

namespace commeval::generate {
namespace {

enum class GraphStream : u8 { kEdges, kDegrees, kPlaces, kGaps };

constexpr u64 kGuideStep = 16;

/// Weak gaps crowd in some stretches of the line and are rare in others, at every scale.
float gap_strength(size_t place, const Random& random) {
  double exponent = 0;
  for (const unsigned scale : {5U, 8U, 11U, 14U}) exponent += random.fork(scale).fork(place >> scale).unit();
  return static_cast<float>(random.fork(0).fork(place).unit() * std::exp(2.5 * exponent));
}

/// The mean sizes of small, medium and large blocks and of the whole grow geometrically.
size_t block_count(const Preset& preset, size_t nodes, size_t reach) {
  const double small_blocks = std::max(1.0, static_cast<double>(nodes) / std::max(30.0, 1.5 * preset.mean_degree));
  return static_cast<size_t>(std::pow(small_blocks, 1 - static_cast<double>(reach) / 3));
}

}  // namespace

Buffer<u32> heavy_tailed(size_t count, double total, double tail, double cap, Random random) {
  // Evenly spaced quantiles in random order, so that the largest value does not depend on luck.
  const Shuffle shuffle(count, random);
  const Buffer<double> raw = tabulate(count, [&](size_t i) {
    return std::pow((static_cast<double>(shuffle(i)) + 0.5) / static_cast<double>(count), -1 / tail) - 1;
  });
  double factor = 1;
  for (int refinement = 0; refinement < 8; ++refinement) {
    const auto add = [&](double sum, double value) { return sum + std::min(cap, factor * value); };
    factor *= total / std::accumulate(raw.begin(), raw.end(), 0.0, add);
  }
  return tabulate(count,
                  [&](size_t i) { return static_cast<u32>(random.fork(i).round(std::min(cap, factor * raw[i]))); });
}

Range Blocks::around(size_t place) const {
  const Index* after = std::upper_bound(starts.begin(), starts.end(), place);
  return {after[-1], after[0]};
}

Planted::Planted(const Preset& preset, size_t nodes, Random random)
    : edge_reach_(preset.edge_reach), edge_random_(random.fork(GraphStream::kEdges)) {
  // Two of a node's edges go to the places beside it, and it has one stub more than it is dealt.
  const double dealt = (preset.mean_degree - 3) * static_cast<double>(nodes);
  place_nodes(heavy_tailed(nodes, dealt, preset.degree_tail, static_cast<double>(nodes) / 2,
                           random.fork(GraphStream::kDegrees)),
              Shuffle(nodes, random.fork(GraphStream::kPlaces)));
  strengths_ =
      tabulate(nodes - 1, [gaps = random.fork(GraphStream::kGaps)](size_t place) { return gap_strength(place, gaps); });
  for (size_t reach = 0; reach < reaches_.size(); ++reach)
    reaches_[reach] = cut(block_count(preset, nodes, reach), 0, random);
}

void Planted::place_nodes(const Buffer<u32>& degrees, const Shuffle& shuffle) {
  place_of_ = tabulate(degrees.size(), [&](size_t node) { return static_cast<Index>(shuffle(node)); });
  places_ = Buffer<Place>(degrees.size() + 1, {0, kNone});
  for (Index node = 0; node < nodes(); ++node) places_[place_of_[node]].node = node;
  for (Index place = 0; place < nodes(); ++place) {
    places_[place + 1].first_stub = places_[place].first_stub + degrees[place] + 1;
    while (stub_guide_.size() * kGuideStep < places_[place + 1].first_stub) stub_guide_.push_back(place);
  }
}

Blocks Planted::cut(size_t count, double blur, Random random) const {
  // The place in the low half makes all keys differ, so exactly count - 1 lie below the threshold.
  const auto key = [&](size_t place) {
    const auto strength = static_cast<float>(strengths_[place] * (1 + blur * random.fork(place).unit()));
    return u64{std::bit_cast<u32>(strength)} << 32 | place;
  };
  Buffer<u64> keys = tabulate(strengths_.size(), key);
  std::nth_element(keys.begin(), keys.begin() + count - 1, keys.end());
  Blocks blocks{{0, static_cast<Index>(nodes())}};
  for (const u64 weak : keys.span().first(count - 1)) blocks.starts.push_back(static_cast<Index>(weak) + 1);
  std::sort(blocks.starts.begin(), blocks.starts.end());
  return blocks;
}

size_t Planted::draw_from(Range block, Random& random) const {
  const u64 first = places_[block.begin].first_stub;
  const u64 stub = first + random.below(places_[block.end].first_stub - first);
  size_t place = stub_guide_[stub / kGuideStep];
  while (places_[place + 1].first_stub <= stub) ++place;
  return place;
}

size_t Planted::draw_near(size_t place, size_t reach, Random& random) const {
  return draw_from(reaches_[reach].around(place), random);
}

void Planted::later_neighbours(size_t node, std::vector<Index>& found) const {
  // Both ends of a pair may draw it, and only the draw of the lower one counts, so no edge is written twice.
  Random random = edge_random_.fork(node);
  const size_t place = place_of(node);
  const auto stubs = static_cast<double>(places_[place + 1].first_stub - places_[place].first_stub);
  found.assign(1, static_cast<Index>(node));
  if (place > 0) found.push_back(node_at(place - 1));
  if (place + 1 < nodes()) found.push_back(node_at(place + 1));

  size_t wanted = found.size();
  for (size_t reach = 0; reach < reaches_.size(); ++reach) {
    const Range block = reaches_[reach].around(place);
    wanted += random.round(stubs * edge_reach_[reach]);  // Draws lost to repeats pass on to the next reach.
    const size_t draws = std::min(wanted - found.size(), 2 * block.size());
    if (draws == 0 && reach > 0) continue;
    for (size_t draw = 0; draw < draws; ++draw) found.push_back(node_at(draw_from(block, random)));
    std::sort(found.begin(), found.end());
    found.erase(std::unique(found.begin(), found.end()), found.end());
  }
  found.erase(found.begin(), std::upper_bound(found.begin(), found.end(), node));
}

}  // namespace commeval::generate
