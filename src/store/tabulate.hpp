#pragma once

#include <fmt/core.h>

#include <charconv>

#include "store/records.hpp"

namespace commeval::store {

namespace cells {

inline Values column_for(const std::string&) { return Texts{}; }
inline Values column_for(Hex<const u64>) { return Texts{}; }
inline Values column_for(std::integral auto) { return Integers{}; }

inline void put(Values& column, const std::string& text) { std::get<Texts>(column).push_back(text); }
inline void put(Values& column, Hex<const u64> hash) { put(column, fmt::format("{:016x}", hash.value)); }
inline void put(Values& column, std::integral auto value) {
  std::get<Integers>(column).push_back(static_cast<i64>(value));
}

inline void get(const Column& column, size_t row, std::string& text) { text = column.texts()[row]; }
inline void get(const Column& column, size_t row, Hex<u64> hash) {
  const std::string_view text = column.texts()[row];
  std::from_chars(text.begin(), text.end(), hash.value, 16);
}
template <std::integral T>
void get(const Column& column, size_t row, T& value) {
  value = static_cast<T>(column.integers()[row]);
}

}  // namespace cells

/// A row for each item and a column for each of its `fields`.
template <typename T, typename Fields>
[[nodiscard]] Table tabulate(const std::vector<const T*>& items, Fields fields) {
  Table table;
  const T blank{};
  fields(blank, [&](const char* name, const char* description, const auto& member) {
    table.columns.push_back({name, description, cells::column_for(member)});
  });
  for (const T* item : items) {
    auto column = table.columns.begin();
    fields(*item, [&](const char*, const char*, const auto& member) { cells::put((column++)->values, member); });
  }
  return table;
}

/// Sets the `fields` of each item from its row of `table`, which may have other columns too.
template <typename T, typename Fields>
void untabulate(const Table& table, std::vector<T>& items, Fields fields) {
  std::vector<const Column*> columns;
  T blank{};
  fields(blank, [&](const char* name, const char*, auto&&) { columns.push_back(&table.at(name)); });
  items.resize(table.rows());
  for (size_t row = 0; row < items.size(); ++row) {
    auto column = columns.begin();
    fields(items[row], [&](const char*, const char*, auto&& member) { cells::get(**column++, row, member); });
  }
}

}  // namespace commeval::store
