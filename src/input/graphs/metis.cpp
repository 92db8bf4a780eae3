#include <fmt/core.h>

#include "input/graphs/edge_rows.hpp"
#include "input/graphs/formats.hpp"
#include "input/key_sets.hpp"
#include "input/text/numbers.hpp"
#include "input/text/quick_rows.hpp"

namespace commeval::input {
namespace {

/// "n m [fmt [ncon]]"
struct MetisHeader {
  u64 nodes = 0;
  u64 edges = 0;
  u64 node_fields = 0;  ///< A node's size and weights, which stand before its neighbours.
  bool has_weights = false;
  bool keep_weights = false;
  u64 line = 0;
  Position start;
};

std::optional<MetisHeader> header_of(GraphInput& input) {
  const Sample& sample = input.sample();
  if (sample.rows.empty()) return std::nullopt;
  const std::vector<u64> counts = counts_in(sample.rows[0].text);
  if (counts.size() < 2 || counts.size() > 4 || counts[0] == 0) return std::nullopt;
  const u64 flags = counts.size() > 2 ? counts[2] : 0;
  if (flags > 111 || flags % 10 > 1 || flags / 10 % 10 > 1) return std::nullopt;
  const u64 node_weights = flags / 10 % 10 * (counts.size() > 3 ? std::clamp<u64>(counts[3], 1, kMaxNodes) : 1);
  const bool has_weights = flags % 10 == 1;
  return MetisHeader{counts[0],
                     counts[1],
                     flags / 100 + node_weights,
                     has_weights,
                     has_weights && input.options.weights != Weights::kIgnore,
                     sample.rows[0].start.line,
                     sample.rows[0].next};
}

/// Collects (neighbour, row).
class NeighbourReader final : public RowReader {
 public:
  NeighbourReader(const Setup& setup, const MetisHeader& header) : RowReader(setup), header_(header) {}

  u64 node_rows = 0;
  u64 rows_to_last_filled = 0;

 private:
  void read_line(std::string_view line) override {
    if (is_comment(line)) return;
    const auto row = static_cast<u32>(node_rows++);
    if (trim(line).empty()) return;
    rows_to_last_filled = node_rows;
    const auto is_node = [&](u32 id) { return id >= 1 && id <= header_.nodes; };
    if (header_.node_fields == 0 && !header_.has_weights && quick::list(trim(line), Separator::kSpaces, integers_) &&
        std::all_of(integers_.begin(), integers_.end(), is_node)) {
      return rows.add_all(integers_.span(), row);
    }
    const Fields fields = splitter.split(line);
    const size_t step = header_.has_weights ? 2 : 1;
    if (fields.size() < header_.node_fields || (fields.size() - header_.node_fields) % step != 0) {
      throw BadRow("a weight that the header promises is missing");
    }
    for (size_t i = header_.node_fields; i < fields.size(); i += step) {
      rows.add(numbered_node(fields[i], 1, header_.nodes), row);
      if (header_.keep_weights) rows.weigh(parse_weight(fields[i + 1]));
    }
  }

  const MetisHeader& header_;
  Buffer<u32> integers_;
};

struct Balance {
  u64 entries = 0;
  u64 loops = 0;
  u64 hash = 0;  ///< Cancels out if each edge stands once from each end.

