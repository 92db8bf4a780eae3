#pragma once

#include <sstream>

#include "commeval/results/print.hpp"
#include "store/sample.hpp"
#include "support/program.hpp"

namespace commeval::results {

using store::Column;
using store::Table;
using store::sample::refuses;
using store::sample::texts;
using test::Words;

inline Column text_column(const std::string& name, const Words& words, Column::Role role = Column::Role::kLabel) {
  store::Texts values;
  for (const std::string& word : words) values.push_back(word);
  return {name, "", values, role};
}

/// Scores from lines of words under a heading, with "-" for no value. Parameters are marked by "@" in the heading.
inline Table scores_from(const std::string& text) {
  std::istringstream lines(text);
  std::vector<Words> columns;
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line);
    size_t i = 0;
    for (std::string word; words >> word; ++i) {
      columns.resize(std::max(columns.size(), i + 1));
      columns[i].push_back(word == "-" ? "" : word);
    }
  }
  Table table;
  for (const Words& words : columns) {
    const std::string& name = words.front();
    const store::Texts values = text_column("", {words.begin() + 1, words.end()}).texts();
    Column column = store::parameter_column(name.substr(name[0] == '@' ? 1 : 0), values);
    if (name[0] != '@')
      column.role = column.is_text() || name.ends_with("level") ? Column::Role::kLabel : Column::Role::kMeasure;
    if (column.role == Column::Role::kMeasure) {
      store::Reals reals;
      for (size_t row = 0; row < column.size(); ++row) reals.push_back(column.number(row));
      column.values = reals;
    }
    table.columns.push_back(column);
  }
  if (table.find("status") == nullptr) table.columns.push_back(text_column("status", Words(table.rows(), "ok")));
  return table;
}

}  // namespace commeval::results
