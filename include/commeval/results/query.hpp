#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "commeval/store/reader.hpp"

namespace commeval::results {

/// What `show` is asked for, in the words of its options. The steps are applied in this order.
struct Query {
  std::vector<std::string> filters;  ///< Such as "nf1>0.5". One on a column that grouping makes applies after it.
  std::vector<std::string> group_by;
  std::optional<std::vector<std::string>> pareto;  ///< Two columns, or none for Modularity and MDensity.
  std::optional<double> alpha;
  std::vector<std::string> sort;  ///< Columns, each with an optional ":asc" or ":desc"; by default the best first.
  std::optional<size_t> limit;
  std::vector<std::string> columns;
};

/// The answer to a query.
struct View {
  store::Table table;
  std::vector<std::string> notes;  ///< What a reader needs to know about it, a sentence each.

  std::vector<std::string> essential;  ///< The columns that a person must see.
  std::vector<std::string> optional;   ///< Those to add while there is room, in this order.
};

/// Throws Error for an unknown column or a malformed filter.
[[nodiscard]] View select(store::Table table, const Query& query);

/// A row for each community of the candidates that the query selects. Filters may name columns of either.
/// If `in_pieces` and the order allows it, `sink` gets several views, so that memory stays bounded.
void select_communities(const store::Reader& reader, const store::Table& scores, const Query& query, bool in_pieces,
                        const std::function<void(const View&)>& sink);

/// The columns that tell candidates apart, followed by those of `details`, which has the same rows.
[[nodiscard]] store::Table with_names(const store::Table& scores, store::Table details);

/// A row for each candidate, and a column for each, named by its number from 1.
[[nodiscard]] store::Table matrix_table(const store::Table& candidates, const store::Comparison::Matrix& matrix);

}  // namespace commeval::results
