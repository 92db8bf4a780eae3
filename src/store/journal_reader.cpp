#include "store/journal_reader.hpp"

#include <fcntl.h>

namespace commeval::store {
namespace {

/// Raise it whenever the bytes of a frame change.
constexpr u32 kJournalVersion = 1;

Row decode_row(Decoder frame) {
  std::vector<u32> histogram;
  Row row;
  frame(histogram, histogram, row);
  return row;
}

u64 block_count(const Row& row) { return (row.community_count + kCommunityBlock - 1) / kCommunityBlock; }

}  // namespace

void write_plan(const std::string& path, const RunPlan& plan) {
  File file(path, O_WRONLY | O_CREAT | O_EXCL);
  file.write(make_frame(FrameKind::kPlan, kJournalVersion, plan.since, plan.layout));
  file.close();
}

std::optional<RunPlan> read_plan(const std::string& path) {
  if (!std::filesystem::exists(path)) return std::nullopt;
  FrameReader frames(path);
  u64 offset = 0;
  std::optional<Decoder> frame = frames.read(offset, FrameKind::kPlan);
  if (!frame) return std::nullopt;
  if (frame->next<u32>() != kJournalVersion) {
    throw Error(path, "another version of commeval began this run; finish it with that one, or use --overwrite");
  }
  RunPlan plan;
  (*frame)(plan.since, plan.layout);
  return plan;
}

void JournalReader::scan(const std::function<void(DatasetRow)>& on_dataset, const std::function<void(Row)>& on_row) {
  u64 offset = 0;
  const auto read_record = [&] {
    const u64 place = offset;
    if (auto dataset = frames_.read(offset, FrameKind::kDataset)) {
      on_dataset(dataset->next<DatasetRow>());
      return true;
    }
    const auto frame = frames_.read(offset, FrameKind::kRow);
    if (!frame) return false;
    Row row = decode_row(*frame);
    for (u64 block = 0; block < block_count(row); ++block) {
      if (!frames_.read(offset, FrameKind::kCommunities)) return false;
    }
    row.source = this;
    row.place = place;
    on_row(std::move(row));
    return true;
  };
  while (read_record()) {
  }
  frames_.rest();
}

void JournalReader::read_histograms(u64 place, std::span<u32> precision_recall, std::span<u32> f1) {
  Decoder frame = reread(place, FrameKind::kRow);
  for (const std::span<u32> counts : {precision_recall, f1}) {
    const auto pairs = frame.next<std::vector<u32>>();
    for (size_t i = 0; i + 1 < pairs.size(); i += 2) {
      if (pairs[i] >= counts.size()) throw Error(frames_.path(), "a histogram has more bins than the run's plan");
      counts[pairs[i]] = pairs[i + 1];
    }
  }
}

void JournalReader::read_communities(u64 place, const CommunitySink& sink) {
  const Row row = decode_row(reread(place, FrameKind::kRow));
  Table block = community_block();
  for (u64 i = 0; i < block_count(row); ++i) {
    auto values = reread(place, FrameKind::kCommunities).next<std::vector<Values>>();
    for (size_t j = 0; j < block.columns.size(); ++j) block.columns[j].values = std::move(values.at(j));
    sink(block);
  }
  // A thousand journals must not each keep a large block.
  if (row.community_count > kCommunityBlock / 64) frames_.rest();
}

Decoder JournalReader::reread(u64& offset, FrameKind kind) {
  const std::optional<Decoder> frame = frames_.read(offset, kind);
  if (!frame) throw Error(frames_.path(), "changed while it was read; run the same command again");
  return *frame;
}

}  // namespace commeval::store
