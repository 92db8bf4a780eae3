#include <fmt/core.h>
#include <simdjson.h>

#include "input/communities/builder.hpp"
#include "input/communities/column_names.hpp"
#include "input/communities/formats.hpp"
#include "input/key_sets.hpp"
#include "input/limits.hpp"
#include "input/text/numbers.hpp"

namespace commeval::input {
namespace {

namespace dom = simdjson::dom;

/// Python's json module writes NaN and Infinity, which are no JSON; they become null.
std::string with_nulls(std::string_view text) {
  std::string strict;
  bool in_string = false;
  for (size_t i = 0; i < text.size(); ++i) {
    const std::string_view rest = text.substr(i);
    const size_t word = in_string ? 0 : rest.starts_with("NaN") ? 3 : rest.starts_with("Infinity") ? 8 : 0;
    const size_t length = word != 0 ? word : in_string && rest[0] == '\\' ? 2 : 1;
    strict += word != 0 ? "null" : rest.substr(0, length);
    in_string ^= rest[0] == '"';
    i += length - 1;
  }
  return strict;
}

dom::element parse(dom::parser& parser, std::string_view text) {
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  dom::element root;
  simdjson::error_code status = parser.allocate(text.size(), kMaxDepth);
  if (status == simdjson::SUCCESS) status = parser.parse(text.data(), text.size()).get(root);
  if (status != simdjson::SUCCESS && status != simdjson::DEPTH_ERROR) status = parser.parse(with_nulls(text)).get(root);
  if (status == simdjson::DEPTH_ERROR)
    throw BadRow(fmt::format("the JSON is nested over {} deep, the limit", kMaxDepth));
  if (status != simdjson::SUCCESS)
    throw BadRow(fmt::format("the JSON is malformed or truncated. {}", simdjson::error_message(status)));
  return root;
}

/// A node id or a label.
std::string text_of(dom::element value) {
  if (value.is_string()) return std::string(value.get_string().value_unsafe());
  if (value.is_null()) return {};
  if (value.is_array() || value.is_object())
    throw BadRow("expected a node or a label, not " + cite(simdjson::minify(value)));
  if (value.is_bool() || value.type() != dom::element_type::DOUBLE) return simdjson::minify(value);
  return spell_whole(value.get_double().value_unsafe());
}

enum class Form : u8 { kLists, kLabels, kNodeToLabel, kNameToList, kRecords };

/// The forms that JSON holds communities in, told apart and read on the first rank.
class JsonReader {
 public:
  void open(std::string_view text, const std::vector<std::string>& label_columns) {
    root_ = parse(parser_, text);
    label_columns_ = label_columns;
    // CDlib's object, and others like it. Its other fields are not trusted.
    if (root_.is_object()) {
      for (const auto [name, value] : dom::object(root_)) {
        const bool wanted = label_columns.empty() ? is_among(name, "communities clusters partition membership labels")
                                                  : name == label_columns[0];
        if (wanted && (value.is_array() || value.is_object())) {
          root_ = value;
          break;
        }
      }
    }
    form = form_of_root();
    if (form != Form::kNameToList) return;
    for (const auto [name, list] : dom::object(root_)) {
      names.push_back(key_of(name));
      for (const dom::element item : items_of(list)) items.push_back(key_of(text_of(item)));
    }
  }

  /// `names_are_nodes` settles kNameToList.
  void read(MembershipBuilder& builder, bool names_are_nodes) {
    if (form == Form::kNodeToLabel || form == Form::kNameToList) return read_object(builder, names_are_nodes);
    for (const dom::element item : items_of(root_)) {
      if (form == Form::kLabels) builder.add_labelled(length, text_of(item));
      if (form == Form::kRecords) read_record(builder, item);
      if (form == Form::kLists) {
        shape.note_plain(items_of(item).size(), 0, 1);
        for (const dom::element member : items_of(item)) builder.add(builder.node(text_of(member)), length);
      }
      ++length;
    }
  }

  Form form = Form::kLists;
  u64 length = 0;
  Shape shape;  ///< Of kLists.

  /// Of kNameToList.
  KeyColumn names;
  KeyColumn items;

 private:
  static dom::array items_of(dom::element list) {
    if (!list.is_array()) throw BadRow("expected a list, not " + cite(simdjson::minify(list)));
    return list.get_array().value_unsafe();
  }

  [[nodiscard]] Form form_of_root() const {
    if (root_.is_object()) {
      const dom::object object = dom::object(root_);
      size_t lists = 0;
      for (const auto [name, value] : object) lists += size_t{value.is_array()};
      return lists == 0 ? Form::kNodeToLabel : Form::kNameToList;
    }
    const dom::array list = items_of(root_);
    if (list.size() == 0 || (*list.begin()).is_array()) return Form::kLists;
    return (*list.begin()).is_object() ? Form::kRecords : Form::kLabels;
  }

  void read_object(MembershipBuilder& builder, bool names_are_nodes) const {
    for (const auto [name, value] : dom::object(root_)) {
      if (form == Form::kNodeToLabel) {
        builder.add_labelled(builder.node(name), text_of(value));
        continue;
      }
      for (const dom::element item : items_of(value)) {
        const std::string text = text_of(item);
        builder.add_labelled(builder.node(names_are_nodes ? name : text), names_are_nodes ? text : name);
      }
    }
  }

