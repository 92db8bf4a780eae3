#pragma once

#include <map>
#include <string>
#include <vector>

#include "commeval/comm/communicator.hpp"

namespace commeval::study {

/// Standard input, a pipe or a device: it can be read once, by one process, and has no size.
[[nodiscard]] bool is_stream(const std::string& path);

/// Throws Error, with the system's reason, unless `path` is standard input or can be opened for reading.
void check_readable(const std::string& path);

/// Collective, with `paths` and the result on rank 0. All ranks and threads share the reading. Streams and files that
/// cannot be read are left out.
[[nodiscard]] std::map<std::string, u64> fingerprints(const comm::Communicator& world, std::vector<std::string> paths);

}  // namespace commeval::study
