#include <fmt/core.h>

#include "input/graphs/edge_rows.hpp"
#include "input/graphs/formats.hpp"
#include "input/key_sets.hpp"
#include "input/text/numbers.hpp"

namespace commeval::input {

bool is_matrix_market(GraphInput& input) {
  const std::vector<std::string>& comments = input.sample().comments;
  return !comments.empty() && comments[0].starts_with("matrixmarket");
}

EdgeList read_matrix_market(GraphInput& input) {
  const std::string& path = input.source.path();
  const Sample& sample = input.sample();
  const std::string banner = is_matrix_market(input) ? sample.comments[0] : "coordinate";
  if (!is_among("coordinate", banner) || is_among("complex", banner)) {
    throw Error(path, 1, "only a Matrix Market file in coordinate form with real, integer or no values is a graph");
  }
  if (sample.rows.empty()) throw Error(path, "the size line is missing");
  const u64 line = sample.rows[0].start.line;
  const std::vector<u64> size = counts_in(sample.rows[0].text);
  if (size.size() != 3) throw Error(path, line, "expected the size line: rows, columns and entries");
  if (size[0] != size[1] || size[0] == 0) {
    throw Error(path, line, fmt::format("a matrix of {} by {} is no adjacency matrix", size[0], size[1]));
  }
  check_declared_count(input.source, line, size[0], kMaxNodes);

  EdgeLayout layout;
  layout.start = sample.rows[0].next;
  layout.largest_id = size[0];
  const bool has_values =
      !is_among("pattern", banner) && sample.rows.size() > 1 && words_of(sample.rows[1].text).size() > 2;
  if (has_values) layout.third = EdgeLayout::Third::kWeight;
  if (is_among("pattern", banner) || input.options.weights == Weights::kIgnore)
    layout.third = EdgeLayout::Third::kIgnored;
  Collected edges = read_edge_rows(input.source, layout);
  const u64 entries = input.group.sum(row_count(edges.rows));
  if (entries != size[2]) {
    throw Error(path, line,
                fmt::format("the size line gives {} entries, but {} follow; is the file truncated?", size[2], entries));
  }
  check_declared_count(input.source, line, size[0], entries);
  EdgeList graph = edge_list_of(std::move(edges), input.source.origin("matrix-market"));
  graph.declared = share_of_count(input.group, 1, size[0]);
  return graph;
}

}  // namespace commeval::input
