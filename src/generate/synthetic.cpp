#include "commeval/generate/synthetic.hpp"

#include <fmt/core.h>

#include <cmath>

#include "commeval/core/error.hpp"
#include "generate/communities.hpp"
#include "generate/output_file.hpp"
#include "generate/speller.hpp"

namespace commeval::generate {
namespace {

namespace fs = std::filesystem;

enum class Stream : u8 { kPlanted, kSpelling, kTruth, kPartitions, kCovers };

constexpr u64 kMinNodes = 100;
constexpr std::array<double, 4> kSocialReach{0.66, 0.14, 0.08, 0.12};
constexpr std::array<Preset, 5> kPresets{{
    {"example", "a small social network", 5'000, 12, 3, {0.8, 0.06, 0.04, 0.1}, 160},
    {"livejournal", "the size and degrees of SNAP's com-LiveJournal", 3'997'962, 17.38, 2.5, kSocialReach, 287'512},
    {"dense", "a mean degree of 1,000", 70'000, 1'000, 10, kSocialReach, 500},
    {"road", "low, even degrees and no far edges", 16'000'000, 3.2, 20, {1, 0, 0, 0}, 500'000},
    {"hubs", "a few nodes linked to much of the graph", 4'000'000, 17.38, 1.05, kSocialReach, 287'512},
}};

size_t scaled_nodes(const SyntheticOptions& options) {
  const double nodes = std::round(static_cast<double>(options.preset.nodes) * options.scale);
  if (nodes >= kMinNodes && nodes <= kMaxNodes) return static_cast<size_t>(nodes);
  throw Error(
      fmt::format("--scale {} gives {:.0f} nodes; the range is {} to {}", options.scale, nodes, kMinNodes, kMaxNodes));
}

/// The files of one dataset, each of which can be written alone.
class Dataset {
 public:
  explicit Dataset(const SyntheticOptions& options)
      : options_(options),
        random_(options.seed),
        planted_(options.preset, scaled_nodes(options), random_.fork(Stream::kPlanted)),
        speller_(options.spelling, planted_.nodes(), random_.fork(Stream::kSpelling)) {}

  [[nodiscard]] u64 write_graph(const fs::path& path) const { return speller_.write_graph(path, planted_); }

  [[nodiscard]] size_t truth_communities() const {
    return std::max<size_t>(2, options_.preset.truth_communities * planted_.nodes() / options_.preset.nodes);
  }

  /// Returns the number of memberships.
  [[nodiscard]] u64 write_truth(const fs::path& path) const {
    const Buckets<Index> truth = draw_cover(planted_, truth_communities(), random_.fork(Stream::kTruth));
    speller_.write_lines(path, truth);
    return truth.values.size();
  }

  void write_cover(const fs::path& folder, size_t number) const {
    const size_t count = std::max<size_t>(2, truth_communities() >> std::min<size_t>(2 * number, 63));
    speller_.write_lines(folder / ("cover-" + padded(number, options_.covers) + ".txt"),
                         draw_cover(planted_, count, random_.fork(Stream::kCovers).fork(number)));
  }

  [[nodiscard]] size_t partition_files() const {
    return options_.spelling.partitions == PartitionFormat::kNpy ? std::min<size_t>(options_.partitions, 1)
                                                                 : options_.partitions;
  }

  void write_partition_file(const fs::path& folder, size_t number) const {
    const std::string stem = "partition-" + padded(number, options_.partitions);
    switch (options_.spelling.partitions) {
      case PartitionFormat::kMemberships:
        return speller_.write_memberships(folder / (stem + (options_.spelling.csv ? ".csv" : ".tsv")), labels(number));
      case PartitionFormat::kLines:
        return speller_.write_lines(folder / (stem + ".txt"), members(number));
      case PartitionFormat::kNpy:
        return speller_.write_matrix(folder / "partitions.npy", options_.partitions,
                                     [&](size_t row) { return labels(row); });
    }
  }

 private:
  /// Falls geometrically from an eighth of the nodes to 100, or to fewer in a small graph.
  [[nodiscard]] size_t community_count(size_t partition) const {
    const double finest = std::ceil(static_cast<double>(planted_.nodes()) / 8);
    const double coarsest = std::clamp(finest / 100, 2.0, 100.0);
    const auto steps = static_cast<double>(std::max<size_t>(options_.partitions - 1, 1));
    return static_cast<size_t>(
        std::round(finest * std::pow(coarsest / finest, static_cast<double>(partition) / steps)));
  }

  [[nodiscard]] Buffer<Index> labels(size_t partition) const {
    return draw_partition(planted_, community_count(partition), random_.fork(Stream::kPartitions).fork(partition));
  }

  [[nodiscard]] Buckets<Index> members(size_t partition) const {
    const Buffer<Index> label_of = labels(partition);
    return sort_into_buckets<Index>(community_count(partition), label_of.size(), [&](size_t node, const auto& emit) {
      emit(label_of[node], static_cast<Index>(node));
    });
  }

  const SyntheticOptions& options_;
  Random random_;
  Planted planted_;
  Speller speller_;
};

/// Writes this rank's share of the files, and fills in their counts.
void write_share(const comm::Communicator& ranks, const SyntheticOptions& options, SyntheticFiles& files) {
  const Dataset dataset(options);
  const auto mine = [&](size_t file) { return file % ranks.size() == ranks.rank(); };
  if (options.graph && mine(0)) files.edges = dataset.write_graph(files.graph);
  if (options.truth) files.truth_communities = dataset.truth_communities();
  if (options.truth && mine(1)) files.truth_memberships = dataset.write_truth(files.truth);
  parallel_for(options.covers, [&](size_t number) {
    if (mine(number + 2)) dataset.write_cover(files.candidates, number);
  });
  parallel_for(dataset.partition_files(), [&](size_t number) {
    if (mine(number + 1)) dataset.write_partition_file(files.candidates, number);
  });
}

}  // namespace

std::span<const Preset> presets() { return kPresets; }

SyntheticFiles write_synthetic(const comm::Communicator& ranks, const SyntheticOptions& options,
                               const fs::path& folder) {
  if (options.spelling.ids == Ids::kText && options.spelling.partitions == PartitionFormat::kNpy) {
    throw Error("a .npy matrix lists nodes by ascending id, so it cannot go with text ids");
  }
  SyntheticFiles files{.graph = folder / (options.spelling.csv ? "graph.csv" : "graph.txt"),
                       .truth = folder / "truth.txt",
                       .candidates = folder / "candidates",
                       .nodes = scaled_nodes(options)};
  ranks.agree([&] {
    if (!ranks.is_root()) return;
    remove_files(prepare_folder(folder, {"graph.txt", "graph.csv", "truth.txt"}, options.overwrite));
    remove_files(prepare_folder(files.candidates, {"partition-[0-9]*", "partitions.npy", "cover-[0-9]*.txt"},
                                options.overwrite));
  });
  ranks.agree([&] { write_share(ranks, options, files); });
  files.edges = ranks.sum(files.edges);
  files.truth_memberships = ranks.sum(files.truth_memberships);
  return files;
}

}  // namespace commeval::generate
