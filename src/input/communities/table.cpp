/// Tables whose header names the columns of nodes and labels.

#include <fmt/core.h>

#include <set>

#include "input/communities/column_names.hpp"
#include "input/communities/formats.hpp"
#include "input/communities/labels.hpp"
#include "input/text/numbers.hpp"

namespace commeval::input {
namespace {

/// The bytes of rows from which a table's header is told.
constexpr size_t kTableSampleBytes = 8 << 10;

std::vector<size_t> label_columns_by_name(const Header& header) {
  std::vector<size_t> columns = header.columns_named(kLabelNames);
  if (!columns.empty()) return columns;
  columns = header.columns_named(kVagueLabelNames);
  // Beside Id, Gephi's Label is the node's own name.
  if (header.names.size() > 2 && !header.columns_named("id").empty()) {
    std::erase_if(columns, [&](size_t column) { return plain_name(header.names[column]) == "label"; });
  }
  return columns;
}

/// A tab or semicolon in a few cells does not make it the separator.
Separator separator_of_table(const Sample& sample) {
  const Separator common = sample.common_separator();
  return common == Separator::kSpaces ? sample.strongest_separator() : common;
}

/// A sample long enough to tell a header from data, and its header if it has one.
class Table {
 public:
  explicit Table(CommunityInput& input)
      : input_(input),
        sample_(input.source, kTableSampleBytes),
        separator_(separator_of_table(sample_)),
        cells_(sample_, separator_) {
    header_ = find_header(cells_, [&](const Header& header) { return is_familiar(header); });
    // One line of text above lists of numbers has no columns to name.
    if (header_ && !is_familiar(*header_) && !has_columns()) header_.reset();
  }

  [[nodiscard]] bool has_header() const { return header_.has_value(); }

  Candidates open() {
    if (cells_.rows.empty() || cells_.rows[0].empty()) refuse_empty(input_.source);
    if (!header_) header_ = header_at(cells_, 0);
    LabelLayout layout;
    layout.separator = separator_;
    layout.start = sample_.rows[header_->row].next;
    layout.header = header_;
    const bool chosen = !input_.options.label_columns.empty();
    if (!input_.told() && !chosen) layout.doubt = input_.options.format_option + " table";
    const std::vector<size_t> labels = label_columns();
    layout.node = node_column(labels);

    std::vector<Memberships> candidates;
    for (const size_t label : labels) {
      layout.label = label;
      LabelRows read = read_label_rows(input_.source, layout);
      const Origin origin = input_.source.origin(layout.node ? "table" : "vector",
                                                 {describe(separator_), fmt::format("header on line {}", line()),
                                                  layout.node ? "nodes from " + cite(header_->names[*layout.node]) : "",
                                                  "labels from " + cite(header_->names[label])});
      candidates.push_back(finish(input_.source, std::move(read), origin));
      if (labels.size() > 1) candidates.back().part = header_->names[label];
    }
    return hold(std::move(candidates));
  }

 private:
  [[nodiscard]] bool is_familiar(const Header& header) const {
    const std::vector<std::string>& chosen = input_.options.label_columns;
    const auto is_column = [&](const std::string& name) { return !is_numeric(name) && header.column_called(name); };
    if (std::any_of(chosen.begin(), chosen.end(), is_column)) return true;
    const bool names_nodes = !header.columns_named(kNodeNames).empty() || header.names[0].empty();
    const bool names_labels = !header.columns_named(kLabelNames).empty();
    const bool vaguely = !header.columns_named(kVagueLabelNames).empty();
    if (names_nodes && (names_labels || vaguely)) return true;
    if (std::any_of(header.names.begin(), header.names.end(), is_numeric) || !has_columns(header)) return false;
    // Above rows that are one wider, as R writes them, only numbers tell a header from a list of nodes.
    const bool narrower = cells_.rows[header.row].size() < header.names.size();
    if (narrower && !is_numeric_below(cells_, header.row, header.names.size() - 1)) return false;
    return (names_nodes || names_labels || vaguely) && !repeats_below(header);
  }

  [[nodiscard]] std::span<const Cells::Row> rows_below(const Header& header) const {
    return std::span(cells_.rows).subspan(header.row + 1);
  }

