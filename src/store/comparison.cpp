#include "commeval/store/output.hpp"
#include "store/ledger.hpp"

namespace commeval::store {
namespace {

void write_matrix(hid_t group, const Comparison::Matrix& matrix, size_t size) {
  h5::ArrayWriter array(group, matrix.measure.name, H5T_NATIVE_DOUBLE, {size, size});
  h5::write_attribute(array.id(), "description", matrix.measure.description);
  array.append(std::as_bytes(std::span(matrix.values)));
  array.close();
}

}  // namespace

void check_replaceable(const std::string& path, bool overwrite) {
  const std::optional<OpenFile> file = open_replaceable(path);
  const LockedWorkspace workspace(path);
  if (!overwrite && ((file && file->header.kind == Kind::kScores) || has_unfinished_run(workspace, file))) {
    throw Error(path, "holds scores, not a comparison. Use --overwrite to replace it, or choose another output");
  }
}

void write_comparison(const std::string& path, const Comparison& comparison, const RunInfo& info) {
  const std::optional<OpenFile> old = open_replaceable(path);
  const LockedWorkspace workspace(path);
  Header header;
  header.kind = Kind::kComparison;
  header.run = workspace.next_run(old ? old->header.run : 0);
  header.settings = comparison.settings;
  publish_file(workspace, header, info, [&](hid_t file) {
    h5::write_table(file, "candidates", comparison.candidates);
    const h5::Id group = h5::create_group(file, "matrix");
    for (const Comparison::Matrix& matrix : comparison.matrices)
      write_matrix(group, matrix, comparison.candidates.rows());
  });
}

}  // namespace commeval::store
