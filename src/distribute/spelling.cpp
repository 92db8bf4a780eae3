#include "distribute/spelling.hpp"

namespace commeval::distribute {

std::string spell(const Communicator& group, const NameSources& sources, Key key) {
  std::optional<std::string_view> found;
  for (const Names* names : sources) {
    if (!found) found = find_name(*names, key);
  }
  const size_t holder = group.min(found ? group.rank() : group.size());
  if (holder == group.size()) return std::to_string(key);
  std::string name(found.value_or(""));
  group.broadcast(name, holder);
  return name;
}

std::string spell_examples(const Communicator& group, const NameSources& sources, std::span<const Key> keys) {
  constexpr size_t kExamples = 3;
  Buffer<Key> lowest = group.all_gather_lists(keys.first(std::min(keys.size(), kExamples + 1))).values;
  std::ranges::sort(lowest);
  std::string text;
  for (size_t i = 0; i < std::min(lowest.size(), kExamples); ++i) {
    text += (i == 0 ? "" : ", ") + spell(group, sources, lowest[i]);
  }
  return lowest.size() > kExamples ? text + ", ..." : text;
}

NameTable::NameTable(const Communicator& group, const NameSources& sources) {
  Buffer<Key> keys;
  Buffer<u64> lengths;
  Buffer<char> texts;
  for (const Names* names : sources) {
    for (const NameBlock& block : *names) {
      keys.append(block.keys.span());
      for (size_t i = 0; i < block.keys.size(); ++i) lengths.push_back(block.text(i).size());
      texts.append(block.texts.values.span());
    }
  }
  keys = group.gather_lists<Key>(keys.span()).values;
  lengths = group.gather_lists<u64>(lengths.span()).values;
  texts_ = group.gather_lists<char>(texts.span()).values;
  names_.reserve(keys.size());
  const char* text = texts_.data();
  for (size_t i = 0; i < keys.size(); text += lengths[i++]) names_.try_emplace(keys[i], text, lengths[i]);
}

std::optional<std::string_view> NameTable::find(Key key) const {
  const auto found = names_.find(key);
  return found == names_.end() ? std::nullopt : std::optional(found->second);
}

std::string NameTable::spell(Key key) const {
  const std::optional<std::string_view> name = find(key);
  return name ? std::string(*name) : std::to_string(key);
}

}  // namespace commeval::distribute
