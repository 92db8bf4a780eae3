#pragma once

#include <mpi.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// Scores communities that are in memory. Arrays are copied or read during the call, and not kept. Bad input throws
/// std::runtime_error, on every rank or on none.
namespace commeval::api {

using Ids = std::span<const std::uint64_t>;

/// One rank's share of an undirected graph. Any rank may hold any edges; repeated ones are merged.
struct Graph {
  Ids from = {};
  Ids to = {};
  std::span<const double> weights = {};  ///< One for each edge, or empty on all ranks.
  Ids isolated_nodes = {};
};

/// One rank's share of a partition or cover: `nodes[i]` is in the community `labels[i]`.
struct Communities {
  Ids nodes = {};
  Ids labels = {};
};

/// As the options of `commeval score`. The same on every rank.
struct Options {
  std::vector<std::string> measures = {};
  std::uint32_t bins = 50;
  double resolution = 1;
  bool restrict_to_truth = false;
  bool allow_mismatch = false;
};

/// The same on every rank.
struct Scores {
  std::vector<std::string> names;
  std::vector<double> values;                   ///< NaN where undefined.
  std::vector<std::uint64_t> precision_recall;  ///< Counts, [precision bin][recall bin].
  std::vector<std::uint64_t> f1;                ///< Counts, [bin].
  std::vector<std::string> warnings;

  /// Throws std::out_of_range for a measure that was not computed.
  [[nodiscard]] double operator[](std::string_view name) const;
};

/// A graph, a truth or both, prepared once for any number of candidates.
class Evaluator {
 public:
  /// In this process alone, which need not start MPI. Several threads may call score() at once.
  Evaluator(const std::optional<Graph>& graph, const std::optional<Communities>& truth, const Options& options = {});
  /// Collective, like score(). It talks on its own duplicate of `ranks`, from the calling thread only.
  Evaluator(MPI_Comm ranks, const std::optional<Graph>& graph, const std::optional<Communities>& truth,
            const Options& options = {});
  Evaluator(Evaluator&&) noexcept;
  Evaluator& operator=(Evaluator&&) noexcept;
  ~Evaluator();

  [[nodiscard]] Scores score(const Communities& candidate) const;

 private:
  struct State;
  std::unique_ptr<const State> state_;
};

}  // namespace commeval::api
