#include "distribute/mismatch.hpp"

#include <fmt/core.h>

#include "commeval/core/error.hpp"
#include "distribute/route.hpp"

namespace commeval::distribute {
namespace {

/// Compares the nodes of one file with the base nodes.
class Comparison {
 public:
  Comparison(const NodeSet& nodes, const Memberships& file, const Labelling& labelling)
      : nodes_(nodes), file_(file), labelling_(labelling) {}

  [[noreturn]] void refuse(std::string_view cause) const {
    throw Error(file_.origin.path, fmt::format("{}; --allow-mismatch scores it anyway", cause));
  }

  /// Examples of the file's nodes that the base lacks.
  [[nodiscard]] std::string named() const { return spell_examples(nodes_.group, {&file_.names}, outside_keys()); }

  /// Examples of the base nodes that the file lacks.
  [[nodiscard]] std::string left_out() const {
    return spell_examples(nodes_.group, {&nodes_.names}, keys_where(nodes_.base.owned(), 0, false));
  }

  void check_shared_and_unshifted() const {
    const std::string_view base = nodes_.base_name();
    if (labelling_.nodes == 0) refuse("it puts no node in a community");
    if (labelling_.base_nodes == 0) {
      const std::string own = named();
      refuse(fmt::format("it shares no node with the {0}: it names {1} and the {0} has {2}", base, own, left_out()));
    }
    if (labelling_.nodes != nodes_.base.size() || labelling_.base_nodes == nodes_.base.size()) return;
    for (const int shift : {1, -1}) {
      if (!is_shifted_by(shift)) continue;
      const std::string own = named();
      refuse(
          fmt::format("its ids are those of the {0} {1} one, as if one file counted from 0 and the other from 1: "
                      "it names {2}, which the {0} lacks, and leaves out {3}",
                      base, shift > 0 ? "plus" : "minus", own, left_out()));
    }
  }

  /// Where all nodes are numbers, a word comes from a heading or a footer, such as "Total,34".
  void check_no_stray_words() const {
    if (labelling_.unknown_nodes == 0) return;
    std::vector<Key> words;
    bool names_by_text = std::max(nodes_.base.owned().highest(), nodes_.truth_only.highest()) >= kTextKeyBit;
    for (const NameBlock& block : file_.names) {
      for (size_t i = 0; i < block.keys.size() && !names_by_text; ++i) {
        words.push_back(block.keys[i]);
        names_by_text = nodes_.aliases.is_label(block.keys[i]);
      }
    }
    if (nodes_.group.any(names_by_text) || nodes_.group.all(words.empty())) return;
    refuse(fmt::format("the {}'s ids are all numbers, but it also names {}, perhaps in a heading or a footer",
                       nodes_.base_name(),
                       spell_examples(nodes_.group, {&file_.names}, KeyIndex::of(words).keys().span())));
  }

 private:
  /// The keys of `index`, whose nodes are numbered from `first`, that have a community or have none.
  [[nodiscard]] std::vector<Key> keys_where(const KeyIndex& index, size_t first, bool labelled) const {
    std::vector<Key> keys;
    for (size_t node = first; const Key key : index.keys()) {
      if (labelling_.labels->of(node++).empty() != labelled) keys.push_back(key);
    }
    return keys;
  }

  [[nodiscard]] std::vector<Key> outside_keys() const {
    std::vector<Key> keys = keys_where(nodes_.truth_only, nodes_.owned_base(), true);
    std::ranges::copy(labelling_.unknown.keys(), std::back_inserter(keys));
    std::ranges::sort(keys);
    return keys;
  }

  /// Compares sums of hashes, which need no exchange of keys.
  [[nodiscard]] bool is_shifted_by(int shift) const {
    const auto hash = [](Key key) { return mix(mix(key) + 1); };
    u64 difference = 0;
    for (const Key key : nodes_.base.owned().keys()) difference += hash(key + static_cast<Key>(shift));
    for (const Key key : keys_where(nodes_.base.owned(), 0, true)) difference -= hash(key);
    for (const Key key : outside_keys()) difference -= hash(key);
    return nodes_.group.sum(difference) == 0;
  }

  const NodeSet& nodes_;
  const Memberships& file_;
  const Labelling& labelling_;
};

}  // namespace

void check_truth_fits(const NodeSet& nodes, const Memberships& file, const Labelling& labelling) {
  const Comparison comparison(nodes, file, labelling);
  comparison.check_shared_and_unshifted();
  comparison.check_no_stray_words();
}

void check_candidate_fits(const NodeSet& nodes, const NodeOrders& orders, const Memberships& file,
                          const RowNodes& row_nodes, const Labelling& labelling, std::span<const u8> unseen) {
  const Comparison comparison(nodes, file, labelling);
  comparison.check_shared_and_unshifted();
  const u64 left_out = nodes.base.size() - labelling.base_nodes;
  if (!nodes.has_graph || left_out == 0) return comparison.check_no_stray_words();
  if (labelling.unknown_nodes != 0) {
    const std::string unknown = spell_examples(nodes.group, {&file.names}, labelling.unknown.keys().span());
    comparison.refuse(
        fmt::format("it looks like a result for another graph: it names {} unknown nodes ({}) and leaves "
                    "out {} of the graph's ({})",
                    labelling.unknown_nodes, unknown, left_out, comparison.left_out()));
  }
  const auto is_excused = [&](size_t node) { return unseen[node] != 0 && labelling.labels->of(node).empty(); };
  if (file.could_be_cut_short && group_count(nodes.group, unseen.size(), is_excused) != left_out &&
      orders.starts_an_order(row_nodes.columns, labelling.base_nodes)) {
    comparison.refuse(
        fmt::format("it looks cut short: it lists the first {} of the graph's {} nodes in order, and "
                    "stops before {}",
                    labelling.base_nodes, nodes.base.size(), comparison.left_out()));
  }
}

}  // namespace commeval::distribute
