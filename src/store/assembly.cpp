#include "store/assembly.hpp"

#include <cmath>

#include "store/tabulate.hpp"

namespace commeval::store {

Assembly::Assembly(const Layout& layout, const Ledger& ledger) : layout_(layout), ledger_(ledger) {
  static const Row kPending;
  for (size_t slot = 0; slot < layout.slots.size(); ++slot) {
    const Ledger::Rows& rows = ledger.rows(layout.slots[slot].key);
    for (const auto& [index, row] : rows) rows_.push_back(&row);
    if (!Ledger::is_whole(rows)) {
      rows_.push_back(&kPending);
      ++pending_;
    }
    slots_.resize(rows_.size(), slot);
  }
}

Table Assembly::scores() const {
  Texts datasets, candidates, statuses;
  for (size_t i = 0; i < rows_.size(); ++i) {
    const Slot& slot = layout_.slots[slots_[i]];
    datasets.push_back(layout_.datasets[slot.dataset]);
    candidates.push_back(slot.candidate);
    statuses.push_back(rows_[i]->source == nullptr ? kStatusPending : rows_[i]->scored() ? kStatusOk : kStatusFailed);
  }
  Table scores = tabulate(rows_, kLabelFields);
  std::vector<Column>& columns = scores.columns;
  columns.insert(columns.begin(), {"dataset", "Name of the dataset", std::move(datasets)});
  columns.insert(columns.begin() + 1, {"candidate", "Path of the candidate file", std::move(candidates)});
  columns.insert(columns.end() - 1, {"status", "ok, or failed for the reason in error", std::move(statuses)});
  for (const Column& parameter : layout_.parameters.columns) columns.push_back(parameter.take(slots_));
  add_measures(scores);
  return scores;
}

void Assembly::add_measures(Table& scores) const {
  const std::vector<MeasureColumn>& measures = layout_.schema.measures;
  std::vector<Reals> values(measures.size(), Reals(rows_.size(), kUndefined));
  for (size_t i = 0; i < rows_.size(); ++i) {
    if (rows_[i]->source == nullptr || !rows_[i]->scored()) continue;
    for (size_t j = 0; j < measures.size(); ++j) {
      // Every NaN gets the same bits, whichever operation or processor made it.
      if (const double value = rows_[i]->values.at(j); !std::isnan(value)) values[j][i] = value;
    }
  }
  const bool partition_truth = std::ranges::any_of(layout_.datasets, [&](const std::string& name) {
    const auto found = ledger_.datasets().find(name);
    return found != ledger_.datasets().end() && !found->second.row.truth.path.empty() &&
           !found->second.row.facts.truth_overlapping;
  });
  for (size_t j = 0; j < measures.size(); ++j) {
    if (measures[j].needs_partition_truth && !partition_truth) continue;
    scores.columns.push_back({measures[j].name, measures[j].description, std::move(values[j]), Column::Role::kMeasure});
  }
}

Table Assembly::sources() const {
  Integers positions;
  for (const size_t slot : slots_) positions.push_back(static_cast<i64>(layout_.slots[slot].position));
  Table sources = tabulate(rows_, kSourceFields);
  sources.columns.push_back({"position", "Place of the file in the whole study, from 0", std::move(positions)});
  return sources;
}

Table Assembly::measures() const {
  std::vector<const MeasureColumn*> rows;
  for (const MeasureColumn& measure : layout_.schema.measures) rows.push_back(&measure);
  return tabulate(rows, kMeasureFields);
}

Table Assembly::datasets() const {
  std::vector<DatasetRow> unloaded(layout_.datasets.size());
  std::vector<const DatasetRow*> rows;
  for (size_t i = 0; i < unloaded.size(); ++i) {
    unloaded[i].name = layout_.datasets[i];
    const auto found = ledger_.datasets().find(layout_.datasets[i]);
    rows.push_back(found == ledger_.datasets().end() ? &unloaded[i] : &found->second.row);
  }
  return tabulate(rows, kDatasetFields);
}

}  // namespace commeval::store
