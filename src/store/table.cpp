#include "commeval/store/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "commeval/core/error.hpp"
#include "commeval/core/parallel.hpp"
#include "commeval/core/wording.hpp"

namespace commeval::store {
namespace {

template <typename T>
const T& values_as(const Column& column, std::string_view type) {
  const T* values = std::get_if<T>(&column.values);
  if (values == nullptr) throw Error(fmt::format("the column '{}' does not hold {}", column.name, type));
  return *values;
}

template <typename T>
std::optional<T> parse_whole(std::string_view text) {
  T value{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  return error == std::errc{} && end == text.end() ? std::optional(value) : std::nullopt;
}

/// Doubles hold every whole number below this.
constexpr double kExactIntegers = 0x1p53;

/// Nothing for a long run of digits, such as a 64-bit seed, which a double would round.
std::optional<double> parameter_value(std::string_view text) {
  if (text.empty()) return kUndefined;
  const std::optional<double> value = parse_number(text);
  const bool rounded = value && std::abs(*value) >= kExactIntegers && text.find_first_of(".eE") == std::string::npos;
  return rounded ? std::nullopt : value;
}

template <typename T, typename Parse>
std::optional<T> parse_all(const Texts& texts, Parse parse) {
  T values;
  for (size_t row = 0; row < texts.size(); ++row) {
    const auto value = parse(texts[row]);
    if (!value) return std::nullopt;
    values.push_back(*value);
  }
  return values;
}

}  // namespace

std::optional<double> parse_number(std::string_view text) {
  const std::optional<double> value = parse_whole<double>(text);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

size_t Column::size() const {
  return std::visit([](const auto& all) { return all.size(); }, values);
}

const Integers& Column::integers() const { return values_as<Integers>(*this, "integers"); }
const Reals& Column::reals() const { return values_as<Reals>(*this, "real numbers"); }
const Texts& Column::texts() const { return values_as<Texts>(*this, "text"); }

double Column::number(size_t row) const {
  if (const auto* whole = std::get_if<Integers>(&values)) return static_cast<double>((*whole)[row]);
  return values_as<Reals>(*this, "numbers")[row];
}

void Column::append_text(std::string& out, size_t row) const {
  std::array<char, 32> digits;  // NOLINT(*-member-init): to_chars fills what is used
  const auto append = [&](auto value) {
    out.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
  };
  if (const auto* real = std::get_if<Reals>(&values)) {
    const double value = (*real)[row];
    if (std::abs(value) < kExactIntegers && value == std::trunc(value)) {
      append(static_cast<i64>(value));  // 1000000, not 1e+06
    } else if (!std::isnan(value)) {
      append(value);
    }
  } else if (const auto* whole = std::get_if<Integers>(&values)) {
    append((*whole)[row]);
  } else {
    out += texts()[row];
  }
}

std::string Column::text(size_t row) const {
  std::string out;
  append_text(out, row);
  return out;
}

Column Column::take(std::span<const size_t> rows) const {
  const auto pick = [&]<typename T>(const T& all) {
    T picked;
    picked.reserve(rows.size());
    for (const size_t row : rows) picked.push_back(all[row]);
    return Values(std::move(picked));
  };
  return {name, description, std::visit(pick, values), role};
}

void Column::extend(const Column& more) {
  std::visit(
      [&]<typename T>(T& all) {
        const T& added = values_as<T>(more, "the same type everywhere");
        for (size_t row = 0; row < added.size(); ++row) all.push_back(added[row]);
      },
      values);
}

const Column* Table::find(std::string_view name) const {
  const auto found = std::ranges::find(columns, name, &Column::name);
  return found == columns.end() ? nullptr : &*found;
}

const Column& Table::at(std::string_view name) const {
  if (const Column* column = find(name)) return *column;
  std::vector<std::string> names;
  for (const Column& column : columns) names.push_back(column.name);
  throw Error(fmt::format("there is no column '{}'{}; the columns are {}", name, suggestion(name, names),
                          fmt::join(names, ", ")));
}

Table Table::take(std::span<const size_t> rows) const {
  Table taken{std::vector<Column>(columns.size())};
  const size_t parts = threads_for(rows.size());
  parallel_for(parts, [&](size_t part) {
    for (size_t i = part; i < columns.size(); i += parts) taken.columns[i] = columns[i].take(rows);
  });
  return taken;
}

void Table::extend(const Table& more) {
  if (columns.empty()) {
    columns = more.columns;
    return;
  }
  for (Column& column : columns) column.extend(more.at(column.name));
}

void check_column_name(std::string_view name) {
  if (name.empty() || name == "." || name.find('/') != std::string_view::npos) {
    throw Error(fmt::format("'{}' cannot name a column: HDF5 needs a name, with no slash in it", name));
  }
}

Column parameter_column(std::string name, const Texts& values) {
  check_column_name(name);
  Column column{std::move(name), "Parameter of the study", {}, Column::Role::kParameter};
  if (auto integers = parse_all<Integers>(values, parse_whole<i64>)) {
    column.values = std::move(*integers);
  } else if (auto reals = parse_all<Reals>(values, parameter_value)) {
    column.values = std::move(*reals);
  } else {
    column.values = values;
  }
  return column;
}

}  // namespace commeval::store
