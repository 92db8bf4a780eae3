#include "distribute/labelling.hpp"

#include <fmt/core.h>

#include <array>
#include <atomic>

#include "commeval/core/error.hpp"
#include "distribute/route.hpp"

namespace commeval::distribute {
namespace {

using tally::Chunk;
using tally::Entry;

/// A row whose node is not among this rank's base nodes.
#pragma pack(push, 4)
struct Stray {
  Key node;
  Index community;
};
#pragma pack(pop)

/// The rows that this rank read. They are translated a chunk at a time, in the cache, whenever they are needed.
class ReadRows {
 public:
  ReadRows(const NodeSet& nodes, const Columns& node_keys, const Numbering& communities, const Columns& community_keys)
      : nodes_(nodes),
        node_keys_(node_keys),
        communities_(communities),
        community_keys_(community_keys),
        chunks_(tally::chunks_of(node_keys)),
        parts_(threads_for(chunks_.size() * Chunk::kRows)) {}

  [[nodiscard]] size_t parts() const { return parts_; }

  /// Calls `own(node, community)` or `stray(Stray)` for each row of a part. If `own` writes to an array by node,
  /// `written` lets its cache lines be fetched ahead.
  template <typename Own, typename Other>
  void visit(size_t part, const Own& own, const Other& stray, std::span<const Index> written = {}) const {
    std::array<Index, Chunk::kRows> nodes;        // NOLINT(*-member-init): translate() fills both.
    std::array<Index, Chunk::kRows> communities;  // NOLINT(*-member-init)
    const Range mine = slice(chunks_.size(), parts(), part);
    for (const Chunk& chunk : std::span(chunks_).subspan(mine.begin, mine.size())) {
      const KeyColumn& keys = *node_keys_[chunk.block];
      nodes_.find_owned(keys, chunk.rows, nodes.data());
      communities_.translate(*community_keys_[chunk.block], chunk.rows, communities.data());
      for (size_t i = 0, rows = chunk.rows.size(); i < rows; ++i) {
        const Index ahead = nodes[std::min(i + 64, rows - 1)];
        if (ahead < written.size()) __builtin_prefetch(&written[ahead], 1);
        if (nodes[i] != kNone) {
          own(nodes[i], communities[i]);
        } else {
          stray(Stray{keys[chunk.rows.begin + i], communities[i]});
        }
      }
    }
  }

