#include <fmt/core.h>

#include <array>
#include <set>

#include "input/graphs/edge_rows.hpp"
#include "input/graphs/formats.hpp"
#include "input/key_sets.hpp"
#include "input/text/numbers.hpp"

namespace commeval::input {
namespace {

using Third = EdgeLayout::Third;

/// What the first line of a KONECT file says, such as "% sym unweighted".
struct Konect {
  bool present = false;
  bool unweighted = false;
};

Konect konect_header(GraphInput& input) {
  const Sample& sample = input.sample();
  if (sample.comments.empty() || input.source.head().substr(0, 4).find('%') == std::string_view::npos) return {};
  const std::vector<std::string_view> words = words_of(sample.comments[0]);
  if (words.size() < 2 || words.size() > 3 || !is_among(words[0], "sym asym bip")) return {};
  if (words[0] == "bip" && !input.told()) {
    throw Error(input.source.path(), 1,
                "KONECT's bip numbers both sides of a bipartite graph from 1, so equal ids are "
                "different nodes; --graph-format edges takes them for one");
  }
  return {true, words[1] == "unweighted"};
}

/// Rows of text above rows of numbers are titles. One that also has a number could be an edge.
void skip_titles(GraphInput& input) {
  const Sample& sample = input.sample();
  const std::span titles = std::span(sample.rows).first(sample.rows_above_numbers(1));
  const auto has_number = [](const Sample::Row& row) {
    return std::ranges::any_of(words_of(row.text, " \t,;\"("), is_numeric);
  };
  if (titles.size() <= kMostTitles && std::ranges::none_of(titles, has_number)) return input.set_titles(titles.size());
  if (!input.told() && titles.size() == 1 && sample.rows.size() > 4 &&
      sample.opening().find_first_of("{#\"") == kNowhere) {
    throw Error(
        input.source.path(), sample.rows[0].start.line,
        "this row alone has text, and may be a title; remove it, or give --graph-format edges if it is an edge");
  }
}

/// The fields of a sampled row as the reader will see them.
Cells::Row edge_fields(Cells::Row row) {
  std::erase(row, "");
  if (row.size() != 1 || !is_list(row[0])) return row;
  Buffer<std::string_view> items;
  append_items(row[0], items);
  return {items.begin(), items.end()};
}

Third third_column(const GraphInput& input, const Konect& konect, const Cells::Row& row) {
  if (input.options.weights == Weights::kUse) return Third::kOptionalWeight;
  if (input.options.weights == Weights::kIgnore || konect.unweighted) return Third::kIgnored;
  if (konect.present) return Third::kOptionalWeight;
  if (row.size() < 3 || row[2].starts_with('{')) return Third::kNothing;
  return count_numbers(row[2], ",") > 0 ? Third::kWeight : Third::kText;
}

/// Cytoscape's SIF and knowledge graphs have a relation between the nodes, and short adjacency lists a third node.
void refuse_nodes_in_third_column(GraphInput& input, const Cells& cells) {
  std::array<std::set<std::string_view>, 3> columns;
  for (const Cells::Row& row : cells.rows) {
    for (size_t column = 0; column < std::min(row.size(), columns.size()); ++column)
      columns[column].insert(row[column]);
  }
  const auto is_source = [&](std::string_view cell) { return columns[0].contains(cell); };
  const bool few_in_second = 4 * columns[1].size() < columns[2].size() && 4 * columns[1].size() < columns[0].size();
  if (few_in_second || input.source.has_extension(".sif") ||
      std::any_of(columns[2].begin(), columns[2].end(), is_source)) {
    throw Error(input.source.path(), input.sample().rows[0].start.line,
                "the third column seems to hold nodes, as in 'source relation target'; give --graph-format edges if "
                "the first two columns are the edges");
  }
}

/// Those that would pass for an edge list, or be refused for a puzzling reason.
void refuse_other_formats(GraphInput& input, const Cells& cells, Separator separator) {
  const Sample& sample = input.sample();
  const auto refuse = [&](std::string_view cause) {
    throw Error(input.source.path(), sample.rows[0].start.line, cause);
  };
  if (sample.opening() == "{" || sample.opening().starts_with("{\"")) {
    refuse("a graph in JSON is not read; save it as an edge list or GraphML");
  }
  if (input.source.has_extension(".lgl") && !sample.comments.empty())
    refuse("LGL is not read; save the graph as an edge list");
  if (cells.rows.size() < 3 || cells.rows[0].size() < 2) return;
  const Cells::Row& first = cells.rows[0];
  if (first.size() > 2 && first[0].empty() && separator != Separator::kTab) {
    refuse("the first cell is empty, as above an adjacency matrix; save a list of edges");
  }
  const auto has_attributes_second = [](const Cells::Row& row) {
    return row.size() == 2 && (row[1] == "{}" || row[1].starts_with("{'"));
  };
  if (std::ranges::any_of(cells.rows, has_attributes_second)) {
    refuse("rows have one node and its attributes, as in networkx's multiline adjacency list; save a list of edges");
  }
  const auto has_arrow = [](const Cells::Row& row) { return row.size() > 2 && is_among(row[1], "- -- -> <-> =>"); };
  if (std::ranges::all_of(cells.rows, has_arrow)) {
    refuse(fmt::format("'{}' stands between the nodes; save two nodes a row, with nothing between them", first[1]));
  }
  const auto has_text_ends = [](const Cells::Row& row) {
    return row.size() > 1 && !is_numeric(row[0]) && !is_numeric(row[1]);
  };
  if (first[0] == "0" && first[1] == "1" && std::all_of(cells.rows.begin() + 1, cells.rows.end(), has_text_ends)) {
    refuse("this row may be pandas' header for unnamed columns; give --graph-format table if it is, or edges");
  }
}

/// A first row "n m", or "n n m" as in Matrix Market, which is an edge unless it counts the rows after it.
struct SizeRow {
  u64 nodes = 0;
  u64 edges = 0;
  size_t fields = 0;
};

std::optional<SizeRow> possible_size_row(const Cells::Row& row) {
  if (row.size() != 2 && !(row.size() == 3 && row[0] == row[1])) return std::nullopt;
  const std::optional<u64> nodes = parse_count(row.front());
  const std::optional<u64> edges = parse_count(row.back());
  if (!nodes || !edges || row.front()[0] == '0' || row.back()[0] == '0') return std::nullopt;
  return SizeRow{*nodes, *edges, row.size()};
}

struct IdRange {
  Key smallest = ~Key{0};
  Key largest = 0;
  bool has_sought = false;