  [[nodiscard]] bool repeats_below(const Header& header) const {
    const std::span below = rows_below(header);
    return std::any_of(below.begin(), below.end(), [&](const Cells::Row& row) {
      return !row.empty() && (row[0] == header.names[0] || row.back() == header.names.back());
    });
  }

  [[nodiscard]] bool has_columns() const { return has_columns(*header_); }

  /// Whether no row below is wider than the header, and most are as wide.
  [[nodiscard]] bool has_columns(const Header& header) const {
    size_t full = 0;
    for (size_t row = header.row + 1; row < cells_.rows.size(); ++row) {
      if (cells_.rows[row].size() > header.names.size()) return false;
      full += size_t{cells_.widths[row] >= header.names.size()};
    }
    return 2 * full > rows_below(header).size() || (header.names.size() <= 2 && separator_ != Separator::kSpaces);
  }

  [[nodiscard]] u64 line() const { return sample_.rows[header_->row].start.line; }

  [[noreturn]] void refuse(const std::string& cause) const {
    throw Error(input_.source.path(), line(), cause + "; the columns are " + cite_all(header_->names));
  }

  [[nodiscard]] std::vector<size_t> label_columns() const {
    const Header& header = *header_;
    const size_t named_columns = header.names.size() - size_t{header.has_index()};
    std::vector<size_t> columns;
    for (const std::string& name : input_.options.label_columns) {
      const std::optional<size_t> column = header.column_called(name);
      // The option also reaches other files of a run, such as a truth with just the two columns.
      if (!column && named_columns > 2) {
        refuse("--label-column " + cite(name) + " is not in the header");
      }
      if (column) columns.push_back(*column);
    }
    if (!columns.empty()) return columns;

    columns = label_columns_by_name(header);
    if (columns.size() == 1) return columns;
    if (named_columns > 2 || (columns.size() == 2 && header.has_index())) {
      refuse(columns.empty() ? "no column is plainly the community, so give --label-column"
                             : "several columns could be the community, so give --label-column");
    }
    const std::vector<size_t> nodes = header.columns_named(kNodeNames);
    const size_t last = header.names.size() - 1;
    return {nodes == std::vector{last} && last > 0 && columns.empty() ? last - 1 : last};
  }

  /// Empty for a table of labels alone.
  [[nodiscard]] std::optional<size_t> node_column(const std::vector<size_t>& labels) const {
    const Header& header = *header_;
    const auto is_free = [&](size_t column) { return std::find(labels.begin(), labels.end(), column) == labels.end(); };
    for (const size_t column : header.columns_named(kNodeNames)) {
      if (is_free(column)) return column;
    }
    std::vector<size_t> free;
    for (size_t column = 0; column < header.names.size(); ++column) {
      if (is_free(column)) free.push_back(column);
    }
    if (free.empty()) return std::nullopt;
    const size_t column = header.has_index() && free.size() == 2 ? free[1] : free[0];
    const bool index_or_other = header.has_index() && free.size() > 2;
    if (header.names.size() > 2 && (index_or_other || mostly_repeats(column)) && !input_.told()) {
      refuse("no column is plainly the node, so name one 'node', or give " + input_.options.format_option +
             " table for " + (column == 0 ? "the first" : cite(header.names[column])));
    }
    return column;
  }

  [[nodiscard]] bool mostly_repeats(size_t column) const {
    std::set<std::string_view> values;
    for (const Cells::Row& row : rows_below(*header_)) values.insert(column < row.size() ? row[column] : "");
    return 2 * values.size() <= rows_below(*header_).size();
  }

  CommunityInput& input_;
  Sample sample_;
  Separator separator_;
  Cells cells_;
  std::optional<Header> header_;
};

}  // namespace

bool is_table(CommunityInput& input) {
  // A header has no row of digits above it, which settles most files at a glance.
  const std::string_view opening = input.sample().opening().substr(0, 64);
  const bool all_digits = opening.find_first_not_of("0123456789 \t,;") == std::string_view::npos;
  return !opening.empty() && !(all_digits && is_digit(input.sample().rows[0].text[0])) && Table(input).has_header();
}

Candidates open_table(CommunityInput& input) { return Table(input).open(); }

}  // namespace commeval::input
