#pragma once

#include <map>

#include "commeval/comm/communicator.hpp"
#include "commeval/store/table.hpp"
#include "commeval/study/description.hpp"
#include "commeval/study/log.hpp"

namespace commeval::study {

/// How many candidates there are of each kind.
using Counts = std::map<std::string, u64>;

/// How a run went. Only `stopped` and `failed` are set on ranks other than 0.
struct Outcome {
  bool stopped = false;  ///< By a signal; there are then no `scores`.
  u64 failed = 0;
  u64 scored = 0;
  u64 kept = 0;  ///< Rows of earlier runs that needed no work.
  std::vector<store::DatasetRecord> datasets;
  Counts formats;  ///< Of the candidates scored.
  store::Table scores;
  double seconds = 0;
};

/// Collective. Scores what the output still lacks, and writes it. Throws Error on every rank if nothing can run.
[[nodiscard]] Outcome score(const comm::Communicator& world, const Description& description, Log& log);

/// The share of a node's memory that is planned with; the rest is for the system, MPI and errors of estimate.
inline constexpr double kUsableMemory = 0.85;

/// How the ranks share the work.
struct Layout {
  size_t nodes = 1;
  size_t ranks = 1;
  size_t groups = 1;
  size_t threads = 1;  ///< Of each rank.
  u64 budget = 0;      ///< Bytes that a rank may use.
  u64 memory = 0;      ///< Bytes that a rank is expected to use.
};

/// Such as "4 ranks in 2 groups, 8 threads a rank".
[[nodiscard]] std::string describe(const Layout& layout);

/// What a run would do. Only `failed` is set on ranks other than 0.
struct Forecast {
  struct Dataset {
    std::string name;
    std::optional<input::Preview> graph;
    std::optional<input::Preview> truth;
    Counts formats;  ///< Of the candidate files still to score.
  };

  std::vector<Dataset> datasets;
  std::vector<std::string> parameters;
  u64 failed = 0;  ///< Candidate files that cannot be read.
  u64 kept = 0;
  Layout layout;       ///< Of these ranks, or of as many nodes like theirs as the job needs.
  double seconds = 0;  ///< A rough guess from the sizes of the files.
};

/// Collective. Checks the files and the output as far as a quick look can, and writes nothing.
[[nodiscard]] Forecast forecast(const comm::Communicator& world, const Description& description, Log& log);

}  // namespace commeval::study
