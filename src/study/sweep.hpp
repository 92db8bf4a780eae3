#pragma once

#include "study/recorder.hpp"

namespace commeval::study {

/// Scores one assignment's candidates on a loaded dataset. A candidate that fails is recorded, and the rest go on.
class Sweep {
 public:
  /// Collective. Throws Error if the hidden edges that all the candidates share cannot be used.
  Sweep(const comm::Communicator& group, const distribute::Dataset& dataset, const DatasetFiles& files,
        const Reading& reading, distribute::ScoreOptions options, const Assignment& assignment, Recorder& recorder);

  /// Collective. Returns false if a signal stopped it early.
  [[nodiscard]] bool run();

 private:
  /// The hidden edges that a thread used last. Tasks that share them come one after another.
  struct Hidden {
    std::string path;
    u64 fingerprint = 0;
    std::shared_ptr<const distribute::HiddenEdges> edges;
  };

  /// Calls `step(item, lane)` for each item below `items` until a signal comes. Steps in different lanes run at once.
  void spread(size_t items, const std::function<void(size_t item, size_t lane)>& step);

  void load_hidden(const std::string& path, Hidden& hidden) const;
  [[nodiscard]] distribute::ScoreOptions options_for(const Task& task) const;
  void score_task(const Task& task, Hidden& hidden);
  void score_ego_networks(const Task& task, const Hidden& hidden);
  void score_row(const Task& task, input::CommunityFile& file, size_t index, const Hidden& hidden);

  comm::Communicator group_;
  const distribute::Dataset& dataset_;
  input::GraphOptions holdout_options_;
  input::CommunityOptions candidate_options_;
  distribute::ScoreOptions score_options_;
  const Assignment& assignment_;
  Recorder& recorder_;
  Hidden shared_hidden_;
  std::atomic<bool> stopped_ = false;
};

}  // namespace commeval::study
