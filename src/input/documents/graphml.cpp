#include <fmt/core.h>

#include <pugixml.hpp>
#include <unordered_map>

#include "input/documents/document.hpp"
#include "input/limits.hpp"

namespace commeval::input {
namespace {

using Attributes = DocumentVisitor::Attributes;

/// An element's name without its namespace.
std::string_view name_of(pugi::xml_node element) {
  const std::string_view name = element.name();
  return name.substr(name.find(':') + 1);
}

class GraphmlWalker {
 public:
  GraphmlWalker(pugi::xml_node root, DocumentVisitor& visitor) : root_(root), current_(root), visitor_(visitor) {}

  void walk() {
    if (name_of(root_) != "graphml") {
      throw BadRow(fmt::format("this XML is {}, not GraphML; export the graph as GraphML", cite(name_of(root_))));
    }
    pugi::xml_node graph;
    for (const pugi::xml_node child : root_.children()) {
      current_ = child;
      if (name_of(child) == "key") read_key(child);
      if (name_of(child) == "graph" && std::exchange(graph, child))
        throw BadRow("a second graph starts here; keep one in the file");
    }
    visit(graph, "node", 0);
    visit(graph, "edge", 0);
  }

  [[nodiscard]] size_t offset() const {
    return static_cast<size_t>(std::max<std::ptrdiff_t>(current_.offset_debug(), 0));
  }

 private:
  void read_key(pugi::xml_node key) {
    const std::string_view id = key.attribute("id").value();
    const std::string_view name = key.attribute("attr.name").as_string(id.data());
    const std::string_view domain = key.attribute("for").as_string("all");
    names_[id] = name;
    const DocumentVisitor::Attribute fallback{std::string(name), std::string(trim(key.child_value("default")))};
    if (fallback.value.empty()) return;
    if (domain == "node" || domain == "all") node_defaults_.push_back(fallback);
    if (domain == "edge" || domain == "all") edge_defaults_.push_back(fallback);
  }

  /// Defaults come last, where a search by name finds them only if there is nothing else.
  const Attributes& attributes_of(pugi::xml_node element, const Attributes& defaults) {
    attributes_.clear();
    for (const pugi::xml_node data : element.children()) {
      if (name_of(data) != "data") continue;
      const std::string_view key = data.attribute("key").value();
      const auto declared = names_.find(key);
      attributes_.push_back(
          {std::string(declared != names_.end() ? declared->second : key), std::string(trim(data.text().get()))});
    }
    attributes_.insert(attributes_.end(), defaults.begin(), defaults.end());
    return attributes_;
  }

  /// Visits the elements of one kind, also in graphs that are nested in nodes.
  void visit(pugi::xml_node parent, std::string_view kind, size_t depth) {
    if (depth > kMaxDepth) throw BadRow(fmt::format("graphs are nested over {} deep, the limit", kMaxDepth));
    for (const pugi::xml_node child : parent.children()) {
      current_ = child;
      const std::string_view name = name_of(child);
      if (name == "hyperedge") throw BadRow("hyperedges are not read");
      if (name == kind) kind == "node" ? visit_node(child) : visit_edge(child);
      if (name == "node" || name == "graph") visit(child, kind, depth + 1);
    }
  }

  void visit_node(pugi::xml_node node) {
    const Attributes& attributes = attributes_of(node, node_defaults_);
    std::string_view label;
    // igraph calls every node n0, n1 and so on, and keeps the user's own under name or id.
    for (const std::string_view name : {"label", "name", "id"}) {
      if (label.empty()) label = value_of(attributes, name);
    }
    visitor_.node(node.attribute("id").value(), label, attributes);
  }

  void visit_edge(pugi::xml_node edge) {
    visitor_.edge(edge.attribute("source").value(), edge.attribute("target").value(),
                  value_of(attributes_of(edge, edge_defaults_), "weight"));
  }

  pugi::xml_node root_;
  pugi::xml_node current_;
  DocumentVisitor& visitor_;
  std::unordered_map<std::string_view, std::string_view> names_;
  Attributes node_defaults_;
  Attributes edge_defaults_;
  Attributes attributes_;
};

}  // namespace

bool looks_like_xml(const Sample& sample) {
  const std::string_view opening = sample.opening();
  return opening.starts_with("<?xml") || opening.starts_with("<graphml") || opening.starts_with("<gexf") ||
         opening.starts_with("<!");
}

void parse_graphml(const Source& source, DocumentVisitor& visitor) {
  const std::string_view text = source.head();
  pugi::xml_document document;
  // pugixml expands no entity that a file defines, and fetches nothing.
  const pugi::xml_parse_result parsed =
      document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!parsed) {
    throw Error(source.path(), line_at(text, static_cast<size_t>(parsed.offset)),
                fmt::format("the XML is malformed or truncated: {}", lower_case(parsed.description())));
  }
  GraphmlWalker walker(document.document_element(), visitor);
  try {
    walker.walk();
  } catch (const BadRow& bad) {
    throw Error(source.path(), line_at(text, walker.offset()), bad.what());
  }
}

}  // namespace commeval::input
