#pragma once

#include "store/frames.hpp"

namespace commeval::store {

/// What a run records before it starts.
struct RunPlan {
  u64 since = 0;  ///< Rows from runs below this number were discarded.
  Layout layout;
};

void write_plan(const std::string& path, const RunPlan& plan);

/// Nothing if the file is missing or torn. Throws Error if another version of the program wrote it.
[[nodiscard]] std::optional<RunPlan> read_plan(const std::string& path);

/// One group's journal.
class JournalReader final : public Source {
 public:
  explicit JournalReader(std::string path) : frames_(std::move(path)) {}

  /// Passes on every whole record, in the order in which they were appended.
  void scan(const std::function<void(DatasetRow)>& on_dataset, const std::function<void(Row)>& on_row);

  void read_histograms(u64 place, std::span<u32> precision_recall, std::span<u32> f1) override;
  void read_communities(u64 place, const CommunitySink& sink) override;

 private:
  /// Reads a frame that `scan` has seen.
  [[nodiscard]] Decoder reread(u64& offset, FrameKind kind);

  FrameReader frames_;
};

}  // namespace commeval::store
