#include "input/communities/labels.hpp"

#include <fmt/core.h>

#include <cmath>
#include <unordered_map>

#include "input/key_sets.hpp"
#include "input/text/numbers.hpp"
#include "input/text/quick_rows.hpp"
#include "input/text/row_reader.hpp"

namespace commeval::input {
namespace {

class LabelReader final : public RowReader {
 public:
  LabelReader(const Setup& setup, const LabelLayout& layout, Spellings& label_spellings)
      : RowReader(setup), labels(label_spellings, decimal_comma()), layout_(layout) {}

  KeyMaker labels;
  Shape shape;
  u64 row_count = 0;
  u64 unassigned = 0;
  u64 marked_unassigned = 0;

 private:
  size_t read_quickly(std::string_view& lines) override {
    size_t count = 0;
    if (!layout_.node && layout_.label == 0) count = quick::singles(lines, row_count, rows);
    if (layout_.node == 0 && layout_.label == 1) {
      count = quick::pairs(lines, layout_.separator, {}, rows);
      const bool may_end_in_colon = !layout_.header && !layout_.tentative;
      if (count == 0 && !may_end_in_colon) {
        count = quick::keyed_pairs(lines, {layout_.separator, true, last_name(layout_.header)}, ids, rows);
      }
    }
    shape.note_plain(layout_.label + 1, lines_read, count);
    row_count += count;
    return count;
  }

  void read_line(std::string_view line) override {
    Fields fields = splitter.split(line);
    if (fields.empty()) return;
    if (layout_.header) {
      read_columns(fields);
    } else {
      if (fields.size() > 1 && (layout_.tentative || layout_.separator == Separator::kTab))
        fields = without_empty(fields);
      if (layout_.node && fields.size() == 2 && line.ends_with(' ')) fields = with_labels_apart(fields);
      shape.note(line, fields.size(), splitter.ended_open(), lines_read);
      layout_.node ? read_node_and_labels(fields) : read_single(line, fields);
    }
    ++row_count;
  }

  void release_text() override { labels.flush(); }

  /// In LFR's "id<TAB>label label " the labels stay one field if the id is text.
  Fields with_labels_apart(Fields fields) {
    if (layout_.separator != Separator::kTab || count_numbers(fields[1], " ") < 2) return fields;
    members_ = {fields[0]};
    members_.append(words_of(fields[1]));
    return members_.span();
  }

  void read_columns(Fields fields) {
    const size_t columns = layout_.header->names.size();
    if (columns > 1 && repeats(*layout_.header, fields)) throw BadRow("the header stands here again");
    const size_t needed = std::max(layout_.node.value_or(0), layout_.label) + 1;
    if (fields.size() > columns || (fields.size() < needed && !splitter.ended_open())) {
      throw BadRow(fmt::format("{} fields, where the header has {}", fields.size(), columns));
    }
    const auto cell = [&](size_t column) { return column < fields.size() ? fields[column] : std::string_view(); };
    if (!layout_.node) return add_cell(row_count, cell(layout_.label));
    if (!cell(*layout_.node).starts_with('[') || !is_list(cell(*layout_.node)))
      return add_cell(node(cell(*layout_.node)), cell(layout_.label));
    members_.clear();
    append_items(cell(*layout_.node), members_);
    for (const std::string_view member : members_) add_cell(node(member), cell(layout_.label));
  }

  void read_node_and_labels(Fields fields) {
    if (fields.size() == 1 && !splitter.ended_open()) {
      if (layout_.tentative) return;
      throw BadRow(
          fmt::format("the node {} has no label in this {} file", cite(fields[0]), describe(layout_.separator)));
    }
    if (!layout_.tentative && fields[0].ends_with(':')) fields[0].remove_suffix(1);
    const Key member = node(fields[0]);
    if (fields.size() == 1) ++unassigned;
    for (const std::string_view label : fields.subspan(1)) {
      if (fields.size() > 2 && !layout_.tentative && is_fraction(label)) {
        throw BadRow(cite(label) + " looks like a fuzzy share, but a node is in a community or not");
      }
      add_cell(member, label);
    }
  }

  void read_single(std::string_view line, Fields fields) {
    if (fields.size() == 1) return add_cell(row_count, fields[0]);
    if (layout_.tentative) return;
    if (count_numbers(line, " \t,;") > 0 || layout_.separator != Separator::kSpaces) {
      throw BadRow(fmt::format("{} fields, but a vector has one label a row", fields.size()));
    }
    add(row_count, trim(line));
  }

  void add_cell(Key member, std::string_view cell) {
    if (Key key = 0; simd::plain_integer(cell.data(), cell.size(), key)) return rows.add(member, key);
    if (!is_list(cell)) return add(member, cell);
    items_.clear();
    append_items(cell, items_);
    if (items_.empty()) ++unassigned;
    for (const std::string_view label : items_) add(member, label);
  }

