#include "distribute/directory.hpp"

#include <numeric>

#include "distribute/halo.hpp"

namespace commeval::distribute {
namespace {

std::shared_ptr<const KeyIndex> index_of(const Communicator& group, const Columns& columns) {
  std::shared_ptr<const KeyIndex> index;
  group.agree([&] { index = std::make_shared<KeyIndex>(columns); });
  return index;
}

/// Keys that cut all ranks' keys into even ranges. The sample is taken by hash, so that a key counts once however many
/// ranks hold it.
std::vector<Key> choose_splitters(const Communicator& group, const Buffer<Key>& keys) {
  constexpr u64 kSamplesPerRank = 2048;
  const u64 one_in = group.sum(u64{keys.size()}) / (kSamplesPerRank * group.size()) + 1;
  const u64 threshold = std::numeric_limits<u64>::max() / one_in;
  std::vector<Key> sample;
  std::ranges::copy_if(keys, std::back_inserter(sample), [=](Key key) { return mix(key) <= threshold; });
  Buffer<Key> all = group.gather_lists<Key>(sample).values;
  std::ranges::sort(all);
  const auto distinct = static_cast<size_t>(std::unique(all.begin(), all.end()) - all.begin());
  std::vector<Key> splitters(group.size() - 1);
  for (size_t rank = 1; rank < group.size() && distinct != 0; ++rank) {
    splitters[rank - 1] = all[slice(distinct, group.size(), rank).begin];
  }
  group.broadcast(splitters);
  return splitters;
}

}  // namespace

void Numbering::translate(const KeyColumn& column, Range rows, Index* out) const {
  held->translate(column, rows, out);
  if (numbers.empty()) return;
  for (size_t i = 0; i < rows.size(); ++i) out[i] = numbers[out[i]];
}

void Numbering::translate_in_place(Pairs& pairs) const {
  const std::vector<tally::Chunk> chunks = tally::chunks_of(tally::first_columns(pairs));
  parallel_ranges(chunks.size() * tally::Chunk::kRows, [&](Range range) {
    for (const tally::Chunk& chunk : tally::chunks_in(chunks, range)) {
      for (KeyColumn* column : {&pairs[chunk.block].first, &pairs[chunk.block].second}) {
        translate(*column, chunk.rows, &column->low[chunk.rows.begin]);
      }
    }
  });
  for (PairBlock& block : pairs) {
    block.first.high = {};
    block.second.high = {};
  }
}

Directory::Directory(const Communicator& group, const Columns& columns, Numbering& numbering) : group_(group) {
  if (group.size() == 1) {
    owned_ = index_of(group, columns);
    ownership_ = Ownership::of_counts(group, owned_->size());
    numbering = {.held = owned_, .numbers = {}};
    return;
  }
  tally::KeyExtent extent = group.sum(tally::KeyExtent::of(columns));
  extent.rows /= group.size();
  numbering = extent.is_compact() ? number_by_bitmap(columns, extent) : number_by_asking(columns);
}

Numbering Directory::number_by_bitmap(const Columns& columns, const tally::KeyExtent& extent) {
  Buffer<u32> marks;
  group_.agree([&] { marks = tally::mark_keys(columns, extent); });
  group_.unite_each(marks.span());
  std::shared_ptr<const KeyIndex> all;
  Buffer<Key> mine;
  group_.agree([&] {
    all = std::make_shared<KeyIndex>(extent, marks);
    mine = all->keys(slice(all->size(), group_.size(), group_.rank()));
    owned_ = std::make_shared<KeyIndex>(KeyIndex::of(mine.span()));
  });
  ownership_ = Ownership::of_counts(group_, mine.size());
  // The last rank always has keys, and one without any starts where the next does.
  const Buffer<Key> firsts = group_.all_gather(mine.empty() ? std::numeric_limits<Key>::max() : mine[0]);
  splitters_.assign(firsts.begin() + 1, firsts.end());
  std::partial_sum(splitters_.rbegin(), splitters_.rend(), splitters_.rbegin(), kSmaller);
  return {.held = all, .numbers = {}};
}

Numbering Directory::number_by_asking(const Columns& columns) {
  const std::shared_ptr<const KeyIndex> held = index_of(group_, columns);
  Buffer<Key> keys = held->keys();
  splitters_ = choose_splitters(group_, keys);
  Buckets<Key> asked = send(std::exchange(keys, {}));
  group_.agree([&] { owned_ = std::make_shared<KeyIndex>(KeyIndex::of(asked.values.span())); });
  ownership_ = Ownership::of_counts(group_, owned_->size());
  return {.held = held, .numbers = answer(std::move(asked))};
}

Buckets<Key> Directory::send(const Buffer<Key>& keys) const {
  std::vector<std::span<const Key>> outgoing;
  const Key* begin = keys.begin();
  for (size_t rank = 0; rank < group_.size(); ++rank) {
    const Key* end = rank < splitters_.size() ? std::lower_bound(begin, keys.end(), splitters_[rank]) : keys.end();
    outgoing.emplace_back(std::exchange(begin, end), end);
  }
  return group_.exchange(outgoing);
}

Buffer<Index> Directory::answer(Buckets<Key> asked) const {
  Buckets<Index> numbers{.values = owned_->translate(KeyColumn::of(asked.values.span())),
                         .offsets = std::move(asked.offsets)};
  asked.values = {};
  for (Index& number : numbers.values) number += number == kNone ? 0 : static_cast<Index>(ownership_.mine().begin);
  return group_.exchange(std::move(numbers)).values;
}

Numbering Directory::look_up(const Columns& columns) const {
  if (group_.size() == 1) return {.held = owned_, .numbers = {}};
  Numbering numbering{.held = index_of(group_, columns), .numbers = {}};
  numbering.numbers = answer(send(numbering.held->keys()));
  return numbering;
}

Buffer<Key> Directory::keys_of(Buffer<Index> numbers) const {
  const Halo halo(group_, ownership_, numbers);
  const Buffer<Key> owned = owned_->keys();
  const Buffer<Key> by_slot = halo.fetch_values([&](size_t i) { return owned[i]; });
  return tabulate(numbers.size(), [&](size_t i) { return by_slot[numbers[i]]; });
}

}  // namespace commeval::distribute
