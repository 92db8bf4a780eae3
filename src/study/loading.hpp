#pragma once

#include "study/expand.hpp"

namespace commeval::study {

/// Collective. `expects_vectors` and `peers` are as in DatasetSources.
[[nodiscard]] distribute::Dataset load_dataset(const comm::Communicator& group, const DatasetFiles& files,
                                               const Reading& reading, bool expects_vectors = false,
                                               const comm::Communicator& peers = {});

/// Collective. Runs a collective step, and returns the message of its Error, or nothing if it had none. A rank on its
/// own also survives other failures, such as a lack of memory, which several ranks could not agree on.
[[nodiscard]] std::optional<std::string> attempt(const comm::Communicator& group, const std::function<void()>& step);

/// Collective over `world`. Groups run a step on their own, so an Error that ends one is held back until all can meet,
/// and is then thrown on every rank.
void in_groups(const comm::Communicator& world, const comm::Communicator& group, const std::function<void()>& step);

/// `message`, starting with `path` unless it already names it. For a folder, how to name its files instead.
[[nodiscard]] std::string about(const std::string& path, const std::string& message);

}  // namespace commeval::study
