#pragma once

#include "cli/study_file.hpp"

/// The options that `score` and `compare` share, with their meaning.
namespace commeval::cli {

/// Those that name the candidates.
[[nodiscard]] std::vector<Option> candidate_options();

/// Those that say how graph and candidates are read.
[[nodiscard]] std::vector<Option> reading_options();

/// Those that say how a truth is read.
[[nodiscard]] std::vector<Option> truth_reading_options();

[[nodiscard]] std::vector<Option> resource_options();

[[nodiscard]] std::vector<Option> concatenate(const std::vector<std::vector<Option>>& tables);

/// What reading_options() say.
[[nodiscard]] study::Reading describe_reading(const Layers& options);

/// Adds what truth_reading_options() say.
void describe_truth_reading(const Layers& options, study::Reading& reading);

/// Everything but what concerns a truth, hidden edges or ego networks.
[[nodiscard]] study::DatasetDescription describe_dataset(const Layers& options);

[[nodiscard]] study::Resources describe_resources(const Layers& options);

}  // namespace commeval::cli
