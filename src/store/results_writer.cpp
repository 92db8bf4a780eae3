#include "store/assembly.hpp"

namespace commeval::store {
namespace {

using Rows = std::vector<const Row*>;

std::span<u32> next_counts(h5::ArrayWriter& array) {
  const std::span<char> bytes = array.next(1);
  return {reinterpret_cast<u32*>(bytes.data()), bytes.size() / sizeof(u32)};
}

void write_histograms(hid_t file, const Rows& rows, u32 bins) {
  const h5::Id group = h5::create_group(file, "histograms");
  h5::ArrayWriter plane(group, "precision_recall", H5T_NATIVE_UINT32, {rows.size(), bins, bins});
  h5::ArrayWriter line(group, "f1", H5T_NATIVE_UINT32, {rows.size(), bins});
  h5::write_attribute(plane.id(), "description", "Matches by [row of /scores, precision bin, recall bin]");
  h5::write_attribute(line.id(), "description", "Matches by [row of /scores, F1 bin]");
  for (const Row* row : rows) row->source->read_histograms(row->place, next_counts(plane), next_counts(line));
  plane.close();
  line.close();
}

void write_communities(hid_t file, const Rows& rows) {
  Integers offsets{0};
  u64 label_width = 0;
  u64 match_width = 0;
  for (const Row* row : rows) {
    offsets.push_back(offsets.back() + static_cast<i64>(row->community_count));
    label_width = std::max(label_width, row->label_width);
    match_width = std::max(match_width, row->match_width);
  }
  const h5::Id group = h5::create_group(file, "communities");
  std::vector<h5::ColumnWriter> writers;
  for (const Column& column : community_block().columns) {
    writers.emplace_back(group, column, offsets.back(), column.name == "label" ? label_width : match_width);
  }
  const CommunitySink append = [&](const Table& block) {
    for (size_t i = 0; i < writers.size(); ++i) writers[i].append(block.columns[i].values);
  };
  for (const Row* row : rows) row->source->read_communities(row->place, append);
  for (h5::ColumnWriter& writer : writers) writer.close();
  h5::write_column(group, {"offset", "Row i of /scores owns the rows from offset[i] up to offset[i + 1]", offsets});
}

}  // namespace

Table publish_results(const LockedWorkspace& workspace, const Assembly& assembly, u64 run, u64 merged,
                      const RunInfo& info, const Derive& derive) {
  if (assembly.pending() > 0) {
    throw Error(workspace.name(), "the journals lack " + std::to_string(assembly.pending()) +
                                      " candidates; run the same command again to score them");
  }
  Table scores = assembly.scores();
  derive(scores);
  const Layout& layout = assembly.layout();
  const Schema& schema = layout.schema;
  const Header header{Kind::kScores, run,          merged,       schema.settings,
                      schema.bins,   layout.shard, layout.study, layout.entries};
  publish_file(workspace, header, info, [&](hid_t file) {
    h5::write_table(file, "datasets", assembly.datasets());
    h5::write_table(file, "scores", scores);
    h5::write_table(h5::write_table(file, "sources", assembly.sources()), "measures", assembly.measures());
    if (schema.bins > 0) write_histograms(file, assembly.rows(), schema.bins);
    if (schema.communities) write_communities(file, assembly.rows());
  });
  return scores;
}

}  // namespace commeval::store
