#include <fmt/core.h>

#include <numeric>

#include "commeval/core/accumulate.hpp"
#include "input/communities/formats.hpp"
#include "input/communities/labels.hpp"
#include "input/key_sets.hpp"
#include "input/limits.hpp"
#include "input/text/numbers.hpp"
#include "input/text/row_reader.hpp"
#include "input/text/sections.hpp"

namespace commeval::input {
namespace {

/// A module's numbers from the root down, four bytes each and high byte first, so that paths sort as text.
using Path = std::string;
constexpr size_t kStepBytes = 4;

std::string spell(std::string_view path) {
  std::string text;
  for (; !path.empty(); path.remove_prefix(kStepBytes)) {
    text += (text.empty() ? "" : ":") + std::to_string(__builtin_bswap32(simd::load<u32>(path.data())));
  }
  return text;
}

struct TreeLayout {
  u64 end = ~u64{0};  ///< Of the rows, where *Links starts.

  /// Which of the fields after the name is the node, if the comment names more than one.
  std::optional<size_t> node_field;
};

/// Collects (node, number of its path in `modules`).
class TreeReader final : public RowReader {
 public:
  TreeReader(const Setup& setup, const TreeLayout& layout) : RowReader(setup), layout_(layout) {}

  std::vector<Path> modules;
  u64 module_count = 0;

 private:
  void read_line(std::string_view line) override {
    if (line_offset() >= layout_.end || is_comment(line) || trim(line).empty()) return;
    const std::string_view path = take_word(line);
    const size_t rank = path.rfind(':');
    if (rank == std::string_view::npos || !parse_count(path.substr(rank + 1))) refuse_path(path);
    if (modules.empty() || path.substr(0, rank) != latest_) {
      latest_ = path.substr(0, rank);
      modules.push_back(parse_path(path));
      ++module_count;
    }
    rows.add(node(id_in(line)), module_count - 1);
  }

  [[noreturn]] static void refuse_path(std::string_view path) {
    throw BadRow("expected a path such as 1:2:3, not " + cite(path));
  }

  /// Without its last number, which ranks the node within its module.
  static Path parse_path(std::string_view text) {
    Path path;
    std::string_view rest = text;
    for (size_t colon = rest.find(':'); colon != std::string_view::npos; colon = rest.find(':')) {
      const u64 number = parse_count(rest.substr(0, colon)).value_or(kNone);
      if (number >= kNone) refuse_path(text);
      if (path.size() == kMaxDepth * kStepBytes) throw BadRow(fmt::format("over {} levels, the limit", kMaxDepth));
      for (int shift = 24; shift >= 0; shift -= 8) path += static_cast<char>(number >> shift);
      rest.remove_prefix(colon + 1);
    }
    return path;
  }

  /// From what follows the path: flow, "name", and then the id, which the oldest files lack.
  [[nodiscard]] std::string_view id_in(std::string_view row) const {
    const size_t open = row.find('"');
    const size_t close = row.rfind('"');
    if (open == close) throw BadRow("expected the node's name in quotes; is the file truncated?");
    std::string_view after = trim(row.substr(close + 1));
    const std::string_view name = row.substr(open + 1, close - open - 1);
    if (after.empty() && layout_.node_field) throw BadRow("the node id is missing; is the file truncated?");
    if (after.empty() || after == name) return name;
    if (!layout_.node_field && count_numbers(after, " \t") > 1) {
      throw BadRow("several ids follow the name, and no comment '# path flow name ...' says which is the node's");
    }
    for (size_t skipped = 0; skipped < layout_.node_field.value_or(0); ++skipped) static_cast<void>(take_word(after));
    return take_word(after);
  }

  const TreeLayout& layout_;
  std::string latest_;
};

/// The columns that a comment such as "path flow name state_id node_id" has after the name.
std::optional<Header> columns_after_name(const Sample& sample) {
  for (const std::string& comment : sample.comments) {
    if (!comment.starts_with("path flow")) continue;
    const std::vector<std::string_view> words = words_of(comment);
    const auto name = std::find(words.begin(), words.end(), "name");
    if (name != words.end()) return Header{0, {name + 1, words.end()}};
  }
  return std::nullopt;
}

/// The level that cuts every path at `depth`. `order` sorts `modules`.
Memberships cut_at(size_t depth, const Collected& leaves, const std::vector<Path>& modules,
                   const std::vector<u32>& order) {
  Memberships level;
  Buffer<u32> community_of(modules.size());
  std::string_view latest;
  for (const u32 module : order) {
    const std::string_view path = std::string_view(modules[module]).substr(0, depth * kStepBytes);
    if (path != std::exchange(latest, path)) level.community_names.push_back(spell(path));
    community_of[module] = static_cast<u32>(level.community_names.size() - 1);
  }
  for (const PairBlock& block : leaves.rows) {
    PairBlock& copy = level.rows.emplace_back();
    copy.first = {Buffer<u32>::copy_of(block.first.low.span()), Buffer<u32>::copy_of(block.first.high.span())};
    copy.second.low = tabulate(block.size(), [&](size_t i) { return community_of[block.second.low[i]]; });
  }
  for (const NameBlock& block : leaves.names) level.names.push_back(block.copy());
  return level;
}

}  // namespace

bool is_infomap_tree(CommunityInput& input) {
  std::string_view row = input.sample().opening();
  const std::string_view path = take_word(row);
  return path.find(':') != std::string_view::npos && !path.ends_with(':') && count_numbers(path, ":") > 1 &&
         is_numeric(take_word(row)) && row.find('"') != std::string_view::npos;
}

Candidates open_infomap_tree(CommunityInput& input) {
  const Sample& sample = input.sample();
  if (sample.rows.empty()) refuse_empty(input.source);
  const Position start = sample.rows[0].start;
  TreeLayout layout;
  if (const std::optional<Header> columns = columns_after_name(sample); columns && !columns->names.empty()) {
    const std::vector<size_t> nodes = columns->columns_named("nodeid physicalid node id");
    if (nodes.empty()) throw Error(input.source.path(), "the file has state ids, but no node ids");
    layout.node_field = nodes[0];
  }
  for (const Section& links : find_sections(input.source, start, 1)) layout.end = links.start.offset;

  Pass<TreeReader> pass(input.source, start, Separator::kSpaces, layout);
  const Collected leaves = pass.take_renumbered(&PairBlock::second, &TreeReader::module_count);
  std::vector<Path> modules;
  for (TreeReader& reader : pass.readers)
    std::move(reader.modules.begin(), reader.modules.end(), std::back_inserter(modules));
  modules = all_gather_texts(input.group, std::move(modules));
  if (modules.empty()) refuse_empty(input.source);

  const Origin origin = input.source.origin("infomap-tree");
  std::vector<Memberships> levels;
  input.group.agree([&] {
    std::vector<u32> order(modules.size());
    std::iota(order.begin(), order.end(), 0U);
    std::sort(order.begin(), order.end(), [&](u32 a, u32 b) { return modules[a] < modules[b]; });
    size_t deepest = 0;
    for (const Path& path : modules) deepest = std::max(deepest, path.size() / kStepBytes);
    for (size_t depth = deepest; depth > 0; --depth) {
      Memberships level = cut_at(depth, leaves, modules, order);
      level.origin = origin;
      // A level only merges those below it, so one with as many modules is the same.
      if (levels.empty() || levels.back().community_names.size() != level.community_names.size())
        levels.push_back(std::move(level));
    }
  });
  return hold_levels(std::move(levels));
}

}  // namespace commeval::input
