#pragma once

#include <mutex>

namespace commeval {

/// Hold the result around every use of HDF5, which is usually built without thread safety. A thread may nest it.
[[nodiscard]] inline std::unique_lock<std::recursive_mutex> lock_hdf5() {
  static std::recursive_mutex mutex;
  return std::unique_lock(mutex);
}

}  // namespace commeval
