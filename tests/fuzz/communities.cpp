#include <set>

#include "fuzz/trial.hpp"

namespace commeval::input {
namespace {

class SixNodes final : public KnownNodes {
 public:
  [[nodiscard]] u64 node_count() const override { return 6; }

  [[nodiscard]] Count count(const std::vector<const KeyColumn*>& columns) const override {
    std::set<Key> keys;
    for (const KeyColumn* column : columns) {
      for (size_t i = 0; i < column->size(); ++i) keys.insert((*column)[i]);
    }
    return {keys.size(), static_cast<u64>(std::distance(keys.begin(), keys.lower_bound(node_count())))};
  }
};

u64 digest_of(const Memberships& candidate) {
  const size_t names = candidate.community_names.size();
  for (const PairBlock& block : candidate.rows) {
    for (size_t i = 0; i < block.size(); ++i) {
      Trial::require(names == 0 || block.second[i] < names, "a community has no name");
      Trial::require(!candidate.vector_length || block.first[i] < *candidate.vector_length, "a row is past the vector");
    }
  }
  return Trial::digest(candidate.rows, false);
}

void try_communities(std::string_view content) {
  if (content.find("\x89HDF") != std::string_view::npos) return;  // That parser is HDF5's own.
  Trial trial(content);
  const SixNodes nodes;
  CommunityOptions options;
  options.format = trial.choose_format(community_formats());
  if (trial.choose(2) == 0) options.known = &nodes;
  if (trial.choose(8) == 0) options.label_columns = {"a"};
  trial.require_stable([&] {
    std::ignore = preview_communities(trial.path, options);
    const std::unique_ptr<CommunityFile> file = open_communities({}, trial.path, options);
    Trial::require(file->size() > 0, "no candidate");
    u64 digest = 0;
    for (size_t candidate = 0; candidate < file->size(); ++candidate)
      digest = mix(digest + digest_of(file->take(candidate)));
    return digest;
  });
  if (trial.choose(8) == 0) trial.require_stable([&] { return read_node_list({}, trial.path).size(); });
}

}  // namespace
}  // namespace commeval::input

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  commeval::input::try_communities({reinterpret_cast<const char*>(data), size});
  return 0;
}
