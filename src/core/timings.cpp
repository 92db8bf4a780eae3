#include "commeval/core/timings.hpp"

#include <omp.h>

#include <algorithm>
#include <atomic>

namespace commeval {
namespace {

std::array<std::atomic<double>, kPhaseNames.size()> totals;

}  // namespace

std::array<double, kPhaseNames.size()> phase_seconds() {
  std::array<double, kPhaseNames.size()> seconds{};
  std::copy(totals.begin(), totals.end(), seconds.begin());
  return seconds;
}

PhaseTimer::~PhaseTimer() {
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
  totals[static_cast<size_t>(phase_)] += elapsed.count() / omp_get_num_threads();
}

}  // namespace commeval