  void add(Key member, std::string_view label) {
    if (means_unassigned(label)) {
      ++unassigned;
      marked_unassigned += u64{!label.empty()};
      return;
    }
    if (const std::optional<u64> integer = whole_number(label, decimal_comma())) return rows.add(member, *integer);
    if (!layout_.doubt.empty() && (is_digit(label[0]) || label[0] == '-' || label[0] == '.')) {
      const bool several = count_numbers(label, " ,;|") > 1;
      if (several || is_fraction(label)) {
        throw BadRow(fmt::format("the label {} looks like {}; give {} to read it as one label", cite(label),
                                 several ? "a list" : "a score or a share", layout_.doubt));
      }
    }
    rows.add(member, labels.key(label));
  }

  static bool is_fraction(std::string_view text) {
    const std::optional<double> number = parse_number(text);
    return number && std::isfinite(*number) && *number != std::floor(*number);
  }

  const LabelLayout& layout_;
  Buffer<std::string_view> members_;
  Buffer<std::string_view> items_;
};

/// Numbers by value, and then text by its bytes.
struct LabelOrder {
  bool is_text = true;
  long double value = 0;
  std::string spelling;

  explicit LabelOrder(std::string label) : spelling(std::move(label)) {
    const std::optional<double> number = parse_number(spelling);
    if (!number || !std::isfinite(*number)) return;
    is_text = false;
    const std::optional<u64> integer = parse_count(spelling);
    value = integer ? static_cast<long double>(*integer) : *number;
  }

  auto operator<=>(const LabelOrder&) const = default;
};

}  // namespace

LabelRows read_label_rows(Source& source, const LabelLayout& layout) {
  Spellings label_spellings;
  Pass<LabelReader> pass(source, layout.start, layout.separator, layout, label_spellings);
  LabelRows read;
  read.shape = shape_of(source.group(), pass.readers);
  read.marked_unassigned = pass.total(&LabelReader::marked_unassigned);
  const u64 rows = pass.total(&LabelReader::row_count);
  if (rows == 0) refuse_empty(source);
  if (!layout.node && rows > kMaxNodes) {
    throw Error(source.path(), fmt::format("a vector of {} rows; the limit is {}", rows, kMaxNodes));
  }
  Collected collected = layout.node ? pass.take() : pass.take_renumbered(&PairBlock::first, &LabelReader::row_count);
  read.memberships.rows = std::move(collected.rows);
  read.memberships.names = std::move(collected.names);
  if (!layout.node) read.memberships.vector_length = rows;
  read.memberships.could_be_cut_short = layout.node && pass.total(&LabelReader::unassigned) == 0;
  for (LabelReader& reader : pass.readers) reader.labels.move_names_to(read.label_names);
  label_spellings.refuse_collisions(source, read.label_names);
  return read;
}

void number_labels(const Source& source, const Names& label_names, Memberships& memberships) {
  const comm::Communicator& group = source.group();
  if (group.all(label_names.empty())) return;
  std::unordered_map<Key, std::string> mine;
  std::vector<std::string> spellings;
  group.agree([&] {
    for (const NameBlock& block : label_names) {
      for (size_t i = 0; i < block.keys.size(); ++i) mine.emplace(block.keys[i], block.text(i));
    }
    for (const PairBlock& block : memberships.rows) {
      for (size_t i = 0; i < block.size(); ++i) {
        if (const Key key = block.second[i]; key < kTextKeyBit || !mine.contains(key)) mine.try_emplace(key);
      }
    }
    for (auto& [key, spelling] : mine)
      spellings.push_back(spelling.empty() ? spelling = std::to_string(key) : spelling);
  });
  spellings = all_gather_texts(group, std::move(spellings));

  group.agree([&] {
    std::vector<LabelOrder> order(std::make_move_iterator(spellings.begin()), std::make_move_iterator(spellings.end()));
    std::sort(order.begin(), order.end());
    order.erase(std::unique(order.begin(), order.end()), order.end());
    std::unordered_map<Key, u32> places;
    for (const auto& [key, spelling] : mine) {
      places[key] =
          static_cast<u32>(std::lower_bound(order.begin(), order.end(), LabelOrder(spelling)) - order.begin());
    }
    parallel_for(memberships.rows.size(), [&](size_t block) {
      KeyColumn& labels = memberships.rows[block].second;
      for (size_t i = 0; i < labels.size(); ++i) labels.low[i] = places.find(labels[i])->second;
      labels.high = {};
    });
    for (LabelOrder& label : order) memberships.community_names.push_back(std::move(label.spelling));
  });
}

Memberships finish(const Source& source, LabelRows rows, Origin origin) {
  number_labels(source, rows.label_names, rows.memberships);
  rows.memberships.origin = std::move(origin);
  return std::move(rows.memberships);
}

void refuse_empty(const Source& source) { throw Error(source.path(), "the file has no communities"); }

}  // namespace commeval::input
