#include "distribute/aliases.hpp"

#include <fmt/core.h>

#include "commeval/core/error.hpp"
#include "distribute/route.hpp"
#include "distribute/spelling.hpp"

namespace commeval::distribute {
namespace {

Buffer<Key> all_keys(const Communicator& group, const KeyColumn& column) {
  return concatenate(group, tabulate(column.size(), [&](size_t i) { return column[i]; }));
}

}  // namespace

Aliases::Aliases(const Communicator& group, const EdgeList& graph) : group_(group) {
  if (!group.any(graph.labels.size() != 0)) return;
  const Buffer<Key> ids = all_keys(group, graph.declared);
  const Buffer<Key> labels = all_keys(group, graph.labels);
  if (std::ranges::equal(ids, labels)) return;
  ids_ = KeyIndex::of(ids.span());
  labels_ = KeyIndex::of(labels.span());
  id_of_label_.resize(labels_.size());
  std::vector<bool> seen(labels_.size());
  for (size_t node = 0; node < labels.size(); ++node) {
    const Index label = labels_.find(labels[node]);
    id_of_label_[label] = seen[label] ? std::nullopt : std::optional(ids[node]);
    seen[label] = true;
  }
}

bool Aliases::names_by_label(const Memberships& file, const Columns& columns) const {
  u64 not_ids = 0;
  u64 not_labels = 0;
  bool readings_differ = false;
  for (const KeyColumn* column : columns) {
    for (size_t row = 0; row < column->size(); ++row) {
      const Key key = (*column)[row];
      const bool is_id = ids_.find(key) != kNone;
      const Index label = labels_.find(key);
      not_ids += static_cast<u64>(!is_id);
      not_labels += static_cast<u64>(label == kNone);
      readings_differ = readings_differ || (is_id && label != kNone && id_of_label_[label] != key);
    }
  }
  not_ids = group_.sum(not_ids);
  not_labels = group_.sum(not_labels);
  if (group_.any(readings_differ) && (not_ids == 0) == (not_labels == 0)) {
    throw Error(file.origin.path,
                "its nodes fit both the ids and the labels of the graph, which name different nodes; "
                "say which they are with --node-key id or --node-key label");
  }
  return not_labels < not_ids;
}

std::optional<std::vector<KeyColumn>> Aliases::resolve(const Memberships& file, const Columns& columns,
                                                       NodeKey choice) const {
  if (labels_.size() == 0 || choice == NodeKey::kId) return std::nullopt;
  if (choice == NodeKey::kDetect && !names_by_label(file, columns)) return std::nullopt;
  std::vector<KeyColumn> resolved(columns.size());
  Buffer<Key> unclear;
  for (size_t block = 0; block < columns.size(); ++block) {
    for (size_t row = 0; row < columns[block]->size(); ++row) {
      const Key key = (*columns[block])[row];
      const Index label = labels_.find(key);
      if (label == kNone ? ids_.find(key) != kNone : !id_of_label_[label]) unclear.push_back(key);
      resolved[block].push_back(label == kNone ? key : id_of_label_[label].value_or(key));
    }
  }
  if (group_.any(!unclear.empty())) {
    const Key example = group_.min(unclear.empty() ? std::numeric_limits<Key>::max() : std::ranges::min(unclear));
    throw Error(file.origin.path,
                fmt::format("it names nodes by label, but '{}' is {}; name the nodes by id, with --node-key id",
                            spell(group_, {&file.names}, example),
                            is_label(example) ? "the label of several nodes" : "an id and no label"));
  }
  return resolved;
}

}  // namespace commeval::distribute
