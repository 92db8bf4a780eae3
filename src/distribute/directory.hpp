#pragma once

#include "commeval/tally/key_index.hpp"
#include "distribute/ownership.hpp"

namespace commeval::distribute {

using tally::Columns;
using tally::KeyIndex;

/// A Directory's numbers for the keys in one rank's columns.
struct Numbering {
  std::shared_ptr<const KeyIndex> held;
  Buffer<Index> numbers;  ///< For each held key; empty if `held` gives the numbers itself.

  /// As KeyIndex::translate, for one of those columns.
  void translate(const KeyColumn& column, Range rows, Index* out) const;

  /// Replaces the keys of both columns by their numbers.
  void translate_in_place(Pairs& pairs) const;
};

/// Numbers the keys of all ranks from 0 in ascending order, so that the numbers do not depend on the ranks. Each rank
/// owns one range of keys. Cheap to copy.
class Directory {
 public:
  Directory() = default;

  /// Collective. Fills `numbering` for the given columns.
  Directory(const Communicator& group, const Columns& columns, Numbering& numbering);

  [[nodiscard]] size_t size() const { return ownership_.total(); }
  [[nodiscard]] const Ownership& ownership() const { return ownership_; }

  /// This rank's keys, numbered from 0.
  [[nodiscard]] const KeyIndex& owned() const { return *owned_; }

  /// The rank whose range holds a key, whether or not the key is in the directory.
  [[nodiscard]] size_t owner(Key key) const { return bounds_up_to(splitters_, key); }

  /// Collective. Sends ascending keys to their owners, and returns what arrived.
  [[nodiscard]] Buckets<Key> send(const Buffer<Key>& keys) const;

  /// Collective. A key that is not in the directory has the number kNone.
  [[nodiscard]] Numbering look_up(const Columns& columns) const;

  /// Collective.
  [[nodiscard]] Buffer<Key> keys_of(Buffer<Index> numbers) const;

 private:
  /// Close keys: all ranks unite their bitmaps, at a bit for each possible key.
  [[nodiscard]] Numbering number_by_bitmap(const Columns& columns, const tally::KeyExtent& extent);
  /// Spread keys: each rank asks the owners for the numbers of those that it holds.
  [[nodiscard]] Numbering number_by_asking(const Columns& columns);
  [[nodiscard]] Buffer<Index> answer(Buckets<Key> asked) const;

  Communicator group_;
  std::vector<Key> splitters_;  ///< The lowest key of each rank's range but the first.
  std::shared_ptr<const KeyIndex> owned_ = std::make_shared<KeyIndex>();
  Ownership ownership_;
};

}  // namespace commeval::distribute
