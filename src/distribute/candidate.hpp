#pragma once

#include "commeval/tally/community_tallies.hpp"
#include "distribute/labelling.hpp"

namespace commeval::distribute {

/// A candidate whose nodes are labelled and whose communities are tallied: where all scores start.
struct Candidate {
  const Communicator& group;
  const Labelling& labelling;
  Buffer<tally::Tally> tallies;  ///< Of the communities that this rank owns.

  [[nodiscard]] const Labels& labels() const { return *labelling.labels; }
  [[nodiscard]] const Ownership& owners() const { return labelling.communities.ownership(); }
  [[nodiscard]] size_t communities() const { return owners().total(); }
};

}  // namespace commeval::distribute
