#pragma once

#include "commeval/core/types.hpp"

/// The limits that docs/formats.md states, beside kMaxNodes and kMaxCommunities.
namespace commeval::input {

inline constexpr size_t kMaxIdBytes = size_t{1} << 16;
inline constexpr size_t kMaxFieldBytes = size_t{1} << 20;
inline constexpr size_t kMaxLineBytes = size_t{1} << 30;

/// Comments and blank rows before the first row.
inline constexpr size_t kMaxPreambleBytes = size_t{64} << 20;

/// What is held whole: JSON, GML and GraphML, and a pipe that has to be read twice.
inline constexpr size_t kMaxWholeBytes = size_t{2} << 30;

/// Past its first kFreelyInflatedBytes, a file may inflate to kMaxInflation times its size. Graphs reach about 10;
/// only a vector of equal labels goes further, and Friendster's fits the allowance.
inline constexpr u64 kFreelyInflatedBytes = u64{128} << 20;
inline constexpr u64 kMaxInflation = 250;

/// Of JSON, GML and XML, and of a hierarchy.
inline constexpr size_t kMaxDepth = 100;

inline constexpr u64 kMaxMatrixRows = u64{1} << 24;

/// The most nodes that a header may declare on the strength of a file with `rows` rows.
[[nodiscard]] constexpr u64 most_declared_nodes(u64 rows) { return (u64{1} << 22) + 16 * rows; }

}  // namespace commeval::input
