#include "input/communities/doubts.hpp"

#include <fmt/core.h>

#include "input/key_sets.hpp"
#include "input/text/numbers.hpp"
#include "input/text/spellings.hpp"

namespace commeval::input {
namespace {

/// "FILE:LINE: cause; give OPTION a or OPTION b"
[[noreturn]] void ask(const CommunityInput& input, u64 line, std::string_view cause, std::string_view advice) {
  throw Error(input.source.path(), line, fmt::format("{}; give {} {}", cause, input.options.format_option, advice));
}

bool lists_every_node_once(const CommunityInput& input, const Columns& columns, u64 rows) {
  const KnownNodes* nodes = input.options.known;
  return nodes != nullptr && rows == nodes->node_count() && !has_repeat(input.group, columns) &&
         nodes->count(columns).known == rows;
}

/// Whether the first column names communities, while other fields are nodes.
bool has_only_unknown_heads(const CommunityInput& input, const ListRows& lists) {
  const KnownNodes* nodes = input.options.known;
  if (nodes == nullptr || lists.shape.widest < 2) return false;
  KeyColumn few;
  for (const KeyColumn& column : lists.heads_of_several) {
    if (column.size() > 0) few.push_back(column[0]);
  }
  return nodes->count({&few}).known == 0 && nodes->count(columns_of(lists.heads_of_several)).known == 0 &&
         nodes->count(columns_of(lists.memberships.rows, &PairBlock::first)).known > 0;
}

/// A vector on one row, vectors on several, or a matrix with a row for each node.
bool looks_like_labels(const CommunityInput& input, const ListRows& lists) {
  const Shape& shape = lists.shape;
  if (shape.narrowest != shape.widest) return false;
  const u64 nodes = input.options.known != nullptr ? input.options.known->node_count() : 0;
  if (shape.rows != 1 && shape.widest != nodes && shape.rows != nodes) return false;
  const Columns members = columns_of(lists.memberships.rows, &PairBlock::first);
  if (!has_repeat(input.group, members)) return false;
  const u64 distinct = count_distinct(input.group, members);
  return shape.widest == nodes ? distinct < nodes : 2 * distinct <= (shape.rows == 1 ? shape.widest : nodes);
}

/// Whether the first row is text that names no node, above rows that do: a header that nothing else gives away.
bool may_be_header(CommunityInput& input, const LabelLayout& layout, const LabelRows& pairs) {
  if (input.options.known == nullptr || input.group.all(pairs.label_names.empty())) return false;
  const Cells cells(input.sample(), layout.separator);
  if (cells.rows.size() < 2 || cells.rows[0].size() != 2 || cells.rows[1].empty()) return false;
  const Cells::Row& first = cells.rows[0];
  if (is_numeric(first[0]) || is_numeric(first[1])) return false;

  const Key label = key_of(first[1]);
  u64 uses = 0;
  for (const PairBlock& block : pairs.memberships.rows) {
    for (size_t i = 0; i < block.size() && uses < 2; ++i) uses += u64{block.second[i] == label};
  }
  const auto is_known = [&](std::string_view id) {
    KeyColumn key;
    key.push_back(key_of(id));
    return input.options.known->count({&key}).known > 0;
  };
  return input.group.sum(uses) == 1 && !is_known(first[0]) && is_known(cells.rows[1][0]);
}

/// Whether a first row "0,1" is all that brings the node 0 in, or makes a cover: pandas writes it above unnamed
/// columns.
bool may_be_column_numbers(CommunityInput& input, const Pairs& rows) {
  if (!is_among(input.sample().opening(), "0,1 0;1") && input.sample().opening() != "0\t1") return false;
  KeyColumn zero;
  zero.push_back(0);
  if (input.options.known != nullptr && input.options.known->count({&zero}).known == 0) return true;
  u64 zeros = 0;
  for (const PairBlock& block : rows) {
    for (size_t i = 0; i < block.size(); ++i) zeros += u64{block.first[i] == 0};
  }
  return input.group.sum(zeros) == 2 &&
         count_distinct(input.group, columns_of(rows, &PairBlock::first)) + 1 == input.group.sum(row_count(rows));
}

/// Whether a first row "0,1,2,..." numbers the columns of rows that are padded to its width, as pandas saves lists.
bool may_be_column_numbers(CommunityInput& input, const ListLayout& layout, const ListRows& lists) {
  if (!input.sample().opening().starts_with("0,1,2") && !input.sample().opening().starts_with("0;1;2")) return false;
  const Cells cells(input.sample(), layout.separator);
  if (cells.rows.size() < 3) return false;
  const Cells::Row& first = cells.rows[0];
  for (size_t column = 0; column < first.size(); ++column) {
    if (parse_count(first[column]) != column) return false;
  }
  const auto is_padded = [&](const Cells::Row& row) { return row.size() < first.size(); };
  return std::ranges::count(cells.widths, first.size()) == std::ssize(cells.widths) &&
         std::ranges::any_of(cells.rows, is_padded) &&
         !std::all_of(cells.rows.begin() + 1, cells.rows.end(), is_padded) &&
         has_repeat(input.group, columns_of(lists.memberships.rows, &PairBlock::first));
}

}  // namespace

size_t count_titles(CommunityInput& input) {
  const Sample& sample = input.sample();
  const size_t titles = sample.rows_above_numbers(2);
  if (titles == 0 || titles > kMostTitles) return 0;
  KeyColumn words;
  std::optional<u64> line_with_number;
  for (const Sample::Row& row : std::span(sample.rows).first(titles)) {
    const std::vector<std::string_view> all = words_of(row.text.substr(0, row.text.find(" #")), " \t,;\"");
    // Numbers in quotes, with shares or before a comment, and a node before its text label, are data.
    if (all.empty() || is_digit(all[0][0])) return 0;
    for (const std::string_view word : all) {
      if (!is_numeric(word)) words.push_back(hash_text(word).key);
      if (is_numeric(word) && !line_with_number) line_with_number = row.start.line;
    }
    words.push_back(hash_text(trim(row.text.substr(0, row.text.find_first_of("\t,;")))).key);
  }
  const KnownNodes* nodes = input.options.known;
  if (nodes != nullptr && nodes->count({&words}).known > 0) return 0;
  if (!line_with_number) return titles;
  ask(input, *line_with_number, "this row has text above rows of numbers, and may be a title",
      "lines or memberships if it is data, or remove it");
}

void refuse_doubtful_lists(CommunityInput& input, const ListLayout& layout, const ListRows& lists) {
  const u64 line = layout.start.line;
  const u64 rows = lists.shape.rows;
  const Columns heads = columns_of(lists.heads);
  const bool plain = layout.style == ListLayout::Style::kPlain;
  if (plain && rows >= 3 && start_of_count(input.group, heads).value_or(2) <= 1) {
    ask(input, line, "the first column counts the rows",
        "named-lines if it numbers communities, memberships if it holds nodes before their labels, or lines");
  }
  if (rows > 1 && lists.shape.widest > 1 && lists_every_node_once(input, heads, rows)) {
    ask(input, line, "the first column lists every node once", "memberships if labels follow each node, or lines");
  }
  if (plain && has_only_unknown_heads(input, lists)) {
    ask(input, line, "the first column holds no known node", "named-lines if it names the communities, or lines");
  }
  if (may_be_column_numbers(input, layout, lists)) {
    ask(input, line, "this row may be pandas' header for unnamed columns", "lines if it is a community, or remove it");
  }
  if (looks_like_labels(input, lists)) {
    ask(input, line, "the fields repeat as labels do, and a vector needs one label a row", "lines if they are nodes");
  }
}

void refuse_doubtful_pairs(CommunityInput& input, const LabelLayout& layout, const LabelRows& pairs) {
  const u64 line = layout.start.line;
  const Pairs& rows = pairs.memberships.rows;
  if (may_be_header(input, layout, pairs)) {
    ask(input, line, "this row names no known node, and may be a header", "table if it is one, or memberships");
  }
  if (may_be_column_numbers(input, rows)) {
    ask(input, line, "this row may be pandas' header for unnamed columns", "table if it is, or memberships");
  }
  const Columns second = columns_of(rows, &PairBlock::second);
  if (pairs.marked_unassigned > 0 || has_repeat(input.group, second)) return;

  const Columns first = columns_of(rows, &PairBlock::first);
  if (!has_repeat(input.group, both_columns_of(rows))) {
    ask(input, line, "no value stands twice, so the rows could be 'node label' or communities of two nodes",
        "memberships or lines");
  }
  const u64 count = pairs.shape.rows;
  const bool swapped = has_repeat(input.group, first) ||
                       (!lists_every_node_once(input, first, count) && lists_every_node_once(input, second, count));
  if (swapped) {
    ask(input, line, "the second column lists each node once, as if the rows were 'label node'",
        "named-lines if they are, or memberships for 'node label'");
  }
}

}  // namespace commeval::input