  IdRange& operator+=(const IdRange& other) {
    return *this = {std::min(smallest, other.smallest), std::max(largest, other.largest),
                    has_sought || other.has_sought};
  }
};

bool counts_the_rest(const GraphInput& input, const SizeRow& size, u64 line, const Pairs& rows) {
  const u64 rest = input.group.sum(row_count(rows));
  if (rest != size.edges && !(rest % 2 == 0 && rest / 2 == size.edges)) return false;
  const Columns ends = both_columns_of(rows);
  IdRange ids;
  for (const KeyColumn* column : ends) {
    for (size_t i = 0; i < column->size(); ++i) ids += {(*column)[i], (*column)[i], (*column)[i] == size.edges};
  }
  ids = input.group.sum(ids);
  if (size.fields == 3) return size.nodes >= ids.largest && rest > 1;
  if (ids.has_sought) return false;
  if (size.nodes == ids.largest + (ids.smallest == 0 ? 1 : 0) || size.nodes == count_distinct(input.group, ends))
    return true;
  if (size.nodes > ids.largest && rest > 2 && !input.told()) {
    throw Error(input.source.path(), line,
                "this row could be an edge, or the counts of nodes and edges; remove it, or "
                "give --graph-format edges to keep it as an edge");
  }
  return false;
}

/// Puts the first row back, on the first rank.
void restore(const GraphInput& input, const SizeRow& size, const EdgeLayout& layout, u64 line, Collected& edges) {
  const bool third_is_weight = size.fields == 3 && layout.third != Third::kIgnored;
  if (third_is_weight ? layout.third == Third::kNothing || layout.third == Third::kText
                      : layout.third == Third::kWeight) {
    throw Error(input.source.path(), line,
                "this row is unlike the next, and does not count the other rows; --weights "
                "use counts a missing weight as 1, and --weights ignore drops all weights");
  }
  edges.weighted |= third_is_weight;
  if (!input.group.is_root()) return;
  PairBlock& first = *edges.rows.emplace(edges.rows.begin());
  first.first.push_back(size.nodes);
  first.second.push_back(size.fields == 3 ? size.nodes : size.edges);
  if (third_is_weight) first.weights.push_back(static_cast<double>(size.edges));
}

}  // namespace

EdgeList read_edge_list(GraphInput& input) {
  skip_titles(input);
  const Sample& sample = input.sample();
  if (sample.rows.empty()) throw Error(input.source.path(), "the file has no edges");
  const Konect konect = konect_header(input);
  EdgeLayout layout;
  layout.separator = sample.common_separator();
  const Cells cells(sample, layout.separator);
  const auto fields_of = [&](size_t row) {
    return row < cells.rows.size() ? edge_fields(cells.rows[row]) : Cells::Row{};
  };

  if (!input.told()) refuse_other_formats(input, cells, layout.separator);
  const Position first_row = sample.rows[0].start;
  const bool may_count = sample.rows.size() > 1 && !konect.present;
  const std::optional<SizeRow> size = may_count ? possible_size_row(fields_of(0)) : std::nullopt;
  layout.start = size ? sample.rows[0].next : first_row;
  layout.third = third_column(input, konect, fields_of(size ? 1 : 0));
  if (input.told() || konect.present) layout.most_fields = SIZE_MAX;
  if (!input.told() && fields_of(0).size() == 3 && !is_numeric(fields_of(0)[2]) && fields_of(0)[2][0] != '{') {
    refuse_nodes_in_third_column(input, cells);
  }

  Collected edges = read_edge_rows(input.source, layout);
  std::vector<std::string> details = layout.details();
  details.push_back(input.title_note());
  if (konect.present) details.emplace_back("KONECT");
  if (size && counts_the_rest(input, *size, first_row.line, edges.rows)) {
    details.push_back(fmt::format("counts on line {}", first_row.line));
  } else if (size) {
    restore(input, *size, layout, first_row.line, edges);
  }
  if (edges.weighted) {
    for (PairBlock& block : edges.rows) {
      if (block.weights.empty()) block.weights = Buffer<double>(block.size(), 1);
    }
  }
  if (layout.third == Third::kWeight) refuse_timestamps(input.source, first_row, edges.rows);
  return edge_list_of(std::move(edges), input.source.origin("edges", details));
}

}  // namespace commeval::input
