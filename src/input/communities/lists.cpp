#include "input/communities/lists.hpp"

#include <fmt/core.h>

#include <unordered_map>

#include "input/communities/doubts.hpp"
#include "input/communities/formats.hpp"
#include "input/key_sets.hpp"
#include "input/text/numbers.hpp"
#include "input/text/quick_rows.hpp"
#include "input/text/row_reader.hpp"

namespace commeval::input {
namespace {

using Style = ListLayout::Style;

/// The length of "0:", "0>" or "Community 0:" at the start of a row, or 0.
size_t prefix_length(std::string_view row) {
  constexpr size_t kLongest = 64;
  const size_t mark = row.substr(0, kLongest).find_first_of(":>");
  if (mark == std::string_view::npos || mark == 0 || (mark + 1 < row.size() && !is_blank(row[mark + 1]))) return 0;
  const std::string_view name = trim(row.substr(0, mark));
  if (name.empty() || name.find_first_of("\t,;\"{") != std::string_view::npos) return 0;
  return name.find(' ') == std::string_view::npos || is_digit(name.back()) || name.back() == ')' ? mark + 1 : 0;
}

bool is_bracketed(Fields fields) {
  return !fields.empty() && fields.size() <= 2 && (is_list(fields.back()) || fields.back() == "set()") &&
         (fields.size() == 1 || !is_list(fields[0]));
}

class ListReader final : public RowReader {
 public:
  ListReader(const Setup& setup, const ListLayout& layout) : RowReader(setup), layout_(layout) {}

  Shape shape;
  u64 communities = 0;
  KeyColumn heads;
  KeyColumn heads_of_several;
  std::vector<std::string> names;

 private:
  void read_line(std::string_view line) override {
    if (layout_.style == Style::kPrefixed && !take_prefix(line)) return;
    const bool may_be_quick = layout_.style == Style::kPlain || layout_.style == Style::kPrefixed;
    if (may_be_quick && quick::list(line, layout_.separator, integers_)) {
      note_row(line, integers_.size(), !is_digit(line.back()) && line.back() != ' ', integers_[0]);
      rows.add_all(integers_.span(), static_cast<u32>(communities++));
      return;
    }
    Fields fields = without_empty(splitter.split(line));
    if (fields.empty()) return;
    if (layout_.style == Style::kNamed) {
      names.emplace_back(fields[0]);
      fields = fields.subspan(1);
    }
    if (layout_.style == Style::kBracketed) return read_brackets(line, fields);
    if (layout_.style != Style::kPlain && fields.size() == 1 && is_list(fields[0]))
      fields = items_of(fields[0], items_);
    if (!fields.empty()) note_row(line, fields.size(), splitter.ended_open(), member(fields[0]));
    add_community(fields);
  }

  /// False for a row with no community.
  bool take_prefix(std::string_view& line) {
    if (is_comment(line) || is_empty_row(line)) return false;
    const size_t length = prefix_length(line);
    if (length == 0) throw BadRow("this row lacks the prefix that the rows above have");
    heads.push_back(key_of(trim(line.substr(0, length - 1))));
    line = trim(line.substr(length));
    return true;
  }

  void read_brackets(std::string_view line, Fields fields) {
    if (!is_bracketed(fields)) throw BadRow("this row is not one closed list, as the rows above are");
    if (fields.back() == "set()") return;
    const Fields items = items_of(fields.back(), items_);
    // Python's print of all communities at once. Tuples are not opened, as they can be the nodes of a grid.
    if (!items.empty() && is_list(items[0]) && !items[0].starts_with('(')) {
      for (const std::string_view list : items) {
        if (!is_list(list) && list != "set()") throw BadRow(cite(list) + " stands among lists");
        if (list != "set()") add_community(items_of(list, inner_items_));
      }
      return;
    }
    if (!items.empty()) {
      shape.note(line, items.size(), false, lines_read);
      heads.push_back(fields.size() == 2 ? key_of(fields[0]) : member(items[0]));
    }
    add_community(items);
  }

  void note_row(std::string_view line, size_t fields, bool open, Key first) {
    shape.note(line, fields, open, lines_read);
    if (layout_.style != Style::kPlain) return;
    heads.push_back(first);
    if (fields > 1) heads_of_several.push_back(first);
  }

  void add_community(Fields members) {
    for (const std::string_view id : members) rows.add(member(id), communities);
    ++communities;
  }

  /// A member, perhaps with its share as in "7:0.5".
  Key member(std::string_view id) {
    if (Key key = 0; simd::plain_integer(id.data(), id.size(), key)) return key;
    const size_t colon = id.rfind(':');
    if (colon == std::string_view::npos) return node(id);
    const std::string_view name = trim(id.substr(0, colon));
    const std::string_view share = trim(id.substr(colon + 1));
    const double value = parse_number(share).value_or(-1);
    const bool marked = layout_.fuzzy || share.find('.') != std::string_view::npos;
    if (layout_.style == Style::kBracketed && id.find(": ") != std::string_view::npos && value >= 0) {
      throw BadRow(cite(id) + " is an entry of a Python dict; save the dict with json.dump");
    }
    if (value < 0 || value > 1 || !(marked || (value == 1 && parse_count(name)))) return node(id);
    if (value != 1) throw BadRow(cite(id) + " has a fuzzy share, but a node is in a community or not");
    return node(name);
  }

  static Fields items_of(std::string_view list, Buffer<std::string_view>& items) {
    items.clear();
    append_items(list, items);
    return items.span();
  }

