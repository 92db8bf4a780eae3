#include "commeval/input/read.hpp"
#include "input/text/header.hpp"
#include "input/text/row_reader.hpp"

namespace commeval::input {
namespace {

class NodeReader final : public RowReader {
 public:
  using RowReader::RowReader;

 private:
  void read_line(std::string_view line) override {
    const Fields fields = splitter.split(line);
    if (fields.size() > 1) throw BadRow("several fields, but a list of nodes has one id a row");
    if (!fields.empty()) rows.add(node(fields[0]), 0);
  }
};

}  // namespace

KeyColumn read_node_list(const comm::Communicator& group, const std::string& path, Names* names) {
  Source source(group, path);
  const Sample sample(source, 4096);
  if (sample.rows.empty()) throw Error(path, "the file has no nodes");
  // With tabs as the separator, an id may hold spaces and commas.
  const auto is_familiar = [](const Header& header) {
    return !header.columns_named("node nodeid id vertex name").empty();
  };
  const std::optional<Header> header = find_header(Cells(sample, Separator::kTab), is_familiar);
  const Position start = header && header->row == 0 ? sample.rows[0].next : sample.rows[0].start;
  Collected collected = Pass<NodeReader>(source, start, Separator::kTab).take();
  KeyColumn nodes;
  group.agree([&] {
    for (const PairBlock& block : collected.rows) {
      for (size_t i = 0; i < block.size(); ++i) nodes.push_back(block.first[i]);
    }
  });
  if (names != nullptr) *names = std::move(collected.names);
  return nodes;
}

}  // namespace commeval::input
