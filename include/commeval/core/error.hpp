#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "commeval/core/types.hpp"

namespace commeval {

/// A failure that the user can put right. Its message is printed as it is.
/// Collective functions throw it on every rank of their communicator or on none.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;

  /// "FILE: cause"
  Error(std::string_view file, std::string_view cause);

  /// "FILE:LINE: cause"
  Error(std::string_view file, u64 line, std::string_view cause);
};

}  // namespace commeval
