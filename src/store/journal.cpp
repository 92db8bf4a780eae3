#include <fcntl.h>

#include <mutex>

#include "commeval/store/output.hpp"
#include "store/frames.hpp"
#include "store/workspace.hpp"

namespace commeval::store {
namespace {

using Clock = std::chrono::steady_clock;

/// Long enough that waiting for the disk costs well under a percent.
constexpr std::chrono::seconds kSyncInterval{5};

/// (bin, count) for each bin that is not empty, end to end. Counts of communities fit 32 bits.
std::vector<u32> sparse(const std::vector<u64>& counts) {
  constexpr size_t kStride = 16;
  std::vector<u32> pairs;
  const auto add = [&](size_t begin, size_t end) {
    for (size_t bin = begin; bin < end; ++bin) {
      if (counts[bin] != 0) pairs.insert(pairs.end(), {static_cast<u32>(bin), static_cast<u32>(counts[bin])});
    }
  };
  size_t start = 0;
  for (; start + kStride <= counts.size(); start += kStride) {
    u64 any = 0;
    for (size_t i = 0; i < kStride; ++i) any |= counts[start + i];
    if (any != 0) add(start, start + kStride);
  }
  add(start, counts.size());
  return pairs;
}

u64 longest(const std::vector<std::string>& texts) {
  size_t width = 0;
  for (const std::string& text : texts) width = std::max(width, text.size());
  return width;
}

Row make_row(const RowRecord& record, const Result& result) {
  const CommunityTable& communities = result.communities;
  Row row{
      record, result.values, {}, communities.rows.size(), longest(communities.labels), longest(communities.matches)};
  for (const std::string& warning : result.warnings) row.warnings += (row.warnings.empty() ? "" : "\n") + warning;
  return row;
}

std::string community_frame(const CommunityTable& communities, size_t first) {
  Table block = community_block(communities, {first, std::min(first + kCommunityBlock, communities.rows.size())});
  std::vector<Values> values;
  for (Column& column : block.columns) values.push_back(std::move(column.values));
  return make_frame(FrameKind::kCommunities, values);
}

}  // namespace

struct Journal::State {
  Workspace workspace;
  u64 run;
  u32 group;

  std::mutex mutex{};
  std::optional<File> file{};  ///< Made by the first append, so that idle groups leave nothing.
  Clock::time_point synced = Clock::now();
  bool names_synced = false;
  std::exception_ptr failure{};

  /// Frames after a torn one could never be read, so the first failure is final.
  void guarded(const std::function<void()>& action) {
    const std::lock_guard lock(mutex);
    if (failure) std::rethrow_exception(failure);
    try {
      action();
    } catch (...) {
      failure = std::current_exception();
      throw;
    }
  }

  void write(std::string_view frame) {
    if (!file) file.emplace(workspace.log_path(run, group), O_WRONLY | O_CREAT | O_APPEND);
    file->write(frame);
  }

  void sync() {
    if (!file) return;
    file->sync();
    if (!std::exchange(names_synced, true)) {
      sync_path(workspace.plan_path(run));
      sync_path(workspace.folder());
      sync_path(workspace.folder().parent_path());
    }
    synced = Clock::now();
  }
};

Journal::Journal(const std::string& output, u64 run, u32 group) : state_(new State{Workspace(output), run, group}) {}

Journal::~Journal() = default;

void Journal::append(const DatasetRecord& dataset) {
  state_->guarded([&] { state_->write(make_frame(FrameKind::kDataset, flatten(dataset))); });
}

void Journal::append(const RowRecord& row, const Result& result) {
  const std::string frame =
      make_frame(FrameKind::kRow, sparse(result.precision_recall), sparse(result.f1), make_row(row, result));
  state_->guarded([&] {
    state_->write(frame);
    for (size_t first = 0; first < result.communities.rows.size(); first += kCommunityBlock) {
      state_->write(community_frame(result.communities, first));
    }
    if (Clock::now() - state_->synced > kSyncInterval) state_->sync();
  });
}

void Journal::sync() {
  state_->guarded([&] { state_->sync(); });
}

void Journal::close() {
  state_->guarded([&] {
    if (state_->file) state_->file->close();
    state_->file.reset();
  });
}

}  // namespace commeval::store
