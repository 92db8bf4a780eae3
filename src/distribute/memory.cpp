#include <cmath>

#include "commeval/distribute/dataset.hpp"

namespace commeval::distribute {

u64 estimate_memory(const Workload& workload, size_t ranks, size_t side_by_side) {
  const auto share = [&](u64 count) { return static_cast<double>(count) / static_cast<double>(ranks); };
  const double edges = share(workload.edge_rows);
  const double nodes = share(workload.nodes);
  const double truth = share(workload.truth_memberships);
  const double candidate = share(workload.candidate_memberships);
  const double halo =
      ranks == 1 ? 0 : static_cast<double>(workload.nodes) * std::min(1.0, 2 / std::sqrt(static_cast<double>(ranks)));
  const double key = workload.wide_ids ? 8 : 4;
  const double weight = workload.weighted ? 8 : 0;

  const double index = workload.wide_ids ? 60 * (nodes + halo) : 0;
  const double loading = edges * (2 * key + 4 + 2 * weight) + index + 12 * halo;
  const double resident = edges * (4 + weight) + 17 * nodes + 8 * truth + 8 * halo + index;
  const double scoring = candidate * (key + 4) + 10 * nodes + 8 * halo;
  constexpr double kProgram = 30e6;
  return static_cast<u64>(kProgram + std::max(loading, resident + static_cast<double>(side_by_side) * scoring));
}

}  // namespace commeval::distribute
