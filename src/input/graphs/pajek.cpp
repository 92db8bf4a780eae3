#include <fmt/core.h>

#include <numeric>

#include "input/graphs/edge_rows.hpp"
#include "input/graphs/formats.hpp"
#include "input/key_sets.hpp"
#include "input/text/numbers.hpp"
#include "input/text/sections.hpp"

namespace commeval::input {
namespace {

enum class Content : u8 { kOther, kVertices, kEdges, kLists };

struct Outline {
  struct Entry {
    u64 offset;
    Content content;
  };

  std::vector<Entry> entries{{0, Content::kOther}};
  u64 nodes = 0;
  u64 line = 0;  ///< Of *Vertices.
  Key first_id = 1;
  bool keep_weights = true;
};

Outline outline_of(GraphInput& input) {
  constexpr size_t kMostSections = 1 << 16;
  Outline outline;
  outline.keep_weights = input.options.weights != Weights::kIgnore;
  const Sample& sample = input.sample();
  if (sample.rows.empty()) throw Error(input.source.path(), "the file has no edges");
  // Infomap also reads, and so others write, vertices from 0.
  const auto first_data = std::find_if(sample.rows.begin(), sample.rows.end(),
                                       [](const Sample::Row& row) { return !trim(row.text).starts_with('*'); });
  if (first_data != sample.rows.end() && words_of(first_data->text)[0] == "0") outline.first_id = 0;

  const std::vector<Section> sections = find_sections(input.source, sample.rows[0].start, kMostSections + 1);
  bool in_network = true;  // A project file goes on with partitions and vectors.
  for (const Section& section : sections) {
    const auto refuse = [&](const std::string& cause) { throw Error(input.source.path(), section.start.line, cause); };
    const std::vector<std::string_view> words = words_of(section.heading);
    Content content = Content::kOther;
    if (outline.entries.size() > kMostSections) refuse(fmt::format("over {} sections, the limit", kMostSections));
    if (is_among(words[0], "*partition *vector *permutation *cluster *hierarchy")) in_network = false;
    if (outline.line != 0 && (words[0] == "*network" || (in_network && words[0] == "*vertices"))) {
      refuse("a second network starts here; keep one in the file");
    }
    if (in_network && is_among(words[0], "*vertices *nodes")) {
      const std::optional<u64> count = words.size() > 1 ? parse_count(words[1]) : std::nullopt;
      if (count.value_or(0) == 0) refuse("*Vertices needs the number of nodes");
      outline.nodes = count.value_or(0);
      outline.line = section.start.line;
      content = Content::kVertices;
    } else if (in_network && words[0] != "*network") {
      if (!is_among(words[0], "*edges *arcs *links *edgeslist *arcslist")) {
        refuse("the section " + cite(words[0]) + " is not read; save the network with *Edges or *Arcs");
      }
      if (outline.line == 0) refuse("*Vertices must come before the edges");
      content = words[0].ends_with("list") ? Content::kLists : Content::kEdges;
    }
    outline.entries.push_back({section.start.offset, content});
  }
  if (outline.line == 0) throw Error(input.source.path(), "a Pajek network needs a line '*Vertices n'");
  check_declared_count(input.source, outline.line, outline.nodes, kMaxNodes);
  return outline;
}

struct Vertex {
  Key id;
  Key label;
};

class PajekReader final : public RowReader {
 public:
  PajekReader(const Setup& setup, const Outline& outline) : RowReader(setup), outline_(outline) {}

  Buffer<Vertex> vertices;

 private:
  void read_line(std::string_view line) override {
    const std::vector<Outline::Entry>& entries = outline_.entries;
    while (entry_ + 1 < entries.size() && entries[entry_ + 1].offset <= line_offset()) ++entry_;
    const auto [heading, content] = entries[entry_];
    if (content == Content::kOther || heading == line_offset()) return;
    const Fields fields = splitter.split(line);
    if (fields.empty()) return;
    const Key id = vertex(fields[0]);
    if (content == Content::kVertices) {
      vertices.push_back({id, fields.size() > 1 && !fields[1].empty() ? ids.key(fields[1]) : id});
    } else if (content == Content::kLists) {
      for (const std::string_view neighbour : fields.subspan(1)) rows.add(id, vertex(neighbour));
    } else {
      if (fields.size() < 2) throw BadRow("an edge needs two nodes, but this row has only " + cite(fields[0]));
      rows.add(id, vertex(fields[1]));
      // Drawing attributes, such as "c Red", may follow or take the place of the weight.
      if (outline_.keep_weights && fields.size() > 2 && count_numbers(fields[2], ",") > 0)
        rows.weigh(parse_weight(fields[2]));
    }
  }

  [[nodiscard]] Key vertex(std::string_view id) const {
    return numbered_node(id, outline_.first_id, outline_.first_id + outline_.nodes - 1);
  }

  const Outline& outline_;
  size_t entry_ = 0;
};

/// Collective. The labels of this rank's `declared` nodes, as vertices may be listed in any order or left out.
KeyColumn labels_of(GraphInput& input, const std::deque<PajekReader>& readers, const KeyColumn& declared) {
  const comm::Communicator& group = input.group;
  const auto has_label = [](const PajekReader& reader) {
    return std::any_of(reader.vertices.begin(), reader.vertices.end(), [](const Vertex& v) { return v.label != v.id; });
  };
  if (!group.any(std::any_of(readers.begin(), readers.end(), has_label))) return {};
  Buffer<u64> ends = group.all_gather<u64>(declared.size() == 0 ? 0 : declared[declared.size() - 1] + 1);
  std::partial_sum(ends.begin(), ends.end(), ends.begin(), [](u64 a, u64 b) { return std::max(a, b); });
  Buckets<Vertex> outgoing;
  group.agree([&] {
    outgoing = sort_into_buckets<Vertex>(group.size(), readers.size(), [&](size_t reader, const auto& emit) {
      for (const Vertex& vertex : readers[reader].vertices) {
        emit(static_cast<size_t>(std::upper_bound(ends.begin(), ends.end(), vertex.id) - ends.begin()), vertex);
      }
    });
  });
  Buffer<Vertex> mine = group.exchange(std::move(outgoing)).values;
  KeyColumn labels;
  group.agree([&] {
    std::sort(mine.begin(), mine.end(), [](const Vertex& a, const Vertex& b) { return a.id < b.id; });
    const Vertex* next = mine.begin();
    for (const u32 id : declared.low) {
      const auto is_listed = [&] { return next != mine.end() && next->id == id; };
      labels.push_back(is_listed() ? (next++)->label : id);
      if (is_listed()) throw Error(input.source.path(), fmt::format("the vertex {} is listed twice", id));
    }
  });
  return labels;
}

}  // namespace

bool is_pajek(GraphInput& input) {
  const std::string_view opening = input.sample().opening();
  return opening.starts_with('*') &&
         is_among(lower_case(words_of(opening.substr(0, 16))[0]), "*vertices *nodes *network *edges *arcs *links");
}

EdgeList read_pajek(GraphInput& input) {
  const Outline outline = outline_of(input);
  Pass<PajekReader> pass(input.source, input.sample().rows[0].start, Separator::kSpaces, outline);
  check_declared_count(input.source, outline.line, outline.nodes, pass.total(&PajekReader::lines_read));
  EdgeList graph = edge_list_of(pass.take(), input.source.origin("pajek"));
  graph.declared = share_of_count(input.group, outline.first_id, outline.nodes);
  graph.labels = labels_of(input, pass.readers, graph.declared);
  return graph;
}

}  // namespace commeval::input
