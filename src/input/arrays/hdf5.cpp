/// Vectors and matrices of labels in the datasets of an HDF5 file.

#include <hdf5.h>

#include "commeval/core/hdf5_lock.hpp"
#include "input/arrays/label_array.hpp"
#include "input/communities/column_names.hpp"
#include "input/text/header.hpp"

namespace commeval::input {
namespace {

/// Throws BadRow with the innermost cause on HDF5's error stack if a call has failed.
template <typename Result>
Result checked(Result result) {
  if (result >= 0) return result;
  std::string cause;
  const auto note = [](unsigned depth, const H5E_error2_t* entry, void* text) -> herr_t {
    if (depth == 0 && entry->desc != nullptr) *static_cast<std::string*>(text) = entry->desc;
    return 0;
  };
  H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, note, &cause);
  throw BadRow("cannot read this HDF5 file: " + cause);
}

/// Owns an identifier of any kind.
class Handle {
 public:
  explicit Handle(hid_t id) : id_(checked(id)) {}
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() {
    const auto lock = lock_hdf5();
    H5Idec_ref(id_);
  }

  operator hid_t() const { return id_; }

 private:
  hid_t id_;
};

template <typename Work>
void with_hdf5(const std::string& path, const Work& work) {
  const auto lock = lock_hdf5();
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  try {
    work();
  } catch (const BadRow& bad) {
    throw Error(path, bad.what());
  }
}

hid_t open_dataset(hid_t file, const std::string& name) {
  // A chunk often spans several rows, and should be inflated once for all of them.
  constexpr size_t kCacheSlots = 10007;
  constexpr size_t kCacheBytes = size_t{128} << 20;
  const Handle access(H5Pcreate(H5P_DATASET_ACCESS));
  checked(H5Pset_chunk_cache(access, kCacheSlots, kCacheBytes, 1));
  return checked(H5Dopen2(file, name.c_str(), access));
}

class Hdf5Array final : public LabelArray {
 public:
  Hdf5Array(const CommunityInput& input, hid_t file, const std::string& dataset)
      : path_(input.source.path()),
        dataset_(open_dataset(file, dataset)),
        type_(H5Tget_native_type(Handle(H5Dget_type(dataset_)), H5T_DIR_ASCEND)) {
    name = dataset;
    read_type();
    const Handle space(H5Dget_space(dataset_));
    extent_.resize(static_cast<size_t>(checked(H5Sget_simple_extent_ndims(space))));
    checked(H5Sget_simple_extent_dims(space, extent_.data(), nullptr));
    set_shape(input, std::vector<u64>(extent_.begin(), extent_.end()));
    if (!is_stored_in_full(space)) throw BadRow("the dataset " + cite(name) + " is not stored in full in this file");
  }

  void read(size_t row, Range range, std::span<char> bytes) override {
    with_hdf5(path_, [&] {
      std::array<hsize_t, 2> start{row, range.begin};
      std::array<hsize_t, 2> count{1, range.size()};
      if (extent_.size() == 1 || extent_[1] == 1) {
        std::swap(start[0], start[1]);
        std::swap(count[0], count[1]);
      }
      const Handle stored(H5Dget_space(dataset_));
      const Handle wanted(H5Screate_simple(static_cast<int>(extent_.size()), count.data(), nullptr));
      checked(H5Sselect_hyperslab(stored, H5S_SELECT_SET, start.data(), nullptr, count.data(), nullptr));
      checked(H5Dread(dataset_, type_, wanted, stored, H5P_DEFAULT, bytes.data()));
    });
  }

 private:
  void read_type() {
    const H5T_class_t sort = H5Tget_class(type_);
    element_bytes = H5Tget_size(type_);
    if (sort == H5T_INTEGER) {
      kind = H5Tget_sign(type_) == H5T_SGN_NONE ? Kind::kUnsigned : Kind::kSigned;
    } else if (sort == H5T_FLOAT && (element_bytes == sizeof(float) || element_bytes == sizeof(double))) {
      kind = Kind::kFloat;
    } else if (sort == H5T_STRING && H5Tis_variable_str(type_) == 0) {
      kind = Kind::kBytes;
    } else {
      throw BadRow("the dataset " + cite(name) + " holds neither numbers nor strings of one length");
    }
  }