  /// {"node": 1, "community": 0}, as pandas and R write a table.
  void read_record(MembershipBuilder& builder, dom::element record) const {
    std::optional<dom::element> node;
    std::optional<dom::element> label;
    if (record.is_object()) {
      for (const auto [name, value] : dom::object(record)) {
        const std::string plain = plain_name(name);
        if (is_among(plain, "node nodeid vertex") || (!node && plain == "id")) node = value;
        if (label_columns_.empty() ? is_among(plain, kLabelNames) : name == label_columns_[0]) label = value;
      }
    }
    if (!node || !label)
      throw BadRow("a record needs a 'node' and a 'community' or --label-column, unlike " +
                   cite(simdjson::minify(record)));
    builder.add_labelled(builder.node(text_of(*node)), text_of(*label));
  }

  dom::parser parser_;
  dom::element root_;
  std::vector<std::string> label_columns_;
};

/// Collective. Whether an object of lists gives each node its labels, or each community its nodes.
bool names_are_nodes(const CommunityInput& input, const JsonReader& json) {
  const u64 names = input.group.sum(json.names.size());
  const u64 items = count_distinct(input.group, {&json.items});
  if (const KnownNodes* nodes = input.options.known) {
    const bool names_fit = nodes->count({&json.names}).known == names;
    const bool items_fit = nodes->count({&json.items}).known == items;
    if (names_fit != items_fit && (names_fit ? names > items : items > names)) return names_fit;
    if (!names_fit && items_fit) return false;
  }
  // There are far more nodes than communities, or the file is in doubt.
  if (names < 2 * items && items < 2 * names) {
    throw Error(input.source.path(),
                "the keys could be nodes with their labels, or communities with their nodes; save a list of lists");
  }
  return names > items;
}

/// Collective. Lists of one length may be [node, label] pairs, or label vectors.
void refuse_lists_of_labels(const CommunityInput& input, const Shape& shape, const Memberships& lists) {
  if (input.options.known == nullptr || shape.narrowest != shape.widest || shape.widest < 2) return;
  const u64 nodes = input.options.known->node_count();
  const auto has_few_values = [&] {
    return count_distinct(input.group, columns_of(lists.rows, &PairBlock::first)) < nodes;
  };
  if (shape.widest == 2 ? shape.rows == nodes : (shape.widest == nodes || shape.rows == nodes) && has_few_values()) {
    throw Error(input.source.path(),
                "the lists seem to hold labels; save one list of labels or an object from node to "
                "label, or give " +
                    input.options.format_option + " json if they are communities");
  }
}

/// Whether the first value is spelled as in JSON, and not as Python prints sets, strings and NumPy's integers.
bool opens_as_json(std::string_view text) {
  const size_t first = text.find_first_not_of("[{ \t\r\n");
  if (first == std::string_view::npos) return true;
  const std::string_view value = text.substr(first);
  if (value[0] == '"' || value[0] == '}') return true;
  const bool plain =
      is_digit(value[0]) || value[0] == '-' || value[0] == ']' || value.starts_with("null") || value.starts_with("NaN");
  // NumPy prints an array without commas.
  const size_t next = value.find_first_not_of(" \t\r\n", value.find_first_of(" \t\r\n,]"));
  return plain && text[text.find_last_of("[{", first)] == '[' &&
         (next == std::string_view::npos || !is_digit(value[next]));
}

/// Collective. Whether the first row is a whole list of nodes, with another row after it.
bool has_a_list_a_row(Source& source, size_t start) {
  while (true) {
    const std::string_view text = source.head().substr(start);
    const size_t end = text.find('\n');
    if (text.find_first_not_of(" \t\r\n", end) != std::string_view::npos) return is_list(trim(text.substr(0, end)));
    if (source.head_is_whole() || text.size() > kMaxLineBytes) return false;
    source.grow_head();
  }
}

}  // namespace

bool is_json(CommunityInput& input) {
  const std::string_view opening = input.sample().opening();
  if (!opening.starts_with('[') && !opening.starts_with('{')) return false;
  const size_t start = input.sample().rows[0].start.offset;
  if (!opens_as_json(input.source.head().substr(start))) return false;
  const bool flat = opening[0] == '[' && opening.substr(0, 8).find_first_of("[{", 1) == std::string_view::npos;
  return !flat || !has_a_list_a_row(input.source, start);
}

Candidates open_json(CommunityInput& input) {
  if (input.options.label_columns.size() > 1) throw Error(input.source.path(), "JSON takes one --label-column at most");
  JsonReader json;
  input.source.parse_whole([&] { json.open(input.source.head(), input.options.label_columns); });
  input.group.broadcast_value(json.form);
  const bool by_node = json.form == Form::kNameToList && names_are_nodes(input, json);
  MembershipBuilder builder;
  input.source.parse_whole([&] { json.read(builder, by_node); });
  constexpr std::array kFormNames{"list of lists", "list of labels", "node to label", "community to nodes", "records"};
  const char* details = by_node ? "node to labels" : kFormNames.at(static_cast<size_t>(json.form));
  Memberships memberships = builder.finish(input.source, input.source.origin("json", {details}));
  if (json.form == Form::kLists && !input.told())
    refuse_lists_of_labels(input, input.group.sum(json.shape), memberships);
  if (json.form == Form::kLabels) memberships.vector_length = input.group.sum(json.length);
  if (!memberships.vector_length && input.group.all(memberships.rows.empty())) refuse_empty(input.source);
  return hold(std::move(memberships));
}

}  // namespace commeval::input
