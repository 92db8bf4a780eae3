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

void check_readable(const std::string& path) {
  if (path != "-" && access(path.c_str(), R_OK) != 0) throw Error(path, std::strerror(errno));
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
