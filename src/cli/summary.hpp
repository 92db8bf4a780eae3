#pragma once

#include "commeval/study/compare.hpp"
#include "commeval/study/score.hpp"

namespace commeval::cli {

/// How each input was read, what was scored, the best rows, and where the results are.
void print_outcome(const study::Outcome& outcome, const study::Description& description);

/// The plan of a dry run, with a Slurm request that fits it.
void print_forecast(const study::Forecast& forecast, const study::Description& description);

/// The most central candidates, and each detector's stability.
void print_comparison(const study::Compared& compared, const std::string& output);

}  // namespace commeval::cli
