#include "results/order.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <unordered_map>

namespace commeval::results {
namespace {

constexpr u64 kSignBit = u64{1} << 63;

/// Numbers the values of `key(row)` as they first appear.
template <typename Key>
Classes number_distinct(size_t rows, Key key) {
  Classes classes{std::vector<size_t>(rows)};
  std::unordered_map<decltype(key(0)), size_t> numbers;
  for (size_t row = 0; row < rows; ++row) {
    const bool repeats = row > 0 && key(row) == key(row - 1);
    classes.of_row[row] =
        repeats ? classes.of_row[row - 1] : numbers.try_emplace(key(row), numbers.size()).first->second;
  }
  classes.count = numbers.size();
  return classes;
}

/// Ascends with the value; all NaNs share one key, and so do both zeros.
u64 numeric_key(const Column& column, size_t row) {
  if (const auto* whole = std::get_if<Integers>(&column.values)) return static_cast<u64>((*whole)[row]) ^ kSignBit;
  const double value = column.reals()[row];
  const auto bits = std::bit_cast<u64>(std::isnan(value) ? kUndefined : value + 0.0);
  return (bits & kSignBit) != 0 ? ~bits : bits | kSignBit;
}

/// Text whose plain order is the natural one: each run of digits follows its length, unless it is a fraction.
std::string natural_key(std::string_view text) {
  std::string key;
  while (!text.empty()) {
    const size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
    const bool fraction = key.size() > 1 && key.back() == '.' && key.end()[-2] >= '0' && key.end()[-2] <= '9';
    if (digits > 0 && !fraction) key += {'0', static_cast<char>(std::min<size_t>(digits, 127))};
    key += text.substr(0, std::max<size_t>(digits, 1));
    text.remove_prefix(std::max<size_t>(digits, 1));
  }
  return key;
}

void sort_by_text(Rows& rows, const Texts& texts, bool highest_first) {
  Texts keys;
  for (const size_t row : rows) keys.push_back(natural_key(texts[row]));
  Rows order = first_rows(rows.size());
  std::ranges::stable_sort(order,
                           [&](size_t a, size_t b) { return highest_first ? keys[b] < keys[a] : keys[a] < keys[b]; });
  for (size_t& place : order) place = rows[place];
  rows = std::move(order);
}

void sort_by_number(Rows& rows, const Column& column, bool highest_first) {
  using Keyed = std::pair<u64, size_t>;
  std::vector<Keyed> keyed;
  keyed.reserve(rows.size());
  for (const size_t row : rows) {
    const u64 key = numeric_key(column, row);
    keyed.emplace_back(std::isnan(column.number(row)) ? ~u64{0} : highest_first ? ~key : key, row);
  }
  std::ranges::stable_sort(keyed, {}, &Keyed::first);
  std::ranges::transform(keyed, rows.begin(), &Keyed::second);
}

Classes classify_one(const Column& column) {
  if (const auto* texts = std::get_if<Texts>(&column.values)) {
    return number_distinct(texts->size(), [&](size_t row) { return (*texts)[row]; });
  }
  return number_distinct(column.size(), [&](size_t row) { return numeric_key(column, row); });
}

}  // namespace

Rows first_rows(size_t count) {
  Rows rows(count);
  std::iota(rows.begin(), rows.end(), 0);
  return rows;
}

void sort_rows(Rows& rows, const std::vector<Ranking>& rankings) {
  for (size_t i = rankings.size(); i-- > 0;) {
    const auto [column, highest_first] = rankings[i];
    if (column->is_text()) {
      sort_by_text(rows, column->texts(), highest_first);
    } else {
      sort_by_number(rows, *column, highest_first);
    }
  }
}

std::vector<Rows> Classes::members() const {
  std::vector<Rows> rows(count);
  for (size_t row = 0; row < of_row.size(); ++row) rows[of_row[row]].push_back(row);
  return rows;
}

Classes classify(size_t rows, const std::vector<const Column*>& columns) {
  Classes classes{std::vector<size_t>(rows), std::min<size_t>(rows, 1)};
  for (const Column* column : columns) {
    Classes finer = classify_one(*column);
    classes = classes.count == 1 ? std::move(finer) : number_distinct(rows, [&](size_t row) {
      return classes.of_row[row] * finer.count + finer.of_row[row];
    });
  }
  return classes;
}

Classes datasets_of(const Table& table) {
  const Column* dataset = table.find("dataset");
  return classify(table.rows(), dataset != nullptr ? std::vector{dataset} : std::vector<const Column*>{});
}

}  // namespace commeval::results
