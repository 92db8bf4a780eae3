#pragma once

#include <set>

#include "study/pattern.hpp"

namespace commeval::study {

/// Finds the combinations of a pattern's values that no file has, such as a detector run that crashed.
class Grid {
 public:
  explicit Grid(std::vector<std::string> names);

  /// Adds values to the axes, with no file for them.
  void expect(const Bindings& values);

  /// Adds a file's values, which include every name.
  void add(const Bindings& values);

  /// A sentence that counts the holes and names the first few; empty if there are none.
  [[nodiscard]] std::string holes() const;

 private:
  std::vector<std::string> names_;
  std::vector<std::set<std::string>> axes_;
  std::set<std::vector<std::string>> filled_;
};

}  // namespace commeval::study
