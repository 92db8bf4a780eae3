#pragma once

#include <string>
#include <vector>

#include "input/bytes/scan.hpp"
#include "input/text/sample.hpp"

namespace commeval::input {

/// Receives the nodes and edges of GML or GraphML, which are read whole by the first rank. Each function may throw
/// BadRow, and its texts last only for the call.
class DocumentVisitor {
 public:
  struct Attribute {
    std::string name;
    std::string value;
  };

  using Attributes = std::vector<Attribute>;

  virtual ~DocumentVisitor() = default;

  /// `label` is empty if the node has none.
  virtual void node(std::string_view id, std::string_view label, const Attributes& attributes) = 0;

  /// Comes after all nodes. `weight` is empty if the edge has none.
  virtual void edge(std::string_view source, std::string_view target, std::string_view weight) = 0;
};

/// The value of the attribute with this name in any letter case; empty if there is none.
[[nodiscard]] std::string_view value_of(const DocumentVisitor::Attributes& attributes, std::string_view lower_name);

[[nodiscard]] bool looks_like_gml(const Sample& sample);
void parse_gml(const Source& source, DocumentVisitor& visitor);

[[nodiscard]] bool looks_like_xml(const Sample& sample);
void parse_graphml(const Source& source, DocumentVisitor& visitor);

using DocumentParser = void (*)(const Source&, DocumentVisitor&);

}  // namespace commeval::input
