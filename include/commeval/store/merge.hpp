#pragma once

#include "commeval/store/output.hpp"

namespace commeval::store {

/// Joins all shards of a study into the file that an unsharded run writes, or whole runs into one with their rows in
/// the order of `paths`. Returns the scores. Throws Error for missing shards, and for inputs or settings that differ.
/// Without `overwrite`, only a file that an earlier merge made is replaced.
Table merge(const std::vector<std::string>& paths, const std::string& output, bool overwrite,
            const std::string& command_line, const Derive& derive);

}  // namespace commeval::store
