#pragma once

#include <string_view>

/// The plain names that mark a column, attribute or dataset as holding nodes or labels, the surest first.
namespace commeval::input {

inline constexpr std::string_view kNodeNames =
    "node nodeid nodes vertex vertexid vertices id nodename member members name";
inline constexpr std::string_view kLabelNames =
    "community communityid communities comm cluster clusterid clusters module moduleid modularityclass partition "
    "membership block blockid louvain leiden infomap";
inline constexpr std::string_view kVagueLabelNames =
    "group groupid class label labels club category gt truth groundtruth";

}  // namespace commeval::input
