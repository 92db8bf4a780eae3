#include "store/hdf5.hpp"

namespace commeval::store::h5 {
namespace {

/// HDF5 1.10 crashes in its exit handler after a file could not be closed, as on a full disk. Every file here is closed
/// explicitly, so the handler has nothing to do. It can only be declined before the library's first use.
const herr_t kNoExitHandler = H5dont_atexit();

#ifdef H5_HAVE_PARALLEL
/// Started after MPI, a parallel HDF5 would run that handler from MPI_Finalize instead.
const herr_t kStartedBeforeMpi = H5open();
#endif

Id file_access() {
  call(H5Eset_auto2, H5E_DEFAULT, nullptr, nullptr);
  Id access(call(H5Pcreate, H5P_FILE_ACCESS));
  call(H5Pset_fapl_sec2, access);
  // Files are never changed under their final name, and many cluster file systems refuse locks.
  call(H5Pset_file_locking, access, false, true);
  return access;
}

void write_scalar(hid_t object, const char* name, hid_t type, const void* value) {
  const Id space(call(H5Screate, H5S_SCALAR));
  Id attribute(call(H5Acreate2, object, name, type, space, H5P_DEFAULT, H5P_DEFAULT));
  call(H5Awrite, attribute, type, value);
  attribute.close();
}

bool is_single(hid_t attribute) { return call(H5Sget_simple_extent_npoints, Id(call(H5Aget_space, attribute))) == 1; }

template <typename T>
T read_scalar(hid_t object, const char* name, hid_t type) {
  const Id attribute(call(H5Aopen, object, name, H5P_DEFAULT));
  if (!is_single(attribute)) throw Failure(std::string("the attribute ") + name + " is not one number");
  T value = 0;
  call(H5Aread, attribute, type, &value);
  return value;
}

}  // namespace

void throw_last_failure() {
  std::string cause;
  const auto keep_innermost = [](unsigned depth, const H5E_error2_t* error, void* out) -> herr_t {
    if (depth == 0 && error->desc != nullptr) *static_cast<std::string*>(out) = error->desc;
    return 0;
  };
  H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, keep_innermost, &cause);
  // The driver buries the system's reason among addresses and sizes.
  constexpr std::string_view kReason = "error message = '";
  if (const size_t found = cause.find(kReason); found != std::string::npos) {
    cause.erase(0, found + kReason.size());
    cause = cause.substr(0, cause.find('\''));
  }
  throw Failure(cause);
}

Id::~Id() {
  const auto lock = lock_hdf5();
  if (id_ != H5I_INVALID_HID) H5Idec_ref(id_);
}

void Id::close() { call(H5Idec_ref, std::exchange(id_, H5I_INVALID_HID)); }

Id create_file(const std::string& path) {
  const auto lock = lock_hdf5();
  const Id access = file_access();
  // The format of HDF5 1.8 has checksummed metadata, and every reader knows it.
  call(H5Pset_libver_bounds, access, H5F_LIBVER_V18, H5F_LIBVER_V18);
  call(H5Pset_meta_block_size, access, hsize_t{1} << 13);
  return Id(call(H5Fcreate, path.c_str(), H5F_ACC_EXCL, H5P_DEFAULT, access));
}

Id open_file(const std::string& path) {
  const auto lock = lock_hdf5();
  return Id(call(H5Fopen, path.c_str(), H5F_ACC_RDONLY, file_access()));
}

Id create_group(hid_t parent, const std::string& name) {
  const Id creation(call(H5Pcreate, H5P_GROUP_CREATE));
  call(H5Pset_link_creation_order, creation, H5P_CRT_ORDER_TRACKED | H5P_CRT_ORDER_INDEXED);
  call(H5Pset_obj_track_times, creation, false);
  return Id(call(H5Gcreate2, parent, name.c_str(), H5P_DEFAULT, creation, H5P_DEFAULT));
}

Id open_object(hid_t parent, const std::string& name) { return Id(call(H5Oopen, parent, name.c_str(), H5P_DEFAULT)); }

bool has_member(hid_t group, const std::string& name) { return call(H5Lexists, group, name.c_str(), H5P_DEFAULT) > 0; }

std::vector<std::string> member_names(hid_t group) {
  // A copy made by another tool may have lost the order.
  unsigned order = 0;
  call(H5Pget_link_creation_order, Id(call(H5Gget_create_plist, group)), &order);
  std::vector<std::string> names;
  const auto collect = [](hid_t, const char* name, const H5L_info_t*, void* out) -> herr_t {
    static_cast<std::vector<std::string>*>(out)->emplace_back(name);
    return 0;
  };
  call(H5Literate, group, order != 0 ? H5_INDEX_CRT_ORDER : H5_INDEX_NAME, H5_ITER_INC, nullptr, collect, &names);
  return names;
}

Id make_space(const std::vector<hsize_t>& shape) {
  return Id(call(H5Screate_simple, static_cast<int>(shape.size()), shape.data(), nullptr));
}

Id text_type(size_t width) {
  Id type(call(H5Tcopy, H5T_C_S1));
  call(H5Tset_size, type, width);
  call(H5Tset_cset, type, H5T_CSET_UTF8);
  if (width != H5T_VARIABLE) call(H5Tset_strpad, type, H5T_STR_NULLPAD);
  return type;
}

void write_attribute(hid_t object, const char* name, const std::string& text) {
  const char* characters = text.c_str();
  write_scalar(object, name, text_type(H5T_VARIABLE), static_cast<const void*>(&characters));
}

void write_attribute(hid_t object, const char* name, u64 value) {
  write_scalar(object, name, H5T_NATIVE_UINT64, &value);
}

void write_attribute(hid_t object, const char* name, double value) {
  write_scalar(object, name, H5T_NATIVE_DOUBLE, &value);
}

std::string text_attribute(hid_t object, const char* name) {
  if (call(H5Aexists, object, name) == 0) return {};
  const Id attribute(call(H5Aopen, object, name, H5P_DEFAULT));
  const Id type(call(H5Aget_type, attribute));
  if (call(H5Tis_variable_str, type) == 0 || !is_single(attribute)) return {};
  char* characters = nullptr;
  call(H5Aread, attribute, type, static_cast<void*>(&characters));
  std::string text = characters == nullptr ? "" : characters;
  call(H5free_memory, characters);
  return text;
}

u64 integer_attribute(hid_t object, const char* name) { return read_scalar<u64>(object, name, H5T_NATIVE_UINT64); }

double real_attribute(hid_t object, const char* name) { return read_scalar<double>(object, name, H5T_NATIVE_DOUBLE); }

}  // namespace commeval::store::h5
