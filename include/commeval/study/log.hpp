#pragma once

#include <string_view>

#include "commeval/core/types.hpp"

namespace commeval::study {

/// Where a run speaks to its user. Any thread may call it. Each message is given on one rank only.
class Log {
 public:
  virtual ~Log() = default;
  virtual void note(std::string_view message) = 0;
  virtual void warn(std::string_view message) = 0;
  virtual void error(std::string_view message) = 0;

  /// The share of the work that is done, from 0 to 1. It is called often.
  virtual void progress(double done) = 0;
};

}  // namespace commeval::study
