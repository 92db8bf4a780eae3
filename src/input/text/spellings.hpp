#pragma once

#include <atomic>
#include <shared_mutex>

#include "commeval/model/keys.hpp"
#include "input/bytes/source.hpp"
#include "input/text/simd.hpp"

namespace commeval::input {

/// A text's key, and 64 more bits of its hash, which tell apart texts with one key. Neither is 0.
struct TextHash {
  Key key;
  u64 check;
};

[[nodiscard]] TextHash hash_text(std::string_view text);

/// The key of an id, without a record of its spelling.
[[nodiscard]] Key key_of(std::string_view id);

/// The texts that the threads of a rank have met in one file, by their hashes.
class Spellings {
 public:
  struct Text {
    TextHash hash;
    std::string_view spelling;
  };

  /// Unless `compared` is set, every text counts as new and no collision is found, which is far quicker.
  explicit Spellings(bool compared = true) : compared_(compared) {}

  /// Adds the texts that are new to `names`. Threads may call it at once.
  void admit(std::span<const Text> texts, NameBlock& names);

  /// Collective. Throws Error if two texts of the file have one key. `names` holds all that admit() has added.
  void refuse_collisions(const Source& source, const Names& names);

 private:
  [[nodiscard]] bool has_room(size_t texts) const { return 4 * texts <= 3 * slots_.size(); }
  [[nodiscard]] size_t home_of(Key key) const { return static_cast<size_t>(u128{key << 1} * slots_.size() >> 64); }
  void grow();
  bool insert(TextHash hash);
  void compare_across_ranks(const comm::Communicator& group);

  bool compared_;
  std::shared_mutex growth_;
  Buffer<TextHash> slots_;
  std::atomic<size_t> claimed_ = 0;  ///< Slots in use, and those that running calls may fill.
  std::atomic<Key> collision_ = 0;   ///< The largest key with two spellings.
};

/// Turns one thread's ids or labels into keys, and collects the spellings of those that are text.
class KeyMaker {
 public:
  explicit KeyMaker(Spellings& spellings, bool decimal_comma = false)
      : spellings_(&spellings), decimal_comma_(decimal_comma) {}

  /// `text` is padded, and lasts until flush(). Throws BadRow.
  [[nodiscard]] Key key(std::string_view text) {
    Key value = 0;
    return simd::plain_integer(text.data(), text.size(), value) ? value : other_key(text);
  }

  /// The same for any text.
  [[nodiscard]] Key key_of_transient(std::string_view text);

  /// For text that is no number, is not too long, and lasts until flush().
  [[nodiscard]] Key key_of_text(std::string_view text);

  void flush();

  /// Moves the spellings to the end of `names`.
  void move_names_to(Names& names);

 private:
  Key other_key(std::string_view text);

  Spellings* spellings_;
  bool decimal_comma_;
  Buffer<Spellings::Text> pending_;
  NameBlock names_;
  Names full_names_;
};

}  // namespace commeval::input
