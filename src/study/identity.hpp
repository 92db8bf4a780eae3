#pragma once

#include "study/job.hpp"

/// What a later run recognises a study's candidates by.
namespace commeval::study {

/// The inputs that any dataset of the study has.
[[nodiscard]] measures::Available available_inputs(const Study& study);

/// The study as the store records it. Shards take the candidate files in turn.
[[nodiscard]] store::Plan make_plan(const Description& description, const Study& study);

/// A task for each entry of the plan, as if nothing had been scored yet, and without costs.
[[nodiscard]] std::vector<Task> make_tasks(const Description& description, const Study& study, const store::Plan& plan);

}  // namespace commeval::study
