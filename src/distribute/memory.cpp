// The bytes of the large arrays that are alive together at each stage. `tools/benchmark memory` checks the result.

#include <cmath>

#include "commeval/distribute/dataset.hpp"

namespace commeval::distribute {
namespace {

/// One rank's counts.
struct Share {
  Share(const Workload& workload, double ranks)
      : edges(static_cast<double>(workload.edge_rows) / ranks),
        nodes(static_cast<double>(workload.nodes) / ranks),
        truth(static_cast<double>(workload.truth_memberships) / ranks),
        candidate(static_cast<double>(workload.candidate_memberships) / ranks),
        halo(ranks == 1 || edges == 0 ? 0 : nodes * std::min(ranks, 1.6 * std::sqrt(ranks))),
        communities(nodes * ranks / 8),
        key(workload.wide_ids ? 8 : 4),
        weight(workload.weighted ? 8 : 0) {}

  double edges;
  double nodes;
  double truth;
  double candidate;
  double halo;         ///< Nodes whose labels its edges need.
  double communities;  ///< Of a fine candidate; every rank has a slot for each.
  double key;
  double weight;
};

/// What the measures beyond the default ones add, the largest deciding.
double extra_bytes(const Share& share, double memberships, u32 needs) {
  const auto if_needed = [&](u32 part, double bytes) { return (needs & part) != 0 ? bytes : 0; };
  return std::max({if_needed(measures::kSharedPairs, 40 * share.nodes + 10 * (memberships + share.truth)),
                   if_needed(measures::kComponents, 28 * memberships),
                   if_needed(measures::kProfiles, 140 * share.communities)});
}

double scoring_bytes(const Share& share, const Workload& workload) {
  const auto bytes_for = [&](double memberships, double read_bytes) {
    const double each = memberships / std::max(share.nodes, 1.0);
    const bool cover = each > 1.2;
    const double labels = cover ? 12 * (memberships + share.nodes) : 4 * share.nodes;
    const double fetched = share.halo * (cover ? 24 + 8 * each : 8);
    return read_bytes * memberships + std::max(labels + 40 * share.communities + fetched,
                                               labels / 2 + extra_bytes(share, memberships, workload.needs));
  };
  return std::max(bytes_for(share.candidate, share.key + 4),
                  workload.ego_networks ? bytes_for(2 * share.edges + share.nodes, 0) : 0);
}

}  // namespace

u64 estimate_memory(const Workload& workload, size_t ranks, size_t side_by_side) {
  const Share share(workload, static_cast<double>(ranks));
  const double program = ranks == 1 ? 24e6 : 35e6;
  const double index = workload.wide_ids ? 60 * share.nodes : 0;
  const double held_index = workload.wide_ids ? 30 * (share.nodes + share.halo) : 0;
  const double loading = share.edges * (2 * share.key + 4 + 2 * share.weight) + index + held_index + 6 * share.halo;
  const double resident =
      share.edges * (4 + share.weight) + 21 * share.nodes + 8 * share.truth + 4 * share.halo + index;
  const double scoring = static_cast<double>(side_by_side) * scoring_bytes(share, workload);
  return static_cast<u64>(program + std::max(loading, resident + std::max(scoring, 20 * share.truth)));
}

}  // namespace commeval::distribute
