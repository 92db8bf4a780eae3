#include "distribute/node_orders.hpp"

#include <fmt/core.h>

#include "commeval/core/error.hpp"

namespace commeval::distribute {
namespace {

bool ascends(const Communicator& group, const Columns& columns) {
  return group.all(std::ranges::all_of(
      columns, [](const KeyColumn* column) { return column->high.empty() && std::ranges::is_sorted(column->low); }));
}

}  // namespace

void NodeOrders::set_given(KeyColumn keys) {
  Numbering numbering;
  const u64 distinct = Directory(nodes_.group, {&keys}, numbering).size();
  const u64 rows = given_.emplace(nodes_.group, std::move(keys)).size();
  if (distinct != rows) {
    throw Error(fmt::format("the file of --nodes repeats an id: it has {} rows and {} distinct ids", rows, distinct));
  }
}

void NodeOrders::set_declared(KeyColumn keys) {
  if (nodes_.group.sum(u64{keys.size()}) == nodes_.base.size()) declared_.emplace(nodes_.group, std::move(keys));
}

const RowOrder& NodeOrders::sorted() const {
  return once(sorted_, [&] { return RowOrder::sorted(nodes_); });
}

const Appearance& NodeOrders::appearance() const { return once(appearance_, find_appearance_); }

const OrderProbe& NodeOrders::probe() const {
  return once(probe_, [&] { return OrderProbe(nodes_.group, sorted(), appearance()); });
}

const RowOrder* NodeOrders::order_of(const Memberships& vector, NodeOrder choice) const {
  const std::string& path = vector.origin.path;
  if (choice == NodeOrder::kAppearance) {
    if (!nodes_.has_graph) throw Error(path, "--node-order appearance needs --graph, whose rows give the order");
    return vector.vector_length == appearance().order.size() ? &appearance().order : nullptr;
  }
  if (vector.vector_length != nodes_.base.size()) return nullptr;
  if (choice == NodeOrder::kDetect && declared_) return &*declared_;
  if (choice == NodeOrder::kDetect && nodes_.has_graph && appearance().order.size() == nodes_.base.size() &&
      probe().prefers_appearance(vector.rows)) {
    throw Error(path,
                "its labels fit the graph clearly better if the rows follow the nodes' first appearance in the edge "
                "list, as networkx and igraph order them, than if they follow ascending id; "
                "say which it is with --node-order appearance or --node-order sorted");
  }
  return &sorted();
}

bool NodeOrders::has_row_for_each_id(u64 rows) const {
  const Key base = nodes_.group.max(nodes_.base.owned().highest());
  return rows != 0 && (rows - 1 == base || rows - 1 == std::max(base, nodes_.group.max(nodes_.truth_only.highest())));
}

RowNodes NodeOrders::nodes_of_rows(const Memberships& vector, NodeOrder choice) const {
  const u64 rows = vector.vector_length.value_or(0);
  RowNodes row_nodes{.columns = tally::first_columns(vector.rows), .storage = {}};
  if (given_) {
    if (rows != given_->size()) {
      throw Error(vector.origin.path, fmt::format("{} labels, but --nodes lists {} nodes", rows, given_->size()));
    }
    row_nodes.replace(given_->keys_of(row_nodes.columns));
  } else if ((nodes_.base.size() == 0 && !nodes_.has_graph) || rows == truth_rows_) {
    return row_nodes;
  } else if (const RowOrder* order = order_of(vector, choice)) {
    row_nodes.replace(order->keys_of(row_nodes.columns));
  } else if (choice != NodeOrder::kAppearance && has_row_for_each_id(rows)) {
    row_nodes.padded = true;
  } else {
    const u64 nodes = choice == NodeOrder::kAppearance ? appearance().order.size() : nodes_.base.size();
    throw Error(vector.origin.path, fmt::format("{} labels, one a row, but the {} has {} nodes; give the id of each "
                                                "row's node with --nodes FILE",
                                                rows, nodes_.base_name(), nodes));
  }
  return row_nodes;
}

bool NodeOrders::starts_an_order(const Columns& columns, u64 count) const {
  if (declared_ && declared_->starts_with(columns, count)) return true;
  if (sorted().starts_with(columns, count)) return true;
  // The order of appearance may cost a second reading of the graph, which a file sorted by id does not need.
  return !declared_ && !ascends(nodes_.group, columns) && appearance().order.starts_with(columns, count);
}

}  // namespace commeval::distribute
