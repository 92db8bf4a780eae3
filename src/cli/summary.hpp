#pragma once

#include "commeval/study/score.hpp"

namespace commeval::cli {

/// How each input was read, what was scored, the best rows, and where the results are.
void print_outcome(const study::Outcome& outcome, const study::Description& description);

/// The plan of a dry run, with a Slurm request that fits it.
void print_forecast(const study::Forecast& forecast, const study::Description& description);

}  // namespace commeval::cli
