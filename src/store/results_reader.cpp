#include "store/results_reader.hpp"

#include <unordered_map>

#include "store/tabulate.hpp"

namespace commeval::store {
namespace {

constexpr std::string_view kDamaged = "is damaged";

void read_values(const Table& scores, StoredResults& stored) {
  std::vector<const Reals*> measures;
  for (const MeasureColumn& measure : stored.layout.schema.measures) {
    const bool left_out = measure.needs_partition_truth && scores.find(measure.name) == nullptr;
    measures.push_back(left_out ? nullptr : &scores.at(measure.name).reals());
  }
  for (size_t row = 0; row < stored.rows.size(); ++row) {
    std::vector<double>& values = stored.rows[row].values;
    values.reserve(measures.size());
    for (const Reals* measure : measures) values.push_back(measure != nullptr ? (*measure)[row] : kUndefined);
  }
}

void read_slots(const Table& scores, const Table& sources, StoredResults& stored) {
  Layout& layout = stored.layout;
  std::unordered_map<std::string_view, u32> numbers;
  for (const DatasetRow& dataset : stored.datasets) {
    numbers.emplace(dataset.name, static_cast<u32>(layout.datasets.size()));
    layout.datasets.push_back(dataset.name);
  }
  const Texts& datasets = scores.at("dataset").texts();
  const Texts& candidates = scores.at("candidate").texts();
  const Integers& positions = sources.at("position").integers();
  stored.scored.resize(stored.datasets.size());
  std::vector<size_t> first_rows;
  for (size_t row = 0; row < stored.rows.size(); ++row) {
    const auto dataset = numbers.find(datasets[row]);
    if (dataset == numbers.end()) throw Error("/scores names a dataset that /datasets lacks");
    if (stored.rows[row].scored()) stored.scored[dataset->second] = true;
    if (row > 0 && positions[row] == positions[row - 1]) continue;
    first_rows.push_back(row);
    layout.slots.push_back(
        {stored.rows[row].record.key, static_cast<u64>(positions[row]), dataset->second, std::string(candidates[row])});
  }
  for (const Column& column : scores.columns) {
    if (column.role == Column::Role::kParameter) layout.parameters.columns.push_back(column.take(first_rows));
  }
}

}  // namespace

bool ResultsReader::has(const std::string& group) const { return h5::has_member(file_.id, group); }

Table ResultsReader::table(const std::string& group) const {
  return h5::naming(file_.path, kDamaged, [&] { return h5::read_table(file_.id, group); });
}

StoredResults ResultsReader::load() {
  const Header& header = file_.header;
  const Table datasets = table("datasets");
  const Table scores = table("scores");
  const Table sources = table("sources");
  const Table measures = table("sources/measures");
  StoredResults stored;
  stored.layout.schema = {header.settings, {}, header.bins, has("communities")};
  stored.layout.shard = header.shard;
  stored.layout.study = header.study;
  stored.layout.entries = header.entries;
  try {
    if (scores.rows() != sources.rows()) throw Error("/scores and /sources differ in length");
    untabulate(measures, stored.layout.schema.measures, kMeasureFields);
    untabulate(datasets, stored.datasets, kDatasetFields);
    untabulate(scores, stored.rows, kLabelFields);
    untabulate(sources, stored.rows, kSourceFields);
    read_values(scores, stored);
    read_slots(scores, sources, stored);
  } catch (const Error& error) {
    throw Error(file_.path, fmt::format("{}: {}", kDamaged, error.what()));
  }
  for (size_t place = 0; place < stored.rows.size(); ++place) {
    Row& row = stored.rows[place];
    row.source = this;
    row.place = place;
    row.run = header.run;
  }
  return stored;
}

void ResultsReader::read_histograms(u64 place, std::span<u32> precision_recall, std::span<u32> f1) {
  h5::naming(file_.path, kDamaged, [&] {
    if (histograms_.empty()) {
      for (const char* name : {"histograms/precision_recall", "histograms/f1"}) {
        histograms_.emplace_back(h5::open_object(file_.id, name), H5T_NATIVE_UINT32);
      }
    }
    auto array = histograms_.begin();
    for (const std::span<u32> counts : {precision_recall, f1}) {
      if (array->row_bytes() != counts.size_bytes()) throw h5::Failure("a histogram has the wrong number of bins");
      (array++)->read({place, place + 1}, counts.data());
    }
  });
}

void ResultsReader::open_communities() {
  const h5::Id group = h5::open_object(file_.id, "communities");
  h5::ColumnReader offsets(group, "offset");
  offsets_ = offsets.read({0, offsets.rows()}).integers();
  for (const Column& column : community_block().columns) communities_.emplace_back(group, column.name);
}

void ResultsReader::read_communities(u64 place, const CommunitySink& sink) {
  const auto reading = [&](const auto& body) { return h5::naming(file_.path, kDamaged, body); };
  const Range rows = reading([&] {
    if (communities_.empty()) open_communities();
    if (place + 1 >= offsets_.size()) throw h5::Failure("/communities/offset is too short");
    return Range{static_cast<size_t>(offsets_[place]), static_cast<size_t>(offsets_[place + 1])};
  });
  for (size_t first = rows.begin; first < rows.end; first += kCommunityBlock) {
    sink(reading([&] {
      Table block;
      const Range some{first, std::min(first + kCommunityBlock, rows.end)};
      for (h5::ColumnReader& column : communities_) block.columns.push_back(column.read(some));
      return block;
    }));
  }
}

}  // namespace commeval::store
