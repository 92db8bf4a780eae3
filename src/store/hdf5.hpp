#pragma once

#include <hdf5.h>

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "commeval/core/error.hpp"
#include "commeval/core/hdf5_lock.hpp"

namespace commeval::store::h5 {

/// A failure whose message does not name the file yet.
class Failure : public Error {
 public:
  using Error::Error;
};

/// Runs `body`, and turns a Failure into the Error "PATH: ACTION: cause".
template <typename Body>
auto naming(const std::string& path, std::string_view action, Body body) {
  try {
    return body();
  } catch (const Failure& failure) {
    throw Error(path, std::string(action) + ": " + failure.what());
  }
}

/// Throws the innermost cause on HDF5's error stack.
[[noreturn]] void throw_last_failure();

/// Calls an HDF5 function under the process's lock, and throws Failure if it fails.
template <typename Returned, typename... Parameters>
Returned call(Returned (*function)(Parameters...), std::type_identity_t<Parameters>... arguments) {
  const auto lock = lock_hdf5();
  const Returned returned = function(arguments...);
  if (returned < 0) throw_last_failure();
  return returned;
}

/// Owns an HDF5 identifier of any kind.
class Id {
 public:
  explicit Id(hid_t id) : id_(id) {}
  Id(Id&& other) noexcept : id_(std::exchange(other.id_, H5I_INVALID_HID)) {}
  Id& operator=(Id&&) = delete;
  ~Id();

  operator hid_t() const { return id_; }  // NOLINT(*-explicit-*): stands in for the identifier in calls

  /// Closes it with a check.
  void close();

 private:
  hid_t id_;
};

/// Both use the serial driver, also in a parallel HDF5.
[[nodiscard]] Id create_file(const std::string& path);
[[nodiscard]] Id open_file(const std::string& path);

/// The group lists its members in the order in which they were made.
[[nodiscard]] Id create_group(hid_t parent, const std::string& name);
[[nodiscard]] Id open_object(hid_t parent, const std::string& name);
[[nodiscard]] bool has_member(hid_t group, const std::string& name);
[[nodiscard]] std::vector<std::string> member_names(hid_t group);

/// The dataspace of an array.
[[nodiscard]] Id make_space(const std::vector<hsize_t>& shape);

/// UTF-8 of `width` bytes, padded with nulls, or H5T_VARIABLE.
[[nodiscard]] Id text_type(size_t width);

void write_attribute(hid_t object, const char* name, const std::string& text);
void write_attribute(hid_t object, const char* name, u64 value);
void write_attribute(hid_t object, const char* name, double value);

/// Empty if there is no such attribute, or it is not one string.
[[nodiscard]] std::string text_attribute(hid_t object, const char* name);
[[nodiscard]] u64 integer_attribute(hid_t object, const char* name);
[[nodiscard]] double real_attribute(hid_t object, const char* name);

}  // namespace commeval::store::h5
