#include <fmt/core.h>

#include <array>

#include "input/graphs/edge_rows.hpp"
#include "input/graphs/formats.hpp"

namespace commeval::input {
namespace {

using Third = EdgeLayout::Third;

/// Plain names of the columns with an edge's ends. The first kSure cannot be the ids of an edge.
constexpr std::array<std::array<std::string_view, 2>, 5> kEndNames{{
    {"source sourceid sourcenode src srcid srcnid", "target targetid targetnode tgt dst dstid dstnid dest destination"},
    {"from fromid fromnode fromnodeid nodefrom", "to toid tonode tonodeid nodeto"},
    {"node1 id1 nodeid1 node1id numericid1 vertex1 v1 n1 user1 protein1 gene1 nodea nodei genea proteina",
     "node2 id2 nodeid2 node2id numericid2 vertex2 v2 n2 user2 protein2 gene2 nodeb nodej geneb proteinb"},
    {"sender start startid ego", "receiver recipient end endid alter"},
    {"u", "v"},
}};
constexpr size_t kSure = 2;

constexpr std::string_view kWeightNames = "weight weights edgeweight w wt value strength count";
constexpr std::string_view kOtherNames = "id edgeid key type kind label name time timestamp date year layer color";

struct Ends {
  size_t source;
  size_t target;
  bool sure;
};

std::optional<Ends> named_ends(const Header& header) {
  for (size_t names = 0; names < kEndNames.size(); ++names) {
    const std::vector<size_t> sources = header.columns_named(kEndNames[names][0]);
    if (sources.empty()) continue;
    const std::vector<size_t> targets = header.columns_named(kEndNames[names][1]);
    if (!targets.empty()) return Ends{sources[0], targets[0], names < kSure};
  }
  return std::nullopt;
}

std::optional<Header> edge_header(const Cells& cells) {
  return find_header(cells, [&](const Header& header) {
    const std::optional<Ends> ends = named_ends(header);
    return ends && (ends->sure || !resembles_data(header, cells));
  });
}

void refuse_matrix(GraphInput& input, const Cells& cells, const EdgeLayout& layout) {
  const Header& header = *layout.header;
  if (header.names.size() - layout.source < 4 && !header.has_index()) return;
  const auto names_a_column = [&](size_t column) {
    const size_t row = header.row + column;
    return row >= cells.rows.size() || (!cells.rows[row].empty() && cells.rows[row][0] == header.names[column]);
  };
  bool square = cells.rows.size() <= header.row + header.names.size();
  for (size_t column = 1; column < header.names.size(); ++column) {
    if (!is_numeric_below(cells, header.row, column)) return;
    square = square && names_a_column(column);
  }
  // pandas' ",0,1" and ",0,1,2" are as square as a matrix when they are above few edges.
  if (header.names.size() - layout.source >= 4 || (square && header.names[1] != "0")) {
    throw Error(input.source.path(), layout.start.line - 1,
                "no column is named source or target, and the rows could be an adjacency matrix; give --graph-format "
                "table if the first two columns are the edges");
  }
}

/// Returns whether the weights were told by their place, not by their name.
bool choose_weights(GraphInput& input, const Cells& cells, bool ends_are_named, EdgeLayout& layout) {
  const Header& header = *layout.header;
  const Weights wanted = input.options.weights;
  const Third weights = wanted == Weights::kUse ? Third::kOptionalWeight : Third::kWeight;
  layout.third = Third::kIgnored;
  if (wanted == Weights::kIgnore) return false;
  for (const size_t column : header.columns_named(kWeightNames)) {
    const bool usable = plain_name(header.names[column]) == "weight" || is_numeric_below(cells, header.row, column);
    if (!usable || column == layout.source || column == layout.target) continue;
    layout.weight = column;
    layout.third = weights;
    return false;
  }

  const size_t next = std::max(layout.source, layout.target) + 1;
  if (next >= header.names.size() || !is_numeric_below(cells, header.row, next)) return false;
  if (wanted == Weights::kDetect) {
    if (next + 1 < header.names.size() || is_among(plain_name(header.names[next]), kOtherNames)) return false;
    if (ends_are_named && !input.told() && plain_name(header.names[next]).find("weight") == std::string::npos) {
      throw Error(input.source.path(), layout.start.line - 1,
                  fmt::format("the column {} may or may not hold weights; give --weights use or --weights ignore",
                              cite(header.names[next])));
    }
  }
  layout.weight = next;
  layout.third = weights;
  return wanted == Weights::kDetect;
}

}  // namespace

bool is_edge_table(GraphInput& input) {
  const Cells cells(input.sample(), input.sample().common_separator());
  const std::optional<Header> header = edge_header(cells);
  if (!header) return false;
  // Text that does not fit the columns of numbers below it is a title.
  const size_t next = header->row + 1;
  return named_ends(*header) || input.sample().rows_above_numbers(1) != next || next == cells.rows.size() ||
         cells.rows[next].size() == header->names.size() || cells.widths[next] == header->names.size();
}

EdgeList read_edge_table(GraphInput& input) {
  const Sample& sample = input.sample();
  EdgeLayout layout;
  layout.separator = sample.common_separator();
  const Cells cells(sample, layout.separator);
  if (cells.rows.empty()) throw Error(input.source.path(), "the file has no header and no edges");
  layout.header = edge_header(cells).value_or(header_at(cells, 0));
  const Header& header = *layout.header;
  layout.start = sample.rows[header.row].next;
  layout.most_fields = header.names.size();

  const std::optional<Ends> ends = named_ends(header);
  layout.source = ends ? ends->source : size_t{header.has_index()};
  layout.target = ends ? ends->target : layout.source + 1;
  if (header.names.size() < 2)
    throw Error(input.source.path(), layout.start.line - 1, "an edge table needs two columns");
  if (!ends && !input.told()) refuse_matrix(input, cells, layout);
  const bool by_place = choose_weights(input, cells, ends.has_value(), layout);

  Collected edges = read_edge_rows(input.source, layout);
  if (by_place) refuse_timestamps(input.source, layout.start, edges.rows);
  return edge_list_of(std::move(edges), input.source.origin("table", layout.details()));
}

}  // namespace commeval::input
