#pragma once

#include "input/input.hpp"

/// Each graph format has a test of the file's head and a collective reader. formats.cpp lists them.
namespace commeval::input {

[[nodiscard]] bool is_edge_table(GraphInput& input);
[[nodiscard]] EdgeList read_edge_table(GraphInput& input);

[[nodiscard]] EdgeList read_edge_list(GraphInput& input);

[[nodiscard]] bool is_matrix_market(GraphInput& input);
[[nodiscard]] EdgeList read_matrix_market(GraphInput& input);

[[nodiscard]] bool is_metis(GraphInput& input);
[[nodiscard]] EdgeList read_metis(GraphInput& input);

[[nodiscard]] bool is_pajek(GraphInput& input);
[[nodiscard]] EdgeList read_pajek(GraphInput& input);

[[nodiscard]] bool is_gml(GraphInput& input);
[[nodiscard]] EdgeList read_gml(GraphInput& input);

[[nodiscard]] bool is_graphml(GraphInput& input);
[[nodiscard]] EdgeList read_graphml(GraphInput& input);

/// The name of the format that the file would be read as.
[[nodiscard]] std::string_view graph_format_of(GraphInput& input);

/// The bytes of rows from which a graph's layout is told.
inline constexpr size_t kGraphSampleBytes = 16 << 10;

}  // namespace commeval::input
