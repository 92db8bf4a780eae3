#include <fmt/core.h>

#include <charconv>

#include "input/documents/document.hpp"
#include "input/limits.hpp"

namespace commeval::input {
namespace {

using Attributes = DocumentVisitor::Attributes;

bool is_space(char c) { return is_blank(c) || c == '\n' || c == '\r'; }

/// The character that "amp" or "#233" stands for; 0 if it is no entity.
u32 entity_value(std::string_view name) {
  constexpr std::string_view kCharacters = "&\"<>'";
  const std::vector<std::string_view> names = words_of("amp quot lt gt apos");
  const auto named = std::find(names.begin(), names.end(), name);
  if (named != names.end()) return static_cast<u32>(kCharacters[static_cast<size_t>(named - names.begin())]);
  if (!name.starts_with('#')) return 0;
  const bool hex = name.starts_with("#x");
  u32 value = 0;
  const char* end = name.data() + name.size();
  return std::from_chars(name.data() + (hex ? 2 : 1), end, value, hex ? 16 : 10).ptr == end && value < 0x110000 ? value
                                                                                                                : 0;
}

std::string without_entities(std::string_view text) {
  constexpr size_t kLongestEntity = 10;
  std::string plain;
  for (size_t i = 0; i < text.size(); ++i) {
    const size_t length = text[i] == '&' ? text.substr(i, kLongestEntity).find(';') : std::string_view::npos;
    const u32 value = length == std::string_view::npos ? 0 : entity_value(text.substr(i + 1, length - 1));
    if (value == 0) {
      plain += text[i];
    } else {
      append_utf8(plain, value);
      i += length;
    }
  }
  return plain;
}

/// GML is nested lists of keys and values: graph [ node [ id 1 ] edge [ source 1 target 2 ] ].
class GmlParser {
 public:
  explicit GmlParser(std::string_view text)
      : text_(text), at_(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0) {}

  /// Calls `visit(attributes)` for each list called `kind` in the graph.
  template <typename Visit>
  void for_each(std::string_view kind, const Visit& visit) {
    bool seen_graph = false;
    Attributes attributes;
    read_list(0, [&](std::string_view key) {
      if (lower_case(key) != "graph") return skip_list(1);
      if (std::exchange(seen_graph, true)) throw BadRow("a second graph starts here; keep one in the file");
      read_list(1, [&](std::string_view inner) {
        if (inner != kind) return skip_list(2);
        const size_t start = token_start_;
        attributes.clear();
        read_list(
            2, [&](std::string_view) { skip_list(3); }, &attributes);
        token_start_ = start;
        visit(attributes);
      });
    });
    if (!seen_graph) throw BadRow("a GML file needs 'graph [ ... ]'");
  }

  [[nodiscard]] u64 line() const { return line_at(text_, token_start_); }

 private:
  /// Reads up to the closing bracket. `open(key)` must read a list that starts; plain values go to `scalars`.
  void read_list(size_t depth, const std::function<void(std::string_view)>& open, Attributes* scalars = nullptr) {
    if (depth > kMaxDepth) throw BadRow(fmt::format("lists are nested over {} deep, the limit", kMaxDepth));
    for (std::string_view key = next(); key != (depth == 0 ? "" : "]"); key = next()) {
      if (key == "[" || key == "]") throw BadRow("a bracket stands where a key is expected");
      const std::string_view value = next();
      if (value.empty()) throw BadRow("the file ends inside a list; is it truncated?");
      if (value == "]") throw BadRow("the key " + cite(key) + " has no value");
      if (value == "[") {
        open(key);
      } else if (scalars != nullptr) {
        scalars->push_back({std::string(key), value[0] == '"' ? without_entities(value.substr(1, value.size() - 2))
                                                              : std::string(value)});
      }
    }
  }

  void skip_list(size_t depth) {
    read_list(depth, [&](std::string_view) { skip_list(depth + 1); });
  }

  /// A bracket, a string with its quotes, or a word; empty at the end.
  std::string_view next() {
    while (at_ < text_.size() && (is_space(text_[at_]) || text_[at_] == '#')) {
      at_ = text_[at_] == '#' ? std::min(text_.find('\n', at_), text_.size()) : at_ + 1;
    }
    if (at_ == text_.size()) return {};
    token_start_ = at_;
    const auto is_bracket = [](char c) { return c == '[' || c == ']'; };
    const char first = text_[at_++];
    if (first == '"') {
      const size_t close = text_.find('"', at_);
      if (close == std::string_view::npos) throw BadRow("a quote is not closed; is the file truncated?");
      at_ = close + 1;
    } else if (!is_bracket(first)) {
      while (at_ < text_.size() && !is_space(text_[at_]) && !is_bracket(text_[at_])) ++at_;
    }
    return text_.substr(token_start_, at_ - token_start_);
  }

  std::string_view text_;
  size_t at_;
  size_t token_start_ = 0;
};

template <typename Visit>
void for_each_list(const Source& source, std::string_view kind, const Visit& visit) {
  GmlParser parser(source.head());
  try {
    parser.for_each(kind, visit);
  } catch (const BadRow& bad) {
    throw Error(source.path(), parser.line(), bad.what());
  }
}

}  // namespace

std::string_view value_of(const Attributes& attributes, std::string_view lower_name) {
  for (const auto& [name, value] : attributes) {
    if (name.size() == lower_name.size() && lower_case(name) == lower_name) return value;
  }
  return {};
}

bool looks_like_gml(const Sample& sample) {
  constexpr size_t kRowsOfCredits = 4;
  for (size_t row = 0; row < std::min(sample.rows.size(), kRowsOfCredits); ++row) {
    const std::string text = lower_case(trim(sample.rows[row].text).substr(0, 64));
    if (!text.starts_with("graph")) {
      if (!text.starts_with("creator") && !text.starts_with("version")) return false;
      continue;
    }
    const std::string_view rest = trim(std::string_view(text).substr(5));
    return (rest.empty() && row + 1 < sample.rows.size() ? trim(sample.rows[row + 1].text) : rest).starts_with('[');
  }
  return false;
}

void parse_gml(const Source& source, DocumentVisitor& visitor) {
  for_each_list(source, "node", [&](const Attributes& node) {
    const std::string_view label = value_of(node, "label");
    visitor.node(value_of(node, "id"), label.empty() ? value_of(node, "name") : label, node);
  });
  // One attribute holds the weights of the whole file.
  std::string_view weight_name = "value";
  const auto note_weight = [&](const Attributes& edge) {
    if (!value_of(edge, "weight").empty()) weight_name = "weight";
  };
  if (source.head().find("eight") != std::string_view::npos) for_each_list(source, "edge", note_weight);
  for_each_list(source, "edge", [&](const Attributes& edge) {
    visitor.edge(value_of(edge, "source"), value_of(edge, "target"), value_of(edge, weight_name));
  });
}

}  // namespace commeval::input
