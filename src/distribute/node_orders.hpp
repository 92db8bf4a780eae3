#pragma once

#include <mutex>

#include "distribute/appearance.hpp"
#include "distribute/labelling.hpp"

namespace commeval::distribute {

/// The orders in which files may list a dataset's nodes. Each is worked out when it is first needed. All functions are
/// collective.
class NodeOrders {
 public:
  explicit NodeOrders(const NodeSet& nodes) : nodes_(nodes) {}

  /// The order that the user gave for label vectors.
  void set_given(KeyColumn keys);
  void set_declared(KeyColumn keys);
  void set_appearance(Appearance appearance) { appearance_ = std::move(appearance); }
  void set_appearance(std::function<Appearance()> find) { find_appearance_ = std::move(find); }

  /// The length of a truth whose row i is node i because there is no graph.
  void set_truth_rows(u64 rows) { truth_rows_ = rows; }

  /// The node of each row of a label vector. Throws Error if no order has its length or if the order is in doubt.
  [[nodiscard]] RowNodes nodes_of_rows(const Memberships& vector, NodeOrder choice) const;

  [[nodiscard]] bool has_given() const { return given_.has_value(); }

  /// Whether the columns list the first `count` nodes of an order, in that order.
  [[nodiscard]] bool starts_an_order(const Columns& columns, u64 count) const;

 private:
  /// Null if the rows are not as many as the nodes.
  [[nodiscard]] const RowOrder* order_of(const Memberships& vector, NodeOrder choice) const;
  [[nodiscard]] bool has_row_for_each_id(u64 rows) const;
  [[nodiscard]] const RowOrder& sorted() const;
  [[nodiscard]] const Appearance& appearance() const;
  [[nodiscard]] const OrderProbe& probe() const;

  /// Threads that score side by side share what the first of them worked out.
  template <typename T, typename Make>
  const T& once(std::optional<T>& value, const Make& make) const {
    const std::lock_guard lock(mutex_);
    return value ? *value : value.emplace(make());
  }

  const NodeSet& nodes_;
  std::optional<RowOrder> given_;
  std::optional<RowOrder> declared_;
  std::optional<u64> truth_rows_;
  std::function<Appearance()> find_appearance_;
  mutable std::recursive_mutex mutex_;
  mutable std::optional<RowOrder> sorted_;
  mutable std::optional<Appearance> appearance_;
  mutable std::optional<OrderProbe> probe_;
};

}  // namespace commeval::distribute
