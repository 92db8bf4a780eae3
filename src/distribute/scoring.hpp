#pragma once

#include "distribute/graph_shard.hpp"
#include "distribute/labelling.hpp"
#include "distribute/truth_shard.hpp"

namespace commeval::distribute {

/// What a candidate is scored against. Any of them may be null.
struct References {
  const GraphShard* graph = nullptr;
  const TruthShard* truth = nullptr;
  const HiddenEdges* hidden = nullptr;
};

/// Spells a community's key; called on rank 0.
using Speller = std::function<std::string(Key)>;

/// The labels of a file's communities: `names`, or the keys themselves if there are none.
[[nodiscard]] Speller community_labels(const std::vector<std::string>& names);

/// Collective. Computes the parts of the summary that the selected measures need, and applies their formulas.
[[nodiscard]] Result score_labelling(const Communicator& group, const References& references,
                                     const Labelling& labelling, const ScoreOptions& options,
                                     const Speller& spell_community);

}  // namespace commeval::distribute
