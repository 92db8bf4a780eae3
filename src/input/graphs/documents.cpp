#include <unordered_set>

#include "input/documents/document.hpp"
#include "input/graphs/formats.hpp"
#include "input/text/numbers.hpp"
#include "input/text/row_sink.hpp"
#include "input/text/spellings.hpp"

namespace commeval::input {
namespace {

class GraphBuilder final : public DocumentVisitor {
 public:
  GraphBuilder(Spellings& spellings, bool keep_weights) : keys_(spellings), keep_weights_(keep_weights) {}

  void node(std::string_view id, std::string_view label, const Attributes& /*attributes*/) override {
    const Key key = keys_.key_of_transient(id);
    if (!declared_.insert(key).second) throw BadRow("the node " + cite(id) + " is declared twice");
    const Key second_name = label.empty() ? key : keys_.key_of_transient(label);
    has_labels_ |= second_name != key;
    graph_.declared.push_back(key);
    graph_.labels.push_back(second_name);
  }

  void edge(std::string_view source, std::string_view target, std::string_view weight) override {
    const Key from = declared(source);
    rows_.add(from, declared(target));
    if (keep_weights_ && !weight.empty()) rows_.weigh(parse_weight(weight));
  }

  EdgeList finish() {
    graph_.weighted = rows_.has_weights();
    rows_.move_to(graph_.rows, graph_.weighted);
    keys_.move_names_to(graph_.names);
    if (!has_labels_) graph_.labels = {};
    return std::move(graph_);
  }

 private:
  Key declared(std::string_view id) {
    const Key key = keys_.key_of_transient(id);
    if (!declared_.contains(key)) throw BadRow("this edge has the node " + cite(id) + ", which is not declared");
    return key;
  }

  KeyMaker keys_;
  bool keep_weights_;
  bool has_labels_ = false;
  std::unordered_set<Key> declared_;
  RowSink rows_{1024};
  EdgeList graph_;
};

EdgeList read_document(GraphInput& input, std::string_view format, DocumentParser parse) {
  Spellings spellings;
  EdgeList graph;
  input.source.parse_whole([&] {
    GraphBuilder builder(spellings, input.options.weights != Weights::kIgnore);
    parse(input.source, builder);
    graph = builder.finish();
  });
  spellings.refuse_collisions(input.source, graph.names);
  graph.weighted = input.group.any(graph.weighted);
  graph.origin = input.source.origin(format);
  return graph;
}

}  // namespace

bool is_gml(GraphInput& input) { return looks_like_gml(input.sample()); }
EdgeList read_gml(GraphInput& input) { return read_document(input, "gml", parse_gml); }

bool is_graphml(GraphInput& input) { return looks_like_xml(input.sample()); }
EdgeList read_graphml(GraphInput& input) { return read_document(input, "graphml", parse_graphml); }

}  // namespace commeval::input
