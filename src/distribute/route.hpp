#pragma once

#include "commeval/core/accumulate.hpp"
#include "commeval/tally/group_by_index.hpp"
#include "distribute/ownership.hpp"

/// Collective steps that move values to the ranks that own them.
namespace commeval::distribute {

/// Sends each value to the rank `owner(value)`, and returns what arrived, in the order of the senders.
template <typename T, typename Owner>
[[nodiscard]] Buffer<T> send_to_owners(const Communicator& group, Buffer<T> values, const Owner& owner) {
  if (group.size() == 1) return values;
  const size_t parts = threads_for(values.size());
  Buckets<T> outgoing = sort_into_buckets<T>(group.size(), parts, [&](size_t part, auto emit) {
    const Range range = slice(values.size(), parts, part);
    for (size_t i = range.begin; i < range.end; ++i) emit(owner(values[i]), values[i]);
  });
  values = {};
  return group.exchange(std::move(outgoing)).values;
}

/// Merges the ranks' `partial` arrays, which have a value for every number, and returns the values of this rank's
/// numbers. Values equal to `blank` are not sent.
template <typename T, typename Merge = std::plus<>>
[[nodiscard]] Buffer<T> reduce_to_owners(const Communicator& group, const Ownership& owners, Buffer<T> partial,
                                         const Merge& merge = {}, const T& blank = {}) {
  if (group.size() == 1) return partial;
  struct Item {
    Index offset;
    T value;
  };
  const Buckets<Item> arrived =
      group.exchange(sort_into_buckets<Item>(group.size(), group.size(), [&](size_t rank, auto emit) {
        const Range theirs = rank == group.rank() ? Range{} : owners.of(rank);
        for (size_t number = theirs.begin; number < theirs.end; ++number) {
          if (!(partial[number] == blank)) emit(rank, Item{static_cast<Index>(number - theirs.begin), partial[number]});
        }
      }));
  auto totals = Buffer<T>::copy_of(partial.span().subspan(owners.mine().begin, owners.mine().size()));
  for (size_t sender = 0; sender < group.size(); ++sender) {
    parallel_ranges(arrived[sender].size(), [&](Range range) {
      for (const Item& item : arrived[sender].subspan(range.begin, range.size())) {
        totals[item.offset] = merge(totals[item.offset], item.value);
      }
    });
  }
  return totals;
}

/// As tally::group_by_index over all ranks' entries, for the indices that this rank owns.
template <typename Produce>
[[nodiscard]] Buckets<Index> group_on_owners(const Communicator& group, const Ownership& owners, size_t parts,
                                             const Produce& produce) {
  using tally::Entry;
  if (group.size() == 1) return tally::group_by_index(owners.total(), parts, produce);
  const Buffer<Entry> arrived =
      group
          .exchange(sort_into_buckets<Entry>(group.size(), parts,
                                             [&](size_t part, auto emit) {
                                               produce(part, [&](Index index, Index value) {
                                                 emit(owners.owner(index), Entry{index, value});
                                               });
                                             }))
          .values;
  const size_t threads = threads_for(arrived.size());
  return tally::group_by_index(owners.mine().size(), threads, [&](size_t part, auto emit) {
    const Range range = slice(arrived.size(), threads, part);
    const auto first = static_cast<Index>(owners.mine().begin);
    for (size_t i = range.begin; i < range.end; ++i) emit(arrived[i].index - first, arrived[i].value);
  });
}

/// The ranks' arrays end to end, on every rank.
template <typename T>
[[nodiscard]] Buffer<T> concatenate(const Communicator& group, Buffer<T> mine) {
  if (group.size() == 1) return mine;
  return group.all_gather_lists<T>(mine.span()).values;
}

/// The sum of `part(range)` over slices of each rank's [0, items), on every rank.
template <typename T, typename Part>
[[nodiscard]] T group_sum(const Communicator& group, size_t items, const Part& part) {
  return group.sum(parallel_sum<T>(items, part));
}

/// How many i in each rank's [0, items) pass the test, on every rank.
template <typename Test>
[[nodiscard]] u64 group_count(const Communicator& group, size_t items, const Test& test) {
  return group_sum<u64>(group, items, [&](Range range) {
    u64 count = 0;
    for (size_t i = range.begin; i < range.end; ++i) count += static_cast<u64>(test(i));
    return count;
  });
}

}  // namespace commeval::distribute
