#include "input/key_sets.hpp"

#include <numeric>

namespace commeval::input {
namespace {

/// A set that starts small, so that an early answer is cheap.
class KeySet {
 public:
  /// False if the key was there.
  bool insert(Key key) {
    if (key == kFree) return !std::exchange(has_free_key_, true);
    if (2 * used_ >= slots_.size()) {
      const Buffer<Key> old = std::exchange(slots_, Buffer<Key>(std::max<size_t>(64, 4 * slots_.size()), kFree));
      for (const Key held : old) {
        if (held != kFree) slot_for(held) = held;
      }
    }
    if (std::exchange(slot_for(key), key) == key) return false;
    ++used_;
    return true;
  }

  [[nodiscard]] size_t size() const { return used_ + size_t{has_free_key_}; }

  /// Collective. The number of distinct keys in the sets of all ranks.
  [[nodiscard]] u64 size_of_union(const comm::Communicator& group) const {
    if (group.size() == 1) return size();
    Buckets<Key> outgoing;
    group.agree([&] {
      outgoing = sort_into_buckets<Key>(group.size(), 1, [&](size_t, const auto& emit) {
        for (const Key key : slots_) {
          if (key != kFree) emit(mix(~key) % group.size(), key);
        }
      });
    });
    Buffer<Key> met = group.exchange(std::move(outgoing)).values;
    std::sort(met.begin(), met.end());
    return group.sum(static_cast<u64>(std::unique(met.begin(), met.end()) - met.begin())) +
           u64{group.any(has_free_key_)};
  }

 private:
  static constexpr Key kFree = ~Key{0};

  Key& slot_for(Key key) {
    auto at = static_cast<size_t>(u128{mix(key)} * slots_.size() >> 64);
    while (slots_[at] != kFree && slots_[at] != key) at = (at + 1) & (slots_.size() - 1);
    return slots_[at];
  }

  Buffer<Key> slots_;
  size_t used_ = 0;
  bool has_free_key_ = false;
};

template <typename Test>
bool all_keys(const Columns& columns, const Test& test) {
  for (const KeyColumn* column : columns) {
    for (size_t i = 0; i < column->size(); ++i) {
      if (!test((*column)[i])) return false;
    }
  }
  return true;
}

struct Run {
  Key first = 0;
  Key last = 0;
  bool empty = true;
  bool unbroken = true;
};

/// Collective. The ends of the keys, and whether `follows(key, next)` holds all along them.
template <typename Follows>
Run run_of(const comm::Communicator& group, const Columns& columns, const Follows& follows) {
  const auto join = [&](const Run& a, const Run& b) {
    if (a.empty || b.empty) return a.empty ? b : a;
    return Run{a.first, b.last, false, a.unbroken && b.unbroken && follows(a.last, b.first)};
  };
  Run mine;
  all_keys(columns, [&](Key key) { return (mine = join(mine, {key, key, false, true})).unbroken; });
  return group.reduce(mine, join);
}

}  // namespace

Columns columns_of(const Pairs& rows, KeyColumn PairBlock::*column) {
  Columns columns;
  for (const PairBlock& block : rows) columns.push_back(&(block.*column));
  return columns;
}

Columns columns_of(const std::vector<KeyColumn>& columns) {
  Columns pointers;
  for (const KeyColumn& column : columns) pointers.push_back(&column);
  return pointers;
}

Columns both_columns_of(const Pairs& rows) {
  Columns columns = columns_of(rows, &PairBlock::second);
  for (const PairBlock& block : rows) columns.push_back(&block.first);
  return columns;
}

bool has_repeat(const comm::Communicator& group, const Columns& columns) {
  if (run_of(group, columns, std::less<>()).unbroken) return false;
  KeySet seen;
  bool distinct = true;
  group.agree([&] { distinct = all_keys(columns, [&](Key key) { return seen.insert(key); }); });
  return !group.all(distinct) || seen.size_of_union(group) < group.sum(seen.size());
}

u64 count_distinct(const comm::Communicator& group, const Columns& columns) {
  KeySet seen;
  group.agree([&] {
    all_keys(columns, [&](Key key) {
      seen.insert(key);
      return true;
    });
  });
  return seen.size_of_union(group);
}

std::optional<Key> start_of_count(const comm::Communicator& group, const Columns& columns) {
  const Run run = run_of(group, columns, [](Key key, Key next) { return next == key + 1; });
  return run.unbroken && !run.empty ? std::optional(run.first) : std::nullopt;
}

KeyColumn share_of_count(const comm::Communicator& group, Key first, u64 count) {
  const Range mine = slice(count, group.size(), group.rank());
  KeyColumn keys;
  group.agree([&] { keys.low.resize(mine.size()); });
  std::iota(keys.low.begin(), keys.low.end(), static_cast<u32>(first + mine.begin));
  return keys;
}

std::vector<std::string> all_gather_texts(const comm::Communicator& group, std::vector<std::string> mine) {
  if (group.size() == 1) return mine;
  std::string joined;
  std::vector<u64> sizes;
  for (const std::string& text : mine) {
    joined += text;
    sizes.push_back(text.size());
  }
  const Buffer<char> characters = group.all_gather_lists<char>(joined).values;
  const Buffer<u64> all_sizes = group.all_gather_lists<u64>(sizes).values;
  std::vector<std::string> all;
  const char* next = characters.data();
  for (const u64 size : all_sizes) {
    all.emplace_back(next, size);
    next += size;
  }
  return all;
}

}  // namespace commeval::input
