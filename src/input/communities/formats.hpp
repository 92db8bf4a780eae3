#pragma once

#include "input/input.hpp"

/// Each format of communities has a collective reader and, if it has a mark, a test of the file's head.
/// formats.cpp lists them.
namespace commeval::input {

using Candidates = std::unique_ptr<CommunityFile>;

[[nodiscard]] Candidates hold(std::vector<Memberships> candidates);
[[nodiscard]] Candidates hold(Memberships candidate);

/// Numbers the levels of a hierarchy, which come finest first.
[[nodiscard]] Candidates hold_levels(std::vector<Memberships> levels);

[[nodiscard]] bool is_npy(CommunityInput& input);
[[nodiscard]] Candidates open_npy(CommunityInput& input);

[[nodiscard]] bool is_hdf5(CommunityInput& input);
[[nodiscard]] Candidates open_hdf5(CommunityInput& input);

[[nodiscard]] bool has_gml_attributes(CommunityInput& input);
[[nodiscard]] Candidates open_gml_attributes(CommunityInput& input);

[[nodiscard]] bool has_graphml_attributes(CommunityInput& input);
[[nodiscard]] Candidates open_graphml_attributes(CommunityInput& input);

[[nodiscard]] bool is_json(CommunityInput& input);
[[nodiscard]] Candidates open_json(CommunityInput& input);

[[nodiscard]] bool is_infomap_tree(CommunityInput& input);
[[nodiscard]] Candidates open_infomap_tree(CommunityInput& input);

[[nodiscard]] bool is_infomap_clu(CommunityInput& input);
[[nodiscard]] Candidates open_infomap_clu(CommunityInput& input);

[[nodiscard]] bool is_table(CommunityInput& input);
[[nodiscard]] Candidates open_table(CommunityInput& input);

/// By Pajek's *Vertices.
[[nodiscard]] bool is_marked_vector(CommunityInput& input);
[[nodiscard]] Candidates open_vector(CommunityInput& input);

/// By prefixes or brackets.
[[nodiscard]] bool is_marked_lines(CommunityInput& input);
[[nodiscard]] Candidates open_lines(CommunityInput& input);
[[nodiscard]] Candidates open_named_lines(CommunityInput& input);

[[nodiscard]] Candidates open_memberships(CommunityInput& input);
[[nodiscard]] Candidates open_louvain(CommunityInput& input);

/// Reads a file with no mark as the format that all its rows call for.
[[nodiscard]] Candidates open_unmarked(CommunityInput& input);

/// The name of the format that the file's head suggests.
[[nodiscard]] std::string_view community_format_of(CommunityInput& input);
[[nodiscard]] std::string_view unmarked_format_of(CommunityInput& input);

/// Small, as it is looked at for each of perhaps 100,000 small files.
inline constexpr size_t kCommunitySampleBytes = 128;

}  // namespace commeval::input
