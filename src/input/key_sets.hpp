#pragma once

#include "commeval/comm/communicator.hpp"
#include "commeval/model/keys.hpp"

/// Questions about the keys that a group of ranks holds. Those that take the group are collective.
namespace commeval::input {

using Columns = std::vector<const KeyColumn*>;

[[nodiscard]] Columns columns_of(const Pairs& rows, KeyColumn PairBlock::*column);
[[nodiscard]] Columns columns_of(const std::vector<KeyColumn>& columns);
[[nodiscard]] Columns both_columns_of(const Pairs& rows);

/// Stops at the first key that stands twice, which mostly comes soon.
[[nodiscard]] bool has_repeat(const comm::Communicator& group, const Columns& columns);

[[nodiscard]] u64 count_distinct(const comm::Communicator& group, const Columns& columns);

/// The first key, if each later one is greater by one.
[[nodiscard]] std::optional<Key> start_of_count(const comm::Communicator& group, const Columns& columns);

/// This rank's share of the `count` integers from `first` on.
[[nodiscard]] KeyColumn share_of_count(const comm::Communicator& group, Key first, u64 count);

/// Every rank's texts, in the order of the ranks, on every rank.
[[nodiscard]] std::vector<std::string> all_gather_texts(const comm::Communicator& group, std::vector<std::string> mine);

}  // namespace commeval::input