  /// HDF5 reads what was never written as zeros, which would pass for one community.
  [[nodiscard]] bool is_stored_in_full(hid_t space) const {
    const Handle creation(H5Dget_create_plist(dataset_));
    const H5D_layout_t layout = H5Pget_layout(creation);
    if (layout == H5D_VIRTUAL || H5Pget_external_count(creation) != 0) return false;
    if (layout != H5D_CHUNKED) return H5Dget_storage_size(dataset_) > 0;
    std::vector<hsize_t> chunk(extent_.size());
    checked(H5Pget_chunk(creation, static_cast<int>(chunk.size()), chunk.data()));
    hsize_t needed = 1;
    for (size_t i = 0; i < chunk.size(); ++i) needed *= (extent_[i] + chunk[i] - 1) / std::max<hsize_t>(chunk[i], 1);
    hsize_t stored = 0;
    checked(H5Dget_num_chunks(dataset_, space, &stored));
    return stored == needed;
  }

  std::string path_;
  Handle dataset_;
  Handle type_;
  std::vector<hsize_t> extent_;
};

/// The paths of a file's own datasets, without the leading slash.
std::vector<std::string> datasets_in(hid_t file) {
  std::vector<std::string> names;
  const auto note = [](hid_t, const char* name, const H5L_info_t* link, void* found) -> herr_t {
    if (link->type == H5L_TYPE_HARD) static_cast<std::vector<std::string>*>(found)->emplace_back(name);
    return 0;
  };
  checked(H5Lvisit(file, H5_INDEX_NAME, H5_ITER_INC, note, &names));
  std::erase_if(names, [&](const std::string& name) {
    return H5Iget_type(Handle(H5Oopen(file, name.c_str(), H5P_DEFAULT))) != H5I_DATASET;
  });
  return names;
}

std::vector<std::string> choose_datasets(const Header& all, const std::vector<std::string>& wanted) {
  std::vector<std::string> chosen;
  for (const std::string& name : wanted) {
    if (const std::optional<size_t> found = all.column_called(name)) chosen.push_back(all.names[*found]);
  }
  if (!wanted.empty() && chosen.size() == wanted.size()) return chosen;
  if (all.names.empty()) throw BadRow("the file has no dataset");
  if (all.names.size() == 1) return all.names;
  if (!wanted.empty()) throw BadRow("--label-column names no dataset; the datasets are " + cite_all(all.names));
  // Beside a dataset of nodes, the labels may well be in another order than a vector's.
  const std::vector<size_t> familiar = all.columns_named(std::string(kLabelNames) + " label labels");
  if (familiar.size() == 1 && all.columns_named(kNodeNames).empty()) return {all.names[familiar[0]]};
  throw BadRow(
      "give --label-column for the dataset with the labels, and --nodes if they are not in the order of the "
      "nodes; the datasets are " +
      cite_all(all.names));
}

}  // namespace

bool is_hdf5(CommunityInput& input) { return input.source.head().starts_with("\x89HDF\r\n"); }

LabelArrays hdf5_arrays(CommunityInput& input) {
  const std::string& path = input.source.path();
  if (File::is_pipe(path) || !input.source.compression().empty()) {
    throw Error(path, "HDF5 is read from a plain file only, not from a pipe or a compressed file");
  }
  LabelArrays arrays;
  const auto open = [&] {
    const Handle access(H5Pcreate(H5P_FILE_ACCESS));
    checked(H5Pset_file_locking(access, true, true));  // Some clusters' file systems have no locks.
    const Handle file(H5Fopen(path.c_str(), H5F_ACC_RDONLY, access));
    for (const std::string& name : choose_datasets({0, datasets_in(file)}, input.options.label_columns)) {
      arrays.push_back(std::make_unique<Hdf5Array>(input, file, name));
    }
  };
  input.group.agree([&] { with_hdf5(path, open); });
  return arrays;
}

Candidates open_hdf5(CommunityInput& input) { return hold_arrays(input, hdf5_arrays(input), "hdf5"); }

}  // namespace commeval::input
