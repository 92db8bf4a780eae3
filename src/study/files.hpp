#pragma once

#include <map>
#include <string>
#include <vector>

#include "study/expand.hpp"

namespace commeval::study {

/// Standard input, a pipe or a device: it can be read once, by one process, and has no size.
[[nodiscard]] bool is_stream(const std::string& path);

/// Throws Error if a file that a whole dataset needs cannot be read, if the output is an input, or if several ranks
/// would read a pipe. A missing candidate fails alone, later.
void check_files(const Study& study, const std::string& output, size_t ranks);

/// Collective, with `paths` and the result on rank 0. All ranks and threads share the reading. Streams and files that
/// cannot be read are left out.
[[nodiscard]] std::map<std::string, u64> fingerprints(const comm::Communicator& world, std::vector<std::string> paths);

}  // namespace commeval::study