  Balance& operator+=(const Balance& other) {
    return *this = {entries + other.entries, loops + other.loops, hash + other.hash};
  }
};

/// Keeps each edge from its lower end.
Balance keep_one_direction(PairBlock& block) {
  std::swap(block.first, block.second);
  Balance balance{block.size()};
  size_t kept = 0;
  for (size_t i = 0; i < balance.entries; ++i) {
    const u32 from = block.first.low[i];
    const u32 to = block.second.low[i];
    const double weight = block.weights.empty() ? 0 : block.weights[i];
    const u64 hash = mix(mix(u64{std::min(from, to)} << 32 | std::max(from, to)) + std::bit_cast<u64>(weight));
    balance.hash += from < to ? hash : from > to ? -hash : 0;
    balance.loops += u64{from == to};
    block.first.low[kept] = from;
    block.second.low[kept] = to;
    if (!block.weights.empty()) block.weights[kept] = weight;
    kept += size_t{from <= to};
  }
  block.first.low.resize(kept);
  block.second.low.resize(kept);
  block.weights.resize(std::min(kept, block.weights.size()));
  return balance;
}

/// `has_a_row_per_node` is set as soon as that is known.
EdgeList read_rows(GraphInput& input, const MetisHeader& header, bool& has_a_row_per_node) {
  const comm::Communicator& group = input.group;
  check_declared_count(input.source, header.line, header.nodes, kMaxNodes);
  Pass<NeighbourReader> pass(input.source, header.start, Separator::kSpaces, header);
  u64 before = group.sum_before(pass.local(&NeighbourReader::node_rows));
  u64 filled = 0;
  for (const NeighbourReader& reader : pass.readers) {
    if (reader.rows_to_last_filled > 0) filled = before + reader.rows_to_last_filled;
    before += reader.node_rows;
  }
  filled = group.max(filled);
  const auto refuse = [&](const std::string& cause) { throw Error(input.source.path(), header.line, cause); };
  if (filled > header.nodes)
    refuse(fmt::format("the METIS header gives {} nodes, but {} rows follow", header.nodes, filled));
  has_a_row_per_node = filled == header.nodes;
  check_declared_count(input.source, header.line, header.nodes, pass.total(&NeighbourReader::node_rows));

  Collected edges = pass.take_renumbered(&PairBlock::second, &NeighbourReader::node_rows, 1);
  std::vector<Balance> balances(edges.rows.size());
  parallel_for(balances.size(), [&](size_t block) { balances[block] = keep_one_direction(edges.rows[block]); });
  Balance balance;
  for (const Balance& part : balances) balance += part;
  balance = group.sum(balance);
  // Writers count a self-loop, which stands once, as one edge or as half of one.
  if ((balance.entries + balance.loops) / 2 != header.edges && balance.entries / 2 != header.edges) {
    refuse(
        fmt::format("the METIS header gives {} nodes and {} edges, each of which stands twice, but {} rows list {} "
                    "neighbours",
                    header.nodes, header.edges, filled, balance.entries));
  }
  if (balance.hash != 0) refuse("in this METIS file an edge does not stand alike in the rows of both its nodes");
  EdgeList graph = edge_list_of(std::move(edges), input.source.origin("metis"));
  graph.declared = share_of_count(group, 1, header.nodes);
  return graph;
}

bool could_be_edge_list(const Sample& sample) {
  if (sample.rows.size() < 2) return true;
  const size_t width = words_of(sample.rows[1].text).size();
  const auto is_as_wide = [&](const Sample::Row& row) { return words_of(row.text).size() == width; };
  return (width == 2 || width == 3) && std::all_of(sample.rows.begin() + 1, sample.rows.end(), is_as_wide);
}

}  // namespace

bool is_metis(GraphInput& input) {
  return (input.source.has_extension(".graph") || input.source.has_extension(".metis")) && header_of(input);
}

EdgeList read_metis(GraphInput& input) {
  const std::optional<MetisHeader> header = header_of(input);
  if (!header) throw Error(input.source.path(), "a METIS file starts with the header 'n m [fmt [ncon]]'");
  const bool may_be_edge_list = !input.told() && could_be_edge_list(input.sample());
  if (may_be_edge_list) input.source.allow_rereading();
  bool has_a_row_per_node = false;
  try {
    return read_rows(input, *header, has_a_row_per_node);
  } catch (const Error& failure) {
    if (!may_be_edge_list) throw;
    if (has_a_row_per_node) throw Error(std::string(failure.what()) + "; give --graph-format edges for an edge list");
  }
  return read_edge_list(input);
}

}  // namespace commeval::input
