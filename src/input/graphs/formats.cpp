#include "input/graphs/formats.hpp"

#include <array>

namespace commeval::input {
namespace {

using GraphFormat = Format<GraphInput, EdgeList>;

constexpr std::array kGraphFormats{
    GraphFormat{"matrix-market", is_matrix_market, read_matrix_market},
    GraphFormat{"pajek", is_pajek, read_pajek},
    GraphFormat{"gml", is_gml, read_gml},
    GraphFormat{"graphml", is_graphml, read_graphml},
    GraphFormat{"metis", is_metis, read_metis},
    GraphFormat{"table", is_edge_table, read_edge_table},
    GraphFormat{"edges", [](GraphInput&) { return true; }, read_edge_list},
};

}  // namespace

std::vector<std::string> graph_formats() { return names_of(kGraphFormats); }

std::string_view graph_format_of(GraphInput& input) { return choose_format(kGraphFormats, input)->name; }

EdgeList read_graph(const comm::Communicator& group, const std::string& path, const GraphOptions& options) {
  GraphInput input(group, path, options, kGraphSampleBytes);
  EdgeList graph = choose_format(kGraphFormats, input)->read(input);
  if (group.all(graph.rows.empty() && graph.declared.size() == 0)) throw Error(path, "the file has no edges");
  if (options.weights == Weights::kUse && !graph.weighted) {
    throw Error(path, "--weights use is given, but the file has no weights");
  }
  return graph;
}

}  // namespace commeval::input
