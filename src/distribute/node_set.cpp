#include "distribute/node_set.hpp"

#include <fmt/core.h>

#include <numeric>

#include "commeval/core/error.hpp"
#include "distribute/route.hpp"

namespace commeval::distribute {

Numbering NodeSet::set_base(const Columns& columns, const Origin& origin) {
  Numbering numbering;
  base = Directory(group, columns, numbering);
  check_node_limit(base.size(), origin);
  return numbering;
}

void NodeSet::expect_sorted_rows() {
  if (base.owned().highest() >> 32 == 0) base_keys = KeyColumn::of(base.owned().keys().span()).low;
}

void NodeSet::find_owned(const KeyColumn& column, Range rows, Index* numbers) const {
  const Index first = base.owned().find(column[rows.begin]);
  if (column.high.empty() && first + rows.size() <= base_keys.size() &&
      std::equal(column.low.begin() + rows.begin, column.low.begin() + rows.end, base_keys.begin() + first)) {
    std::iota(numbers, numbers + rows.size(), first);
  } else {
    base.owned().translate(column, rows, numbers);
  }
}

KnownNodes::Count NodeSet::count(const Columns& columns) const {
  Buffer<Key> keys;
  group.agree([&] { keys = KeyIndex(columns).keys(); });
  if (group.size() > 1) keys = KeyIndex::of(base.send(keys).values.span()).keys();
  const auto is_known = [&](size_t i) { return base.owned().find(keys[i]) != kNone || aliases.is_label(keys[i]); };
  return {.distinct = group.sum(u64{keys.size()}), .known = group_count(group, keys.size(), is_known)};
}

void check_node_limit(u64 nodes, const Origin& origin) {
  if (nodes > kMaxNodes) throw Error(origin.path, fmt::format("{} nodes, but the limit is {}", nodes, kMaxNodes));
}

}  // namespace commeval::distribute
