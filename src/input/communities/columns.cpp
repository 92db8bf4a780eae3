/// The formats with a node and a label in fixed columns: Infomap's .clu, vectors and memberships.

#include <fmt/core.h>

#include "input/communities/column_names.hpp"
#include "input/communities/louvain.hpp"
#include "input/key_sets.hpp"
#include "input/text/numbers.hpp"

namespace commeval::input {
namespace {

/// The columns that Infomap's comment names, such as "node_id module flow".
std::optional<Header> infomap_columns(const Sample& sample) {
  for (const std::string& comment : sample.comments) {
    if (comment.find(" flow") == std::string::npos) continue;
    const std::vector<std::string_view> words = words_of(comment);
    const Header header{0, {words.begin(), words.end()}};
    const bool opens_right = is_among(plain_name(words[0]), "node nodeid stateid state");
    if (opens_right && !header.columns_named("module cluster").empty()) return header;
  }
  return std::nullopt;
}

LabelLayout layout_from_first_row(CommunityInput& input) {
  const Sample& sample = input.sample();
  if (sample.rows.empty()) refuse_empty(input.source);
  LabelLayout layout;
  layout.separator = sample.strongest_separator();
  layout.start = sample.rows[0].start;
  return layout;
}

/// Moves the start of a file whose format is given past a header that cannot be data.
void skip_header(CommunityInput& input, LabelLayout& layout) {
  const Sample& sample = input.sample();
  const auto is_familiar = [](const Header& header) { return !header.columns_named(kLabelNames).empty(); };
  const Cells cells(sample, layout.separator);
  const std::optional<Header> header = find_header(cells, is_familiar);
  if (header && (is_familiar(*header) || header->names[0].empty() ||
                 is_numeric_below(cells, header->row, header->names.size() - 1))) {
    layout.start = sample.rows[header->row].next;
  }
}

LabelRows read_memberships(CommunityInput& input) {
  LabelLayout layout = layout_from_first_row(input);
  skip_header(input, layout);
  layout.node = 0;
  layout.label = 1;
  return read_label_rows(input.source, layout);
}

}  // namespace

bool is_infomap_clu(CommunityInput& input) { return infomap_columns(input.sample()).has_value(); }

Candidates open_infomap_clu(CommunityInput& input) {
  LabelLayout layout = layout_from_first_row(input);
  layout.header = infomap_columns(input.sample()).value_or(Header{0, {"node", "module", "flow"}});
  const std::vector<size_t> nodes = layout.header->columns_named("nodeid node physicalid");
  if (nodes.empty()) throw Error(input.source.path(), "the file has state ids, but no node ids");
  layout.node = nodes[0];
  layout.label = layout.header->columns_named("module cluster")[0];
  LabelRows read = read_label_rows(input.source, layout);
  return hold(finish(input.source, std::move(read), input.source.origin("infomap-clu")));
}

bool is_marked_vector(CommunityInput& input) {
  const std::string_view opening = input.sample().opening();
  return opening.starts_with('*') && is_among(lower_case(words_of(opening.substr(0, 16))[0]), "*vertices *partition");
}

Candidates open_vector(CommunityInput& input) {
  LabelLayout layout = layout_from_first_row(input);
  std::optional<u64> declared;
  u64 line = 0;
  for (const Sample::Row& row : input.sample().rows) {
    if (!trim(row.text).starts_with('*') || declared) break;
    const std::vector<std::string_view> words = words_of(row.text);
    if (lower_case(words[0]) == "*vertices" && words.size() > 1) declared = parse_count(words[1]);
    layout.start = row.next;
    layout.separator = Separator::kSpaces;
    line = row.start.line;
  }
  if (line == 0) skip_header(input, layout);
  if (line != 0) layout.header = Header{0, {"label"}};
  LabelRows read = read_label_rows(input.source, layout);
  if (declared && declared != read.memberships.vector_length) {
    throw Error(input.source.path(), line,
                fmt::format("*Vertices declares {} labels, but {} follow", *declared, *read.memberships.vector_length));
  }
  return hold(finish(input.source, std::move(read), input.source.origin("vector", {line != 0 ? "Pajek" : ""})));
}

Candidates open_memberships(CommunityInput& input) {
  LabelRows read = read_memberships(input);
  const Origin origin = input.source.origin("memberships", {describe(input.sample().strongest_separator())});
  return hold(finish(input.source, std::move(read), origin));
}

Candidates open_louvain(CommunityInput& input) {
  LabelRows read = read_memberships(input);
  if (Candidates levels = as_louvain_hierarchy(input, read)) return levels;
  if (has_repeat(input.group, columns_of(read.memberships.rows, &PairBlock::first))) {
    throw Error(input.source.path(),
                "no Louvain hierarchy: each level must count from 0 through the labels of the one before");
  }
  return hold(finish(input.source, std::move(read), input.source.origin("louvain")));
}

}  // namespace commeval::input
