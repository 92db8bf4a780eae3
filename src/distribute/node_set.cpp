#include "distribute/node_set.hpp"

#include <fmt/core.h>

#include "commeval/core/error.hpp"
#include "distribute/route.hpp"

namespace commeval::distribute {

Numbering NodeSet::set_base(const Columns& columns, const Origin& origin) {
  Numbering numbering;
  base = Directory(group, columns, numbering);
  check_node_limit(base.size(), origin);
  return numbering;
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