 private:
  const NodeSet& nodes_;
  const Columns& node_keys_;
  const Numbering& communities_;
  const Columns& community_keys_;
  std::vector<Chunk> chunks_;
  size_t parts_;
};

/// If a node has several rows, any one wins; the count of labelled nodes then shows that there were several.
void set_label(Index* labels, Index node, Index community) {
  std::atomic_ref(labels[node]).store(community, std::memory_order_relaxed);
}

/// Calls `own(node, community)` for the base nodes that this rank both read and owns, and returns the other rows.
template <typename Own>
Buffer<Stray> sort_out_strays(const ReadRows& rows, const Own& own, std::span<const Index> written = {}) {
  std::vector<Buffer<Stray>> strays(rows.parts());
  parallel_for(strays.size(), [&](size_t part) {
    Buffer<Stray> mine;
    rows.visit(
        part, own, [&](const Stray& row) { mine.push_back(row); }, written);
    strays[part] = std::move(mine);
  });
  for (size_t part = 1; part < strays.size(); ++part) strays[0].append(strays[part].span());
  return std::move(strays[0]);
}

/// Makes `ids` the labels that this rank's own rows give, and returns the other rows.
Buffer<Stray> label_own_nodes(const NodeSet& nodes, const ReadRows& rows, Buffer<Index>& ids) {
  ids = tabulate(nodes.owned(), [](size_t) { return kNone; });
  return sort_out_strays(
      rows, [labels = ids.data()](Index node, Index x) { set_label(labels, node, x); }, ids.span());
}

/// The rows that reached their owner, with its numbers for their nodes. Those that the dataset lacks go into `unknown`.
Buffer<Entry> number_arrivals(const NodeSet& nodes, const Buffer<Stray>& rows, bool padded, KeyIndex& unknown) {
  const Buffer<Key> keys = tabulate(rows.size(), [&](size_t i) { return Key{rows[i].node}; });
  Buffer<Index> numbers = nodes.base.owned().translate(KeyColumn::of(keys.span()));
  KeyColumn new_keys;
  for (size_t i = 0; i < rows.size(); ++i) {
    if (numbers[i] != kNone) continue;
    if (const Index extra = nodes.truth_only.find(keys[i]); extra != kNone) {
      numbers[i] = static_cast<Index>(nodes.owned_base() + extra);
    } else if (!padded) {
      new_keys.push_back(keys[i]);
    }
  }
  nodes.group.agree([&] { unknown = KeyIndex({&new_keys}); });
  const Buffer<Index> new_numbers = unknown.translate(new_keys);
  Buffer<Entry> entries(rows.size());
  size_t kept = 0;
  for (size_t i = 0, next_new = 0; i < rows.size(); ++i) {
    if (numbers[i] == kNone && padded) continue;
    const size_t node = numbers[i] == kNone ? nodes.owned() + new_numbers[next_new++] : numbers[i];
    entries[kept++] = {static_cast<Index>(node), rows[i].community};
  }
  entries.resize(kept);
  return entries;
}

u64 count_labelled(const Labels& labels, Range nodes) {
  return parallel_sum<u64>(nodes.size(), [&](Range part) {
    u32 count = 0;
    const Range range{nodes.begin + part.begin, nodes.begin + part.end};
    if (labels.is_cover()) {
      for (size_t i = range.begin; i < range.end; ++i)
        count += static_cast<u32>(labels.offsets[i] != labels.offsets[i + 1]);
    } else {
      for (size_t i = range.begin; i < range.end; ++i) count += static_cast<u32>(labels.ids[i] != kNone);
    }
    return count;
  });
}

/// Collective. Gives `labelling` its labels, and counts the nodes that have any.
void set_labels(const NodeSet& nodes, SharedLabels labels, Labelling& labelling) {
  labelling.base_nodes = nodes.group.sum(count_labelled(*labels, {0, nodes.owned_base()}));
  labelling.nodes =
      labelling.base_nodes + nodes.group.sum(count_labelled(*labels, {nodes.owned_base(), labels->nodes()}));
  labelling.labels = std::move(labels);
}

Buckets<Index> list_communities(const ReadRows& rows, const Buffer<Entry>& arrivals, size_t nodes) {
  const size_t parts = std::max(rows.parts(), threads_for(arrivals.size()));
  return tally::group_by_index(nodes, parts, [&](size_t part, auto emit) {
    if (part < rows.parts()) rows.visit(part, emit, [](const Stray&) {});
    const Range range = slice(arrivals.size(), parts, part);
    for (size_t i = range.begin; i < range.end; ++i) emit(arrivals[i].index, arrivals[i].value);
  });
}

}  // namespace

void RowNodes::replace(std::vector<KeyColumn> keys) {
  storage = std::move(keys);
  columns.clear();
  for (const KeyColumn& column : storage) columns.push_back(&column);
}

Labelling label_nodes(const NodeSet& nodes, const Memberships& file, const RowNodes& row_nodes) {
  const Communicator& group = nodes.group;
  Labelling labelling;
  const Columns community_keys = tally::second_columns(file.rows);
  Numbering community_numbers;
  labelling.communities = Directory(group, community_keys, community_numbers);
  if (labelling.communities.size() > kMaxCommunities) {
    throw Error(file.origin.path, fmt::format("more than {} communities, which is the limit", kMaxCommunities));
  }

  // Rows are first placed as if this were a partition, unless they far outnumber the nodes.
  const ReadRows rows(nodes, row_nodes.columns, community_numbers, community_keys);
  const auto may_be_partition = [&, all_rows = group.sum(row_count(file.rows))] {
    return all_rows <= (group.sum(u64{nodes.owned()}) + labelling.unknown_nodes) / 4 * 5;
  };
  Buffer<Index> ids;
  const bool placed = may_be_partition();
  Buffer<Stray> strays = placed ? label_own_nodes(nodes, rows, ids) : sort_out_strays(rows, [](Index, Index) {});
  const u64 own_rows = row_count(file.rows) - strays.size();
  strays = send_to_owners(group, std::move(strays), [&](const Stray& row) { return nodes.base.owner(row.node); });
  const Buffer<Entry> arrivals = number_arrivals(nodes, std::exchange(strays, {}), row_nodes.padded, labelling.unknown);
  labelling.unknown_nodes = group.sum(u64{labelling.unknown.size()});
  check_node_limit(group.sum(u64{nodes.owned()}) + labelling.unknown_nodes, file.origin);

  const size_t held = nodes.owned() + labelling.unknown.size();
  if (may_be_partition()) {
    if (!placed) label_own_nodes(nodes, rows, ids);  // Unknown nodes explain the many rows.
    ids.resize(held);
    parallel_ranges(arrivals.size(), [&](Range range) {
      for (size_t i = range.begin; i < range.end; ++i) set_label(ids.data(), arrivals[i].index, arrivals[i].value);
    });
    set_labels(nodes, std::make_shared<Labels>(Labels{.ids = std::move(ids), .offsets = {}}), labelling);
    if (labelling.nodes == group.sum(own_rows + arrivals.size())) return labelling;
    labelling.labels.reset();
  }
  set_labels(nodes, to_labels(group, list_communities(rows, arrivals, held)), labelling);
  return labelling;
}

void drop_padding(const NodeSet& nodes, Pairs& rows) {
  const Numbering numbering = nodes.base.look_up(tally::first_columns(rows));
  for (PairBlock& block : rows) {
    Buffer<Index> numbers(block.size());
    numbering.translate(block.first, {0, block.size()}, numbers.data());
    PairBlock kept;
    for (size_t row = 0; row < block.size(); ++row) {
      if (numbers[row] == kNone) continue;
      kept.first.push_back(block.first[row]);
      kept.second.push_back(block.second[row]);
    }
    block = std::move(kept);
  }
}

SharedLabels to_labels(const Communicator& group, Buckets<Index> lists) {
  const auto apart = [](u64 start, u64 end) { return end - start > 1; };
  if (group.any(std::ranges::adjacent_find(lists.offsets, apart) != lists.offsets.end())) {
    return std::make_shared<Labels>(Labels{.ids = std::move(lists.values), .offsets = std::move(lists.offsets)});
  }
  const auto label = [&](size_t node) { return lists[node].empty() ? kNone : lists[node][0]; };
  return std::make_shared<Labels>(Labels{.ids = tabulate(lists.size(), label), .offsets = {}});
}

}  // namespace commeval::distribute
