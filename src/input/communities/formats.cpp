#include "input/communities/formats.hpp"

#include <fmt/core.h>

#include <array>

namespace commeval::input {
namespace {

using CommunityFormat = Format<CommunityInput, Candidates>;

constexpr std::array kCommunityFormats{
    CommunityFormat{"npy", is_npy, open_npy},
    CommunityFormat{"hdf5", is_hdf5, open_hdf5},
    CommunityFormat{"gml", has_gml_attributes, open_gml_attributes},
    CommunityFormat{"graphml", has_graphml_attributes, open_graphml_attributes},
    CommunityFormat{"json", is_json, open_json},
    CommunityFormat{"infomap-tree", is_infomap_tree, open_infomap_tree},
    CommunityFormat{"infomap-clu", is_infomap_clu, open_infomap_clu},
    CommunityFormat{"vector", is_marked_vector, open_vector},
    CommunityFormat{"lines", is_marked_lines, open_lines},
    CommunityFormat{"table", is_table, open_table},
    CommunityFormat{"named-lines", nullptr, open_named_lines},
    CommunityFormat{"memberships", nullptr, open_memberships},
    CommunityFormat{"louvain", nullptr, open_louvain},
};

class HeldCandidates final : public CommunityFile {
 public:
  explicit HeldCandidates(std::vector<Memberships> candidates) : candidates_(std::move(candidates)) {}
  [[nodiscard]] size_t size() const override { return candidates_.size(); }
  [[nodiscard]] Memberships take(size_t candidate) override { return std::move(candidates_.at(candidate)); }

 private:
  std::vector<Memberships> candidates_;
};

}  // namespace

Candidates hold(std::vector<Memberships> candidates) { return std::make_unique<HeldCandidates>(std::move(candidates)); }

Candidates hold(Memberships candidate) {
  std::vector<Memberships> one;
  one.push_back(std::move(candidate));
  return hold(std::move(one));
}

Candidates hold_levels(std::vector<Memberships> levels) {
  for (size_t level = 0; level < levels.size(); ++level) {
    levels[level].level = static_cast<u32>(level + 1);
    levels[level].top_level = level + 1 == levels.size();
  }
  return hold(std::move(levels));
}

std::vector<std::string> community_formats() { return names_of(kCommunityFormats); }

std::string_view community_format_of(CommunityInput& input) {
  const CommunityFormat* format = choose_format(kCommunityFormats, input);
  return format != nullptr ? format->name : unmarked_format_of(input);
}

Candidates open_communities(const comm::Communicator& group, const std::string& path, const CommunityOptions& options) {
  CommunityInput input(group, path, options, kCommunitySampleBytes);
  input.source.introduces_nodes = options.known == nullptr;
  const CommunityFormat* format = choose_format(kCommunityFormats, input);
  input.source.allow_rereading();
  return format != nullptr ? format->read(input) : open_unmarked(input);
}

Memberships read_communities(const comm::Communicator& group, const std::string& path, const CommunityOptions& options,
                             std::optional<u32> level, std::string_view level_option) {
  const Candidates file = open_communities(group, path, options);
  Memberships first = file->take(0);
  const size_t count = file->size();
  if (count > 1 && first.top_level && !level) {
    throw Error(path, fmt::format("the file holds {} candidates where one is needed; choose a column with "
                                  "--label-column, or a number from 1 with {}",
                                  count, level_option));
  }
  if (count > 1 && !level) {
    throw Error(
        path, fmt::format("a hierarchy of {} levels; choose one with {}, from 1 for the finest", count, level_option));
  }
  if (level && (*level < 1 || *level > count)) {
    throw Error(path, fmt::format("{} is {}, but the file has only {}", level_option, *level,
                                  count == 1 ? "level 1" : fmt::format("levels 1 to {}", count)));
  }
  return level.value_or(1) == 1 ? std::move(first) : file->take(*level - 1);
}

}  // namespace commeval::input
