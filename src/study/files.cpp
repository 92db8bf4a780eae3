#include "study/files.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <filesystem>

#include "commeval/core/error.hpp"
#include "commeval/input/read.hpp"
#include "study/wire.hpp"

namespace commeval::study {
namespace {

/// Zero if there is none.
u64 fingerprint_of(const std::string& path) {
  try {
    return is_stream(path) ? 0 : input::fingerprint({}, path);
  } catch (const Error&) {
    return 0;
  }
}

}  // namespace

bool is_stream(const std::string& path) {
  std::error_code unknown;
  return path == "-" || std::filesystem::is_other(path, unknown);
}

void check_files(const Study& study, const std::string& output, size_t ranks) {
  std::error_code unknown;
  const bool has_output = std::filesystem::exists(output, unknown);
  const auto check = [&](const std::string& path) {
    if (path.empty()) return;
    if (path == output || (has_output && std::filesystem::equivalent(path, output, unknown))) {
      throw Error(output, "the output is also an input; choose another name for it");
    }
    if (ranks > 1 && is_stream(path))
      throw Error(path, "a pipe can be read by a single process only; save it to a file");
  };
  for (const DatasetFiles& dataset : study.datasets) {
    for (const std::string& path : {dataset.graph, dataset.truth, dataset.nodes, dataset.holdout}) {
      if (!path.empty() && path != "-" && access(path.c_str(), R_OK) != 0) throw Error(path, std::strerror(errno));
      check(path);
    }
  }
  for (const CandidateFile& candidate : study.candidates) {
    if (!candidate.holdout.empty() && study.datasets[candidate.dataset].graph.empty()) {
      throw Error(candidate.holdout, "hidden edges need --graph, the whole graph that they were taken from");
    }
    check(candidate.path);
    check(candidate.holdout);
  }
  std::ranges::for_each(study.manifests, check);
}

std::map<std::string, u64> fingerprints(const comm::Communicator& world, std::vector<std::string> paths) {
  std::ranges::sort(paths);
  paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
  broadcast(world, paths);
  std::vector<u64> hashes(paths.size());
  const Range mine = slice(paths.size(), world.size(), world.rank());
  parallel_for(mine.size(), [&](size_t i) { hashes[mine.begin + i] = fingerprint_of(paths[mine.begin + i]); });
  world.sum_each(hashes);
  std::map<std::string, u64> found;
  for (size_t i = 0; world.is_root() && i < paths.size(); ++i) {
    if (hashes[i] != 0) found.emplace_hint(found.end(), std::move(paths[i]), hashes[i]);
  }
  return found;
}

}  // namespace commeval::study
