/// Communities in the node attributes of GML and GraphML.

#include <set>

#include "input/communities/builder.hpp"
#include "input/communities/column_names.hpp"
#include "input/communities/formats.hpp"
#include "input/documents/document.hpp"
#include "input/key_sets.hpp"
#include "input/text/numbers.hpp"

namespace commeval::input {
namespace {

struct Node {
  std::string id;
  std::string label;
  DocumentVisitor::Attributes attributes;
};

class NodeCollector final : public DocumentVisitor {
 public:
  void node(std::string_view id, std::string_view label, const Attributes& attributes) override {
    nodes.push_back({std::string(id), std::string(label.empty() ? id : label), attributes});
    by_id.push_back(key_of(id));
    by_label.push_back(key_of(nodes.back().label));
    for (const Attribute& attribute : attributes) names.insert(attribute.name);
  }

  void edge(std::string_view /*source*/, std::string_view /*target*/, std::string_view /*weight*/) override {}

  std::vector<Node> nodes;
  KeyColumn by_id;
  KeyColumn by_label;
  std::set<std::string> names;
};

std::vector<std::string> choose_attributes(const CommunityInput& input, const Header& names) {
  const auto refuse = [&](const std::string& cause) {
    throw Error(input.source.path(), cause + "; the nodes have " + cite_all(names.names));
  };
  std::vector<std::string> chosen;
  for (const std::string& name : input.options.label_columns) {
    if (const std::optional<size_t> column = names.column_called(name)) chosen.push_back(names.names[*column]);
  }
  if (chosen.size() < input.options.label_columns.size()) refuse("--label-column names no node attribute");
  if (!chosen.empty()) return chosen;
  std::vector<size_t> familiar = names.columns_named(kLabelNames);
  if (familiar.empty()) familiar = names.columns_named("gt truth groundtruth club group class");
  if (familiar.empty()) familiar = names.columns_named("value");  // As in Newman's files.
  if (familiar.size() != 1) refuse("give --label-column for the attribute that holds the communities");
  return {names.names[familiar.at(0)]};
}

/// Collective. In the graph's own file nodes go by id; beside another, by the name that fits its nodes.
bool goes_by_label(const CommunityInput& input, const NodeCollector& file, u64 fingerprint) {
  const CommunityOptions& options = input.options;
  if (options.known != nullptr && options.known->is_graph_file(fingerprint)) return false;
  if (options.nodes_by_label) return *options.nodes_by_label;
  if (has_repeat(input.group, {&file.by_label})) return false;
  if (options.known != nullptr) {
    const u64 known_labels = options.known->count({&file.by_label}).known;
    const u64 known_ids = options.known->count({&file.by_id}).known;
    if (known_labels != known_ids) return known_labels > known_ids;
  }
  const auto has_two_numbers = [](const Node& node) {
    return node.label != node.id && parse_count(node.label) && parse_count(node.id);
  };
  if (input.group.any(std::any_of(file.nodes.begin(), file.nodes.end(), has_two_numbers))) {
    throw Error(input.source.path(), "ids and labels are both numbers, and disagree; give --node-key id or label");
  }
  return true;
}

Candidates open_attributes(CommunityInput& input, std::string_view format, DocumentParser parse) {
  NodeCollector file;
  input.source.parse_whole([&] { parse(input.source, file); });
  const Header names{0, all_gather_texts(input.group, {file.names.begin(), file.names.end()})};
  const std::vector<std::string> chosen = choose_attributes(input, names);
  const bool by_label = goes_by_label(input, file, input.source.origin(format).fingerprint);

  std::vector<Memberships> candidates;
  for (const std::string& name : chosen) {
    MembershipBuilder builder;
    input.source.parse_whole([&] {
      for (const Node& node : file.nodes) {
        const Key member = builder.node(by_label ? node.label : node.id);
        // networkx writes a list to GML by repeating its key; in GraphML a repeat is the default.
        for (const auto& [attribute, value] : node.attributes) {
          if (attribute != name || value == "_networkx_list_start") continue;
          builder.add_cell(member, value);
          if (format != "gml") break;
        }
      }
    });
    candidates.push_back(builder.finish(
        input.source,
        input.source.origin(format, {"attribute " + cite(name), by_label ? "nodes by label" : "nodes by id"})));
    if (chosen.size() > 1) candidates.back().part = name;
  }
  return hold(std::move(candidates));
}

}  // namespace

bool has_gml_attributes(CommunityInput& input) { return looks_like_gml(input.sample()); }
Candidates open_gml_attributes(CommunityInput& input) { return open_attributes(input, "gml", parse_gml); }

bool has_graphml_attributes(CommunityInput& input) { return looks_like_xml(input.sample()); }
Candidates open_graphml_attributes(CommunityInput& input) { return open_attributes(input, "graphml", parse_graphml); }

}  // namespace commeval::input
