#include <algorithm>

#include "commeval/core/error.hpp"
#include "commeval/results/query.hpp"
#include "results/filter.hpp"

namespace commeval::results {
namespace {

constexpr size_t kPieceRows = size_t{1} << 16;

/// The rows of `scores` that the query selects, given only its filters on their columns.
Rows chosen_candidates(const Table& scores, const Query& query, std::vector<std::string> filters) {
  constexpr const char* kRowNumber = "/row";  // No parameter can have this name.
  Table numbered = scores;
  const Rows all = first_rows(scores.rows());
  numbered.columns.push_back({kRowNumber, {}, Integers(all.begin(), all.end())});
  const View view =
      select(std::move(numbered), {std::move(filters), {}, query.pareto, query.alpha, {}, {}, {kRowNumber}});
  const Integers& rows = view.table.columns.front().integers();
  return {rows.begin(), rows.end()};
}

}  // namespace

Table with_names(const Table& scores, Table details) {
  Table table;
  for (const char* name : {"dataset", "candidate", "part", "level"}) {
    if (const Column* column = scores.find(name)) table.columns.push_back(*column);
  }
  std::ranges::move(details.columns, std::back_inserter(table.columns));
  return table;
}

Table matrix_table(const Table& candidates, const store::Comparison::Matrix& matrix) {
  const size_t size = candidates.rows();
  Table cells;
  Integers numbers;
  for (size_t j = 0; j < size; ++j) {
    Reals values(size);
    for (size_t i = 0; i < size; ++i) values[i] = matrix.values[i * size + j];
    cells.columns.push_back(
        {std::to_string(j + 1), matrix.measure.description, std::move(values), Column::Role::kMeasure});
    numbers.push_back(static_cast<i64>(j + 1));
  }
  cells.columns.insert(cells.columns.begin(), {"number", "Names the candidate's own column", std::move(numbers)});
  return with_names(candidates, std::move(cells));
}

void select_communities(const store::Reader& reader, const Table& scores, const Query& query, bool in_pieces,
                        const std::function<void(const View&)>& sink) {
  if (!query.group_by.empty()) throw Error("--group-by works on candidates, so it cannot go with --communities");
  const Table names = with_names(scores, {});
  const Table blank = with_names(names.take({}), reader.community_columns());
  std::vector<Filter> own_filters;
  std::vector<std::string> other_filters;
  for (const std::string& text : query.filters) {
    const Filter filter(text);
    if (blank.find(filter.column()) != nullptr && names.find(filter.column()) == nullptr) {
      own_filters.push_back(filter);
    } else {
      other_filters.push_back(text);
    }
  }
  Query rest{{}, {}, {}, {}, query.sort, query.limit, query.columns};
  Table held = blank;
  keep_passing(held, own_filters);  // With the next line, finds mistakes before any reading.
  std::ignore = select(held, rest);

  size_t wanted = query.limit.value_or(~size_t{0});
  const auto take_block = [&](size_t row, const Table& block) {
    Table named = with_names(names.take(Rows(block.rows(), row)), block);
    keep_passing(named, own_filters);
    held.extend(named);
    if (held.rows() < kPieceRows) return;
    if (in_pieces && query.sort.empty()) {
      const View piece = select(std::exchange(held, blank), rest);
      rest.limit = wanted -= piece.table.rows();
      sink(piece);
    } else if (held.rows() / 2 > wanted) {
      held = select(std::move(held), {{}, {}, {}, {}, query.sort, wanted, {"all"}}).table;
    }
  };
  for (const size_t row : chosen_candidates(scores, query, other_filters)) {
    if (query.sort.empty() && held.rows() >= wanted) break;
    reader.read_communities(row, [&](const Table& block) { take_block(row, block); });
  }
  View last = select(std::move(held), rest);
  last.notes.clear();  // Their counts of rows would leave out those that were dropped on the way.
  sink(last);
}

}  // namespace commeval::results
