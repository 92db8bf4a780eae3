#pragma once

#include <array>
#include <vector>

#include "commeval/core/buffer.hpp"
#include "commeval/core/parallel.hpp"
#include "commeval/generate/synthetic.hpp"
#include "generate/random.hpp"

namespace commeval::generate {

/// `count` values with a Lomax tail, each at most `cap`, that add up to about `total`.
[[nodiscard]] Buffer<u32> heavy_tailed(size_t count, double total, double tail, double cap, Random random);

/// Consecutive ranges of places: block b is [starts[b], starts[b + 1]).
struct Blocks {
  Buffer<Index> starts;

  [[nodiscard]] size_t size() const { return starts.size() - 1; }
  [[nodiscard]] Range operator[](size_t block) const { return {starts[block], starts[block + 1]}; }
  [[nodiscard]] Range around(size_t place) const;
};

/// The hidden structure that a graph, its truth and its candidates share.
///
/// Nodes stand at *places* on a line, in an order unrelated to their ids. Each gap between two places has a strength,
/// and cutting the weakest gaps gives nested blocks of heavy-tailed sizes. Edges mostly stay within blocks, and
/// choose their ends in proportion to heavy-tailed degrees, as in a degree-corrected block model.
class Planted {
 public:
  Planted(const Preset& preset, size_t nodes, Random random);

  [[nodiscard]] size_t nodes() const { return place_of_.size(); }
  [[nodiscard]] Index node_at(size_t place) const { return places_[place].node; }
  [[nodiscard]] size_t place_of(size_t node) const { return place_of_[node]; }

  /// Cuts the line into `count` blocks. Each strength is first raised by a random share of up to `blur`.
  [[nodiscard]] Blocks cut(size_t count, double blur, Random random) const;

  /// A place drawn by degree from the block around `place` at `reach`, an index of Preset::edge_reach.
  [[nodiscard]] size_t draw_near(size_t place, size_t reach, Random& random) const;

  /// Sets `found` to the neighbours of `node` that have higher numbers, ascending. Every node has a neighbour.
  void later_neighbours(size_t node, std::vector<Index>& found) const;

 private:
  /// A node has one stub for each edge that it draws.
  struct Place {
    u64 first_stub;
    Index node;
  };

  void place_nodes(const Buffer<u32>& degrees, const Shuffle& shuffle);
  [[nodiscard]] size_t draw_from(Range block, Random& random) const;

  std::array<double, 4> edge_reach_;
  Random edge_random_;
  Buffer<Place> places_;  ///< With one more at the end.
  Buffer<Index> place_of_;
  Buffer<Index> stub_guide_;  ///< The place of every kGuideStep-th stub.
  Buffer<float> strengths_;   ///< Of the gap after each place but the last.
  std::array<Blocks, 4> reaches_;
};

}  // namespace commeval::generate