  const ListLayout& layout_;
  Buffer<u32> integers_;
  Buffer<std::string_view> items_;
  Buffer<std::string_view> inner_items_;
};

/// Collective. Makes the rows with one name into one community, in the place of the first.
void join_by_name(const comm::Communicator& group, std::vector<std::string> names, Memberships& memberships) {
  names = all_gather_texts(group, std::move(names));
  group.agree([&] {
    std::unordered_map<std::string_view, u32> places;
    Buffer<u32> place_of_row;
    for (const std::string& name : names) {
      const auto [entry, is_new] = places.emplace(name, static_cast<u32>(places.size()));
      if (is_new) memberships.community_names.push_back(name);
      place_of_row.push_back(entry->second);
    }
    for (PairBlock& block : memberships.rows) {
      for (u32& community : block.second.low) community = place_of_row[community];
    }
  });
}

Style style_of(const Sample& sample, size_t titles = 0) {
  const auto all_rows = [&](const auto& test) {
    return sample.rows.size() > titles && std::ranges::all_of(std::span(sample.rows).subspan(titles), test);
  };
  if (all_rows([](const Sample::Row& row) { return prefix_length(row.text) > 0; })) return Style::kPrefixed;
  const auto has_brackets = [&](const Sample::Row& row) {
    const std::string_view text = trim(row.text);
    const bool cut_short = row.next.offset == row.start.offset + row.text.size() && !sample.complete;
    if (cut_short) return text.substr(0, 32).find_first_of("([{") != std::string_view::npos;
    if (text.empty() ||
        text.substr(text.size() - std::min<size_t>(text.size(), 2)).find_first_of(")]}") == std::string_view::npos)
      return false;
    try {
      Splitter splitter(strongest_of(separators_in(text)));
      return is_bracketed(without_empty(splitter.split(text)));
    } catch (const BadRow&) {
      return false;
    }
  };
  return all_rows(has_brackets) ? Style::kBracketed : Style::kPlain;
}

/// Whether the first row is a title above rows with prefixes or brackets, and not the header of a table of lists.
bool has_title_above_marks(const Sample& sample) {
  if (sample.rows.size() < 3 || style_of(sample) != Style::kPlain) return false;
  const std::string_view title = sample.opening();
  const std::string_view below = sample.rows[1].text;
  if (title.empty() || count_numbers(title, " \t,;") > 0 || title.find_first_of("\t([{") != kNowhere) return false;
  const Style style = style_of(sample, 1);
  return style == Style::kPrefixed ||
         (style == Style::kBracketed && (is_list(trim(below)) || below.find('\t') != kNowhere));
}

Candidates open_lists(CommunityInput& input, Style style) {
  const Sample& sample = input.sample();
  if (sample.rows.empty()) refuse_empty(input.source);
  const auto says_fuzzy = [](const std::string& comment) { return comment.find("fuzzy: 1") != std::string::npos; };
  ListLayout layout{sample.strongest_separator(), sample.rows[0].start, style,
                    std::any_of(sample.comments.begin(), sample.comments.end(), says_fuzzy)};
  if (style == Style::kPrefixed) {
    const std::string_view row = sample.rows[0].text;
    layout.separator = strongest_of(separators_in(row.substr(prefix_length(row))));
  }
  ListRows lists = read_list_rows(input.source, layout);
  if (lists.shape.separator != layout.separator) {
    layout.separator = lists.shape.separator;
    lists = read_list_rows(input.source, layout);
  }
  if (!input.told()) refuse_doubtful_lists(input, layout, lists);
  const char* marks = style == Style::kPrefixed ? "with prefixes" : "";
  lists.memberships.origin = input.source.origin(
      style == Style::kNamed ? "named-lines" : "lines",
      {style == Style::kBracketed ? "in brackets" : describe(layout.separator), marks, input.title_note()});
  return hold(std::move(lists.memberships));
}

}  // namespace

ListRows read_list_rows(Source& source, const ListLayout& layout) {
  Pass<ListReader> pass(source, layout.start, layout.separator, layout);
  if (pass.total(&ListReader::communities) > kMaxCommunities) {
    throw Error(source.path(), fmt::format("over {} communities, the limit", kMaxCommunities));
  }
  ListRows lists;
  lists.shape = shape_of(source.group(), pass.readers);
  Collected collected = pass.take_renumbered(&PairBlock::second, &ListReader::communities);
  if (source.group().all(collected.rows.empty())) refuse_empty(source);
  lists.memberships.rows = std::move(collected.rows);
  lists.memberships.names = std::move(collected.names);
  std::vector<std::string> names;
  for (ListReader& reader : pass.readers) {
    lists.heads.push_back(std::move(reader.heads));
    lists.heads_of_several.push_back(std::move(reader.heads_of_several));
    std::move(reader.names.begin(), reader.names.end(), std::back_inserter(names));
  }
  if (layout.style == Style::kNamed) join_by_name(source.group(), std::move(names), lists.memberships);
  return lists;
}

bool is_marked_lines(CommunityInput& input) {
  return style_of(input.sample()) != Style::kPlain || has_title_above_marks(input.sample());
}

Candidates open_lines(CommunityInput& input) {
  if (has_title_above_marks(input.sample())) input.set_titles(1);
  return open_lists(input, style_of(input.sample()));
}

Candidates open_named_lines(CommunityInput& input) { return open_lists(input, Style::kNamed); }

}  // namespace commeval::input
