#include "input/graphs/edge_rows.hpp"

#include <fmt/core.h>

#include <cmath>

#include "input/limits.hpp"
#include "input/text/numbers.hpp"
#include "input/text/quick_rows.hpp"

namespace commeval::input {
namespace {

using Third = EdgeLayout::Third;

class EdgeReader final : public RowReader {
 public:
  EdgeReader(const Setup& setup, const EdgeLayout& layout) : RowReader(setup), layout_(layout) {}

 private:
  size_t read_quickly(std::string_view& lines) override {
    if (layout_.source != 0 || layout_.target != 1 || layout_.weight != 2) return 0;
    const quick::Ids allowed =
        layout_.largest_id == 0 ? quick::Ids{} : quick::Ids{1, static_cast<u32>(layout_.largest_id)};
    const bool weighted = layout_.third == Third::kWeight || layout_.third == Third::kOptionalWeight;
    const size_t count = (weighted ? quick::weighted_pairs : quick::pairs)(lines, layout_.separator, allowed, rows);
    if (count > 0 || weighted || layout_.largest_id != 0) return count;
    return quick::keyed_pairs(lines, {layout_.separator, false, last_name(layout_.header)}, ids, rows);
  }

  void read_line(std::string_view line) override {
    Fields fields = splitter.split(line);
    if (fields.empty()) return;
    if (!layout_.header && layout_.separator == Separator::kTab) fields = without_empty(fields);
    if (fields.size() == 1 && is_list(fields[0])) fields = items_of(fields[0]);
    check_width(fields);
    if (layout_.header && repeats(*layout_.header, fields)) throw BadRow("the header stands here again");
    const Key source = end(fields[layout_.source]);
    rows.add(source, end(fields[layout_.target]));
    if (layout_.third != Third::kIgnored) read_third(layout_.weight < fields.size() ? fields[layout_.weight] : "");
  }

  void check_width(Fields fields) const {
    if (fields.size() <= std::max(layout_.source, layout_.target)) {
      throw BadRow(fmt::format("an edge needs two nodes, but this row of a {} file has {}", describe(layout_.separator),
                               fields.size() == 1 ? "only " + cite(fields[0]) : "too few fields"));
    }
    if (fields.size() <= layout_.most_fields) return;
    if (layout_.header || layout_.largest_id != 0) {
      throw BadRow(fmt::format("{} fields, where the header allows {}", fields.size(), layout_.most_fields));
    }
    throw BadRow(
        fmt::format("{} fields, as in an adjacency matrix or list; give --graph-format edges if the first two "
                    "are an edge, or --graph-format metis for a METIS file",
                    fields.size()));
  }

  Key end(std::string_view id) { return layout_.largest_id == 0 ? node(id) : numbered_node(id, 1, layout_.largest_id); }

  void read_third(std::string_view field) {
    if (field.empty()) {
      if (layout_.third != Third::kWeight) return;
      throw BadRow("this edge has no weight; --weights use counts it as 1, and --weights ignore drops all weights");
    }
    if (field[0] == '{') {
      read_dict(field);
    } else if (layout_.third == Third::kWeight || layout_.third == Third::kOptionalWeight) {
      rows.weigh(parse_weight(field, decimal_comma()));
    } else if (layout_.third == Third::kNothing || is_numeric(field)) {
      throw BadRow(
          fmt::format("the third field {} is unlike those of the rows above; --weights use takes it for a "
                      "weight, and --weights ignore drops it",
                      cite(field)));
    }
  }

  void read_dict(std::string_view dict) {
    if (dict == "{}") return;
    if (!is_list(dict)) throw BadRow("the attributes " + cite(dict) + " are not closed");
    for (const std::string_view item : items_of(dict)) {
      const size_t colon = item.find(':');
      const std::string_view name = bare(item.substr(0, colon));
      if (colon != std::string_view::npos && (name == "weight" || name == "Weight")) {
        rows.weigh(parse_weight(bare(item.substr(colon + 1))));
        return;
      }
    }
  }

  Fields items_of(std::string_view list) {
    items_.clear();
    append_items(list, items_);
    return items_.span();
  }

  const EdgeLayout& layout_;
  Buffer<std::string_view> items_;
};

}  // namespace

std::vector<std::string> EdgeLayout::details() const {
  std::vector<std::string> all{describe(separator)};
  if (!header) return all;
  all.push_back(fmt::format("header on line {}", start.line - 1));
  all.push_back(fmt::format("edges from {} to {}", cite(header->names[source]), cite(header->names[target])));
  if (third == Third::kWeight || third == Third::kOptionalWeight)
    all.push_back("weights from " + cite(header->names[weight]));
  return all;
}

Collected read_edge_rows(Source& source, const EdgeLayout& layout) {
  return Pass<EdgeReader>(source, layout.start, layout.separator, layout).take();
}

void refuse_timestamps(const Source& source, Position first_row, const Pairs& rows) {
  const auto is_timestamp = [](double weight) { return weight > 1e8 && weight == std::floor(weight); };
  const auto has_only_timestamps = [&](const PairBlock& block) {
    return !block.weights.empty() && std::all_of(block.weights.begin(), block.weights.end(), is_timestamp);
  };
  if (source.group().all(std::all_of(rows.begin(), rows.end(), has_only_timestamps)) &&
      source.group().any(!rows.empty())) {
    throw Error(source.path(), first_row.line,
                "the third column looks like timestamps, not weights; give --weights ignore or --weights use");
  }
}

void check_declared_count(const Source& source, u64 line, u64 nodes, u64 rows) {
  if (nodes > kMaxNodes) {
    throw Error(source.path(), line, fmt::format("the header declares {} nodes; the limit is {}", nodes, kMaxNodes));
  }
  if (nodes > most_declared_nodes(rows)) {
    throw Error(source.path(), line,
                fmt::format("the header declares {} nodes, but the limit for a file of {} rows is {}", nodes, rows,
                            most_declared_nodes(rows)));
  }
}

Key numbered_node(std::string_view text, Key first, Key last) {
  Key id = 0;
  if (!simd::plain_integer(text.data(), text.size(), id))
    id = parse_count(text).value_or(whole_number(text).value_or(~Key{0}));
  if (id < first || id > last) {
    throw BadRow(fmt::format("{} is not a node: the header numbers them from {} to {}", cite(text), first, last));
  }
  return id;
}

EdgeList edge_list_of(Collected collected, Origin origin) {
  EdgeList graph;
  graph.origin = std::move(origin);
  graph.rows = std::move(collected.rows);
  graph.weighted = collected.weighted;
  graph.names = std::move(collected.names);
  return graph;
}

}  // namespace commeval::input
