#pragma once

#include <array>
#include <filesystem>
#include <span>
#include <string_view>

#include "commeval/comm/communicator.hpp"

/// Writers of seeded inputs. The bytes depend on the options alone, never on the ranks or threads.
namespace commeval::generate {

/// The size and shape of a synthetic dataset.
struct Preset {
  std::string_view name;
  std::string_view description;
  u64 nodes = 0;
  double mean_degree = 0;
  double degree_tail = 0;              ///< The exponent of the degrees' tail: the lower, the larger the hubs.
  std::array<double, 4> edge_reach{};  ///< Shares of edges within a small, a medium and a large block, and anywhere.
  u64 truth_communities = 0;
};

[[nodiscard]] std::span<const Preset> presets();

enum class Ids : u8 { kGapped, kWide, kText };
enum class PartitionFormat : u8 { kMemberships, kLines, kNpy };

/// How the files are spelled. Only `weighted` changes a score.
struct Spelling {
  Ids ids = Ids::kGapped;
  PartitionFormat partitions = PartitionFormat::kMemberships;
  bool shuffled = false;         ///< Edges in random order and direction. Holds the graph in memory.
  bool both_directions = false;  ///< Every edge twice. Holds the graph in memory.
  bool weighted = false;
  bool crlf = false;
  bool csv = false;  ///< Edges and memberships with commas and a header.
};

struct SyntheticOptions {
  Preset preset;
  double scale = 1;  ///< Multiplies the nodes and the truth's communities.
  u64 seed = 1;
  size_t partitions = 16;  ///< From fine to coarse.
  size_t covers = 2;       ///< The first has as many communities as the truth, each next one a quarter as many.
  bool graph = true;
  bool truth = true;
  Spelling spelling;
  bool overwrite = false;
};

/// What was written; the counts of a part that was left out are 0.
struct SyntheticFiles {
  std::filesystem::path graph;
  std::filesystem::path truth;
  std::filesystem::path candidates;  ///< A folder.
  u64 nodes = 0;
  u64 edges = 0;
  u64 truth_communities = 0;
  u64 truth_memberships = 0;
};

/// Collective. Writes a graph, its truth and candidates into `folder`; the ranks take different files.
SyntheticFiles write_synthetic(const comm::Communicator& ranks, const SyntheticOptions& options,
                               const std::filesystem::path& folder);

}  // namespace commeval::generate
