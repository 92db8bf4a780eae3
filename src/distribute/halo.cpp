#include "distribute/halo.hpp"

#include <numeric>

#include "commeval/tally/key_index.hpp"

namespace commeval::distribute {
namespace {

/// The start of each of `count` lists laid end to end, and the end of the last.
template <typename Length>
Buffer<u64> offsets_of(size_t count, const Length& length) {
  Buffer<u64> offsets = tabulate(count + 1, [&](size_t i) { return i == 0 ? u64{0} : u64{length(i - 1)}; });
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  return offsets;
}

}  // namespace

Halo::Halo(const Communicator& group, const Ownership& owners, Buffer<Index>& needed)
    : group_(group), owned_(owners.mine()), slots_(owners.total()) {
  if (group.size() == 1) return;
  KeyColumn column{.low = std::move(needed), .high = {}};
  const tally::KeyIndex index({&column});
  parallel_ranges(column.size(), [&](Range range) { index.translate(column, range, column.low.data() + range.begin); });
  needed = std::move(column.low);
  slots_ = index.size();

  const Buffer<Key> numbers = index.keys();
  Buffer<Index> places(slots_);
  slot_offsets_.push_back(0);
  for (size_t rank = 0, slot = 0; rank < group.size(); ++rank) {
    for (const Range theirs = owners.of(rank); slot < slots_ && numbers[slot] < theirs.end; ++slot) {
      places[slot] = static_cast<Index>(numbers[slot] - theirs.begin);
    }
    slot_offsets_.push_back(slot);
  }
  served_ = group.exchange(split<Index>(places.span(), slot_offsets_));
}

Buffer<Index> Halo::fetch_labels(std::span<const Index> owned) const {
  std::vector<Buffer<Index>> picked(group_.size());
  std::vector<std::span<const Index>> outgoing(group_.size());
  for (size_t rank = 0; rank < group_.size(); ++rank) {
    const std::span<const Index> places = served_[rank];
    if (!places.empty() && places.back() - places.front() == places.size() - 1) {
      outgoing[rank] = owned.subspan(places.front(), places.size());
    } else {
      picked[rank] = tabulate(places.size(), [=](size_t i) { return owned[places[i]]; });
      outgoing[rank] = picked[rank].span();
    }
  }
  return group_.exchange(outgoing).values;
}

SharedLabels Halo::fetch(const SharedLabels& owned) const {
  if (group_.size() == 1) return owned;
  const auto fetched = std::make_shared<Labels>();
  if (!owned->is_cover()) {
    fetched->ids = fetch_labels(owned->ids.span());
    return fetched;
  }
  const Buffer<u32> lengths = fetch_values([&](size_t node) { return static_cast<u32>(owned->of(node).size()); });
  fetched->offsets = offsets_of(slots_, [&](size_t slot) { return lengths[slot]; });

  const Buffer<Index>& nodes = served_.values;
  const Buffer<u64> starts = offsets_of(nodes.size(), [&](size_t i) { return owned->of(nodes[i]).size(); });
  Buckets<Index> lists{.values = Buffer<Index>(starts.back()), .offsets = tabulate(group_.size() + 1, [&](size_t rank) {
                                                                 return starts[served_.offsets[rank]];
                                                               })};
  parallel_ranges(nodes.size(), [&](Range range) {
    for (size_t i = range.begin; i < range.end; ++i)
      std::ranges::copy(owned->of(nodes[i]), lists.values.data() + starts[i]);
  });
  fetched->ids = group_.exchange(std::move(lists)).values;
  return fetched;
}

}  // namespace commeval::distribute
