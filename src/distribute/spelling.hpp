#pragma once

#include <string>
#include <unordered_map>

#include "commeval/model/keys.hpp"
#include "distribute/ownership.hpp"

/// Turns keys back into the ids that the user wrote.
namespace commeval::distribute {

/// The names of the files that a key may have come from.
using NameSources = std::vector<const Names*>;

/// Collective, with the same key on every rank. A search, meant for messages.
[[nodiscard]] std::string spell(const Communicator& group, const NameSources& sources, Key key);

/// Collective. The lowest few of all ranks' keys, as "a, b, c, ...". Each rank's keys ascend.
[[nodiscard]] std::string spell_examples(const Communicator& group, const NameSources& sources,
                                         std::span<const Key> keys);

/// All ranks' names, on rank 0.
class NameTable {
 public:
  /// Collective.
  NameTable(const Communicator& group, const NameSources& sources);

  /// Empty for an integer id.
  [[nodiscard]] std::optional<std::string_view> find(Key key) const;
  [[nodiscard]] std::string spell(Key key) const;

 private:
  Buffer<char> texts_;
  std::unordered_map<Key, std::string_view> names_;
};

}  // namespace commeval::distribute
