#include "input/communities/louvain.hpp"

#include <fmt/core.h>

#include <numeric>

#include "input/limits.hpp"

namespace commeval::input {
namespace {

/// Calls `visit(row, node, label)` while it returns true, counting rows from `first_row`.
template <typename Visit>
bool all_rows(const Pairs& rows, u64 first_row, const Visit& visit) {
  for (const PairBlock& block : rows) {
    for (size_t i = 0; i < block.size(); ++i) {
      if (!visit(first_row++, block.first[i], block.second[i])) return false;
    }
  }
  return true;
}

/// Collective. The rows at which the first column starts again from 0, and the count of all rows; nothing unless it
/// counts up between them and does so more than once.
Buffer<u64> run_starts(const comm::Communicator& group, const Pairs& rows, u64 first_row, u64 total) {
  const bool holds_end = !rows.empty() && first_row + row_count(rows) == total;
  if (group.any(holds_end && rows.back().first[rows.back().size() - 1] >= total - 1)) return {};
  Buffer<u64> mine;
  const bool counts = all_rows(rows, first_row, [&](u64 row, Key node, Key) {
    if (node <= row && !mine.empty() && row - node == mine.back()) return true;
    if (node > row || (node != 0 && row != first_row) || mine.size() > kMaxDepth) return false;
    mine.push_back(row - node);
    return true;
  });
  if (!group.all(counts)) return {};
  // A rank that begins inside a run names that run's start again.
  const Buckets<u64> named = group.all_gather_lists<u64>(mine.span());
  const Buffer<u64> first_rows = group.all_gather(first_row);
  Buffer<u64> starts;
  for (size_t rank = 0; rank < group.size(); ++rank) {
    for (const u64 start : named[rank]) {
      if (start >= first_rows[rank]) {
        starts.push_back(start);
      } else if (starts.empty() || start != starts.back()) {
        return {};
      }
    }
  }
  if (starts.size() < 2 || starts.size() > kMaxDepth) return {};
  starts.push_back(total);
  return starts;
}

/// How many labels a run has, if they are 0, 1, 2 and so on with no gap; else 0.
u64 count_dense_labels(std::span<const u32> labels) {
  std::vector<bool> used(labels.size());
  for (const u32 label : labels) {
    if (label >= used.size()) return 0;
    used[label] = true;
  }
  const auto gap = std::find(used.begin(), used.end(), false);
  return std::find(gap, used.end(), true) == used.end() ? static_cast<u64>(gap - used.begin()) : 0;
}

Memberships level_of(const Pairs& rows, u64 count, std::span<const u32> label_of) {
  Memberships level;
  if (count == 0) return level;
  PairBlock& block = level.rows.emplace_back();
  block.first.low.reserve(count);
  block.second.low.reserve(count);
  all_rows(rows, 0, [&](u64 row, Key node, Key label) {
    block.first.push_back(node);
    block.second.push_back(label_of[label]);
    return row + 1 < count;
  });
  return level;
}

}  // namespace

Candidates as_louvain_hierarchy(const CommunityInput& input, const LabelRows& pairs) {
  const comm::Communicator& group = input.group;
  const Pairs& rows = pairs.memberships.rows;
  const u64 total = pairs.shape.rows;
  if (pairs.shape.pairs != total || !pairs.memberships.could_be_cut_short) return nullptr;
  const u64 first_row = group.sum_before(row_count(rows));
  const Buffer<u64> starts = run_starts(group, rows, first_row, total);
  if (starts.empty()) return nullptr;

  const u64 nodes = starts[1];
  Key largest = 0;
  Buffer<u32> mine;
  all_rows(rows, first_row, [&](u64 row, Key, Key label) {
    if (row < nodes) largest = std::max(largest, label);
    if (row >= nodes) mine.push_back(static_cast<u32>(std::min<Key>(label, kNone)));
    return true;
  });
  largest = group.max(largest);
  if (largest >= nodes) return nullptr;
  const Buffer<u32> upper = group.all_gather_lists<u32>(mine.span()).values;
  const auto run = [&](size_t index) {
    return upper.span().subspan(starts[index] - nodes, starts[index + 1] - starts[index]);
  };

  std::vector<u64> labels{largest + 1};
  for (size_t index = 1; index + 1 < starts.size(); ++index) {
    constexpr size_t kNoAccident = 8;  // A cover may well list its first few nodes again.
    const size_t length = run(index).size();
    if (index + 2 == starts.size() && length < labels.back() && (index > 1 || length >= kNoAccident)) {
      throw Error(input.source.path(),
                  fmt::format("a Louvain hierarchy whose last level is cut short, at {} of {} rows; "
                              "give {} memberships if it is a cover",
                              length, labels.back(), input.options.format_option));
    }
    if (length != labels.back()) return nullptr;
    labels.push_back(count_dense_labels(run(index)));
    if (labels.back() == 0) return nullptr;
  }

  const Origin origin = input.source.origin("louvain");
  const u64 my_nodes = std::min(row_count(rows), nodes - std::min(nodes, first_row));
  std::vector<Memberships> levels;
  group.agree([&] {
    Buffer<u32> label_of(labels[0]);
    std::iota(label_of.begin(), label_of.end(), 0U);
    for (size_t index = 0; index < labels.size(); ++index) {
      if (index > 0)
        std::transform(label_of.begin(), label_of.end(), label_of.begin(),
                       [&](u32 label) { return run(index)[label]; });
      if (index > 0 && labels[index] == labels[index - 1]) continue;
      levels.push_back(level_of(rows, my_nodes, label_of.span()));
      levels.back().origin = origin;
    }
  });
  return hold_levels(std::move(levels));
}

}  // namespace commeval::input
