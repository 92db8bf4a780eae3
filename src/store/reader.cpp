#include "commeval/store/reader.hpp"

#include "store/assembly.hpp"

namespace commeval::store {

/// Either `file`, or the two members after it.
struct Reader::State {
  std::string path;
  std::optional<ResultsReader> file{};
  std::optional<Recovered> recovered{};
  std::optional<Assembly> assembly{};

  void open() {
    std::optional<OpenFile> opened = open_ours(path);
    if (has_unfinished_run(Workspace(path), opened)) {
      recovered.emplace(recover(path, std::move(opened)));
      if (!recovered->layout) throw Error(path, "changed while it was read");
      assembly.emplace(*recovered->layout, recovered->ledger);
    } else if (opened) {
      file.emplace(std::move(*opened));
    } else {
      throw Error(path, std::filesystem::exists(path) ? "is empty" : "cannot open: No such file or directory");
    }
  }
};

Reader::Reader(const std::string& path) : state_(new State{path}) {
  try {
    state_->open();
  } catch (const Error&) {
    // A run that ends at this moment removes its journals, but only once its results file is in place.
    state_->open();
  }
}

Reader::~Reader() = default;

bool Reader::is_comparison() const { return state_->file && state_->file->file().header.kind == Kind::kComparison; }

bool Reader::is_unfinished() const { return !state_->file; }

Shard Reader::shard() const {
  return state_->file ? state_->file->file().header.shard : state_->assembly->layout().shard;
}

Table Reader::scores() const {
  return state_->file ? state_->file->table(is_comparison() ? "candidates" : "scores") : state_->assembly->scores();
}

Table Reader::datasets() const {
  if (is_comparison()) throw Error(state_->path, "is a comparison, which has no datasets");
  return state_->file ? state_->file->table("datasets") : state_->assembly->datasets();
}

Table Reader::sources() const {
  if (is_comparison()) throw Error(state_->path, "is a comparison, which does not record its sources");
  return state_->file ? state_->file->table("sources") : state_->assembly->sources();
}

Table Reader::timings() const {
  if (!state_->file) throw Error(state_->path, "has no timings until its run has finished");
  return state_->file->table("timings");
}

Table Reader::community_columns() const {
  if (state_->file ? !state_->file->has("communities") : !state_->assembly->layout().schema.communities) {
    throw Error(state_->path, "has no rows for communities; score with --communities to store them");
  }
  return community_block();
}

void Reader::read_communities(size_t row, const std::function<void(const Table& block)>& sink) const {
  if (state_->file) {
    state_->file->read_communities(row, sink);
  } else if (const Row& found = *state_->assembly->rows()[row]; found.source != nullptr) {
    found.source->read_communities(found.place, sink);
  }
}

Comparison::Matrix Reader::matrix(const std::string& measure) const {
  if (!is_comparison()) throw Error(state_->path, "holds scores; only `commeval compare` writes matrices");
  return h5::naming(state_->path, "is damaged", [&] {
    const hid_t file = state_->file->file().id;
    const h5::Id group = h5::open_object(file, "matrix");
    const std::vector<std::string> names = h5::member_names(group);
    const auto name = measure.empty() ? names.begin() : std::ranges::find(names, measure);
    if (name == names.end()) {
      std::string known;
      for (const std::string& other : names) known += (known.empty() ? "" : ", ") + other;
      throw Error(state_->path, "has no matrix '" + measure + "', only " + known);
    }
    h5::Id dataset = h5::open_object(group, *name);
    Comparison::Matrix matrix{{*name, h5::text_attribute(dataset, "description")}, {}};
    h5::ArrayReader array(std::move(dataset), H5T_NATIVE_DOUBLE);
    const size_t size = h5::ColumnReader(file, "candidates/candidate").rows();
    if (array.shape() != h5::Shape{size, size}) throw h5::Failure("a matrix does not fit the candidates");
    matrix.values.resize(size * size);
    array.read({0, size}, matrix.values.data());
    return matrix;
  });
}

}  // namespace commeval::store
