#pragma once

#include <array>
#include <chrono>
#include <string_view>

#include "commeval/core/types.hpp"

namespace commeval {

enum class Phase : u8 { kReadDataset, kBuildDataset, kReadCandidate, kLabel, kTally, kEdges, kOverlaps, kStore };

inline constexpr std::array<std::string_view, 8> kPhaseNames{
    "read_dataset", "build_dataset", "read_candidates", "labels", "tallies", "edges", "overlaps", "store"};

/// This process's seconds in each phase so far. Candidates scored side by side count for their share of the threads,
/// so the phases add up to elapsed time.
[[nodiscard]] std::array<double, kPhaseNames.size()> phase_seconds();

/// Adds its own lifetime to a phase.
class PhaseTimer {
 public:
  explicit PhaseTimer(Phase phase) : phase_(phase) {}
  PhaseTimer(const PhaseTimer&) = delete;
  PhaseTimer& operator=(const PhaseTimer&) = delete;
  ~PhaseTimer();

 private:
  Phase phase_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace commeval
