#include "results/filter.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "commeval/core/error.hpp"

namespace commeval::results {
namespace {

/// Longer ones first, so that "<=" is not read as "<".
constexpr std::array<std::string_view, 9> kOperators{"==", "!=", "!~", "<=", ">=", "=", "<", ">", "~"};

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

std::string_view unquoted(std::string_view text) {
  const bool quoted = text.size() > 1 && (text[0] == '"' || text[0] == '\'') && text.back() == text[0];
  return quoted ? text.substr(1, text.size() - 2) : text;
}

}  // namespace

Filter::Filter(std::string_view text) : text_(text) {
  const size_t start = std::min(text.find_first_of("=!<>~"), text.size());
  const std::string_view rest = text.substr(start);
  const auto* found = std::ranges::find_if(kOperators, [&](std::string_view name) { return rest.starts_with(name); });
  column_ = trimmed(text.substr(0, start));
  if (found == kOperators.end() || column_.empty()) {
    throw Error(
        fmt::format("--filter '{}' is not a condition such as 'nf1>0.5', 'algorithm=louvain' or "
                    "'candidate~seed1'; quote it, or the shell takes < and > for itself",
                    text));
  }
  operator_ = *found;
  value_ = unquoted(trimmed(rest.substr(found->size())));
}

void Filter::apply(const Table& table, Rows& rows) const {
  const Column& column = column_named(table, column_);
  if (operator_.ends_with('~')) {
    apply_pattern(column, rows);
  } else if (operator_[0] == '<' || operator_[0] == '>') {
    apply_order(column, rows);
  } else {
    apply_equality(column, rows);
  }
}

std::vector<std::string> Filter::alternatives() const {
  std::vector<std::string> values;
  for (size_t start = 0, comma = 0; comma != std::string::npos; start = comma + 1) {
    comma = value_.find(',', start);
    values.emplace_back(trimmed(std::string_view(value_).substr(start, comma - start)));
  }
  return values;
}

double Filter::number(const std::string& text) const {
  if (const std::optional<double> value = store::parse_number(text)) return *value;
  throw Error(fmt::format("--filter '{}': {} holds numbers, and '{}' is not one", text_, column_, text));
}

void Filter::apply_pattern(const Column& column, Rows& rows) const {
  const bool is_glob = value_.find_first_of("*?[") != std::string::npos;
  const bool wanted = operator_ == "~";
  std::string text;
  std::erase_if(rows, [&](size_t row) {
    text.clear();
    column.append_text(text, row);
    const bool found =
        text.find(value_) != std::string::npos || (is_glob && fnmatch(value_.c_str(), text.c_str(), 0) == 0);
    return found != wanted;
  });
}

void Filter::apply_equality(const Column& column, Rows& rows) const {
  const bool wanted = operator_ != "!=";
  std::vector<std::string> texts = alternatives();
  if (column.is_text()) {
    texts.push_back(value_);
    std::erase_if(rows, [&](size_t row) { return (std::ranges::count(texts, column.texts()[row]) > 0) != wanted; });
    return;
  }
  const bool undefined =
      std::erase_if(texts, [](const std::string& text) { return text.empty() || text == "nan" || text == "NaN"; }) > 0;
  std::vector<double> numbers;
  for (const std::string& text : texts) numbers.push_back(number(text));
  std::erase_if(rows, [&](size_t row) {
    const double value = column.number(row);
    if (std::isnan(value)) return undefined != wanted;
    bool found = std::ranges::count(numbers, value) > 0;
    // Neighbouring 64-bit seeds round to one double.
    if (found && std::abs(value) >= 0x1p53 && std::holds_alternative<Integers>(column.values)) {
      found = std::ranges::count(texts, column.text(row)) > 0;
    }
    return found != wanted;
  });
}

void Filter::apply_order(const Column& column, Rows& rows) const {
  if (column.is_text()) throw Error(fmt::format("--filter '{}': {} holds text; use =, != or ~", text_, column_));
  const double bound = number(value_);
  const bool below = operator_[0] == '<';
  const bool or_equal = operator_.size() == 2;
  std::erase_if(rows, [&](size_t row) {
    const double value = column.number(row);
    return !((below ? value < bound : value > bound) || (or_equal && value == bound));
  });
}

void keep_passing(Table& table, const std::vector<Filter>& filters) {
  if (filters.empty()) return;
  Rows rows = first_rows(table.rows());
  for (const Filter& filter : filters) filter.apply(table, rows);
  if (rows.size() < table.rows()) table = table.take(rows);
}

}  // namespace commeval::results
