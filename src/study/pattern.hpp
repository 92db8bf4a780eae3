#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "commeval/study/description.hpp"

namespace commeval::study {

/// The value of each `{name}`.
using Bindings = std::map<std::string, std::string>;

struct Match {
  std::string name;  ///< Spelled as the pattern is, so it does not depend on the working folder.
  std::string path;  ///< For opening.
  Bindings values;   ///< Those given, and those that the match added.
};

/// Where the file that a pattern spells out would be.
[[nodiscard]] std::string path_of(const Pattern& pattern);

/// False for plain text, and for the name of a file that exists, whatever characters it has.
[[nodiscard]] bool is_pattern(const Pattern& pattern);

/// The distinct names in braces, in order.
[[nodiscard]] std::vector<std::string> names_in(std::string_view text);

/// `text` with its bound names replaced.
[[nodiscard]] std::string substitute(std::string_view text, const Bindings& values);

/// The order in which people list values: numbers by size, then text with "seed2" before "seed10".
[[nodiscard]] bool comes_before(const std::string& a, const std::string& b);

/// Finds the files that match patterns, and lists each folder only once.
class Finder {
 public:
  /// Wildcards never match `output`, nor the files that a run keeps beside it.
  explicit Finder(const std::string& output);

  /// The matches, ordered by the values of their names and then by path. A name or `*` takes as much as it can, short
  /// of a slash, and keeps numbers whole if it can. What is no pattern matches itself, whether it exists or not.
  [[nodiscard]] std::vector<Match> find(const Pattern& pattern, const Bindings& given);

 private:
  struct Child {
    std::string name;
    bool is_folder = false;
    bool is_link = false;
  };
  struct Search;

  const std::vector<Child>& list(const std::string& folder);
  void descend(Search& search, size_t depth, const std::string& prefix, const Bindings& values);

  std::filesystem::path output_;
  std::map<std::string, std::vector<Child>> listings_;
};

}  // namespace commeval::study
