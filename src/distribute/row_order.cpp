#include "distribute/row_order.hpp"

#include "distribute/halo.hpp"
#include "distribute/route.hpp"

namespace commeval::distribute {
namespace {

/// The last key of the ranks below `rank`.
std::optional<Key> last_key_before(const Communicator& group, const Columns& columns, size_t rank) {
  std::optional<Key> last;
  for (const KeyColumn* column : columns) {
    if (column->size() != 0) last = (*column)[column->size() - 1];
  }
  const Buffer<std::optional<Key>> all = group.all_gather(last);
  while (rank > 0 && !all[rank - 1]) --rank;
  return rank == 0 ? std::nullopt : all[rank - 1];
}

/// Sums of this over two lists are equal only if the lists are, but for a chance of 2^-64.
u64 hash_in_place(Key key, u64 row) { return mix(mix(key) + row); }

KeyColumn gather(const KeyColumn& table, const Index* places, size_t count) {
  KeyColumn column;
  column.low = tabulate(count, [places, low = table.low.data()](size_t i) { return low[places[i]]; });
  if (!table.high.empty()) column.high = tabulate(count, [&](size_t i) { return table.high[places[i]]; });
  return column;
}

}  // namespace

RowOrder::RowOrder(const Communicator& group, KeyColumn keys)
    : group_(group), rows_(Ownership::of_counts(group, keys.size())), keys_(std::move(keys)) {}

RowOrder RowOrder::sorted(const NodeSet& nodes) {
  const Communicator& group = nodes.group;
  Buffer<Key> keys = nodes.base.owned().keys();
  if (group.any(!keys.empty() && keys.back() >= kTextKeyBit)) {
    const NameTable names(group, {&nodes.names});
    std::vector<std::pair<std::optional<std::string_view>, Key>> named;
    keys = group.gather_lists<Key>(keys.span()).values;
    for (const Key key : keys) named.emplace_back(names.find(key), key);
    std::ranges::sort(named);
    keys = tabulate(named.size(), [&](size_t row) { return named[row].second; });
  }
  return {group, KeyColumn::of(keys.span())};
}

std::vector<KeyColumn> RowOrder::keys_of(const Columns& rows) const {
  std::vector<KeyColumn> keys;
  if (group_.size() == 1) {
    for (const KeyColumn* column : rows) keys.push_back(gather(keys_, column->low.data(), column->size()));
    return keys;
  }
  Buffer<Index> slots;
  for (const KeyColumn* column : rows) slots.append(column->low.span());
  const Halo halo(group_, rows_, slots);
  const KeyColumn fetched = KeyColumn::of(halo.fetch_values([&](size_t row) { return keys_[row]; }).span());
  const Index* next = slots.data();
  for (const KeyColumn* column : rows) {
    keys.push_back(gather(fetched, std::exchange(next, next + column->size()), column->size()));
  }
  return keys;
}

std::vector<u64> RowOrder::rows_of(const KeyIndex& keys) const {
  const Buffer<Index> places = keys.translate(keys_);
  std::vector<u64> rows(keys.size());
  for (size_t row = 0; row < places.size(); ++row) {
    if (places[row] != kNone) rows[places[row]] = rows_.mine().begin + row;
  }
  group_.sum_each(rows);
  return rows;
}

bool RowOrder::starts_with(const Columns& columns, u64 count) const {
  if (count == 0 || count > size()) return false;
  const Range mine = rows_.mine();
  const std::optional<Key> last = last_key_before(group_, columns, group_.size());
  if (!group_.any(mine.begin < count && count <= mine.end && last == keys_[count - 1 - mine.begin])) return false;

  Buffer<Key> listed;
  std::optional<Key> previous = last_key_before(group_, columns, group_.rank());
  for (const KeyColumn* column : columns) {
    for (size_t row = 0; row < column->size(); ++row) {
      if (std::exchange(previous, (*column)[row]) != (*column)[row]) listed.push_back((*column)[row]);
    }
  }
  u64 difference = 0;
  for (u64 row = group_.sum_before(listed.size()); const Key key : listed) difference += hash_in_place(key, row++);
  for (u64 row = mine.begin; row < std::min<u64>(mine.end, count); ++row) {
    difference -= hash_in_place(keys_[row - mine.begin], row);
  }
  return group_.sum(difference) == 0;
}

}  // namespace commeval::distribute
