#include "input/text/spellings.hpp"

#include <fmt/core.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <mutex>
#include <set>

#include "input/bytes/scan.hpp"
#include "input/limits.hpp"
#include "input/text/numbers.hpp"
#include "input/text/words.hpp"

namespace commeval::input {
namespace {

/// Takes off the apostrophe that keeps a spreadsheet from running an id such as @ana as a formula.
std::string_view without_text_mark(std::string_view id) {
  const bool marked = id.size() > 1 && id[0] == '\'' && std::string_view("=+-@").find(id[1]) != std::string_view::npos;
  return id.substr(size_t{marked});
}

void add_names(std::span<const Spellings::Text> texts, NameBlock& names) {
  Buffer<char>& characters = names.texts.values;
  size_t bytes = 0;
  for (const Spellings::Text& text : texts) bytes += text.spelling.size();
  size_t at = characters.size();
  characters.resize(at + bytes);
  for (const Spellings::Text& text : texts) {
    at += text.spelling.copy(characters.data() + at, text.spelling.size());
    names.keys.push_back(text.hash.key);
    names.texts.offsets.push_back(at);
  }
}

}  // namespace

TextHash hash_text(std::string_view text) {
  const XXH128_hash_t hash = XXH3_128bits(text.data(), text.size());
  return {hash.low64 | kTextKeyBit, std::max<u64>(hash.high64, 1)};
}

Key key_of(std::string_view id) {
  const std::optional<u64> integer = whole_number(id);
  return integer ? *integer : hash_text(without_text_mark(id)).key;
}

void Spellings::admit(std::span<const Text> texts, NameBlock& names) {
  constexpr size_t kAhead = 64;
  if (!compared_) return add_names(texts, names);
  std::shared_lock lock(growth_);
  for (size_t wanted = claimed_ += texts.size(); !has_room(wanted); wanted = claimed_) {
    lock.unlock();
    grow();
    lock.lock();
  }
  size_t known = 0;
  for (size_t i = 0; i < texts.size() + kAhead; ++i) {
    if (i < texts.size()) __builtin_prefetch(&slots_[home_of(texts[i].hash.key)]);
    if (i < kAhead) continue;
    const Text& text = texts[i - kAhead];
    if (insert(text.hash)) {
      names.add(text.hash.key, text.spelling);
    } else {
      ++known;
    }
  }
  claimed_ -= known;
}

void Spellings::grow() {
  const std::unique_lock lock(growth_);
  const size_t wanted = claimed_;
  if (has_room(wanted)) return;
  // Homes ascend with the keys, so both tables are walked in order.
  const Buffer<TextHash> old = std::exchange(slots_, Buffer<TextHash>(std::bit_ceil(2 * wanted), TextHash{}));
  for (const TextHash& hash : old) {
    if (hash.key == 0) continue;
    size_t at = home_of(hash.key);
    while (slots_[at].key != 0) at = (at + 1) & (slots_.size() - 1);
    slots_[at] = hash;
  }
}

/// True for a text that was not there.
inline bool Spellings::insert(TextHash hash) {
  for (size_t at = home_of(hash.key);; at = (at + 1) & (slots_.size() - 1)) {
    const std::atomic_ref key(slots_[at].key);
    const std::atomic_ref check(slots_[at].check);
    Key found = key.load(std::memory_order_relaxed);
    if (found == 0 && key.compare_exchange_strong(found, hash.key, std::memory_order_relaxed)) {
      check.store(hash.check, std::memory_order_relaxed);
      return true;
    }
    if (found != hash.key) continue;
    u64 other = 0;
    while (other == 0) other = check.load(std::memory_order_relaxed);  // Its writer is one step from storing it.
    if (other == hash.check) return false;
    Key largest = collision_;
    while (largest < hash.key && !collision_.compare_exchange_weak(largest, hash.key)) {
    }
  }
}

/// Sends each hash to a rank that its key picks, where those with one key meet.
void Spellings::compare_across_ranks(const comm::Communicator& group) {
  Buckets<TextHash> outgoing;
  group.agree([&] {
    outgoing = sort_into_buckets<TextHash>(group.size(), 1, [&](size_t, const auto& emit) {
      for (const TextHash& hash : slots_) {
        if (hash.key != 0) emit(hash.key % group.size(), hash);
      }
    });
    slots_ = {};
  });
  const Buckets<TextHash> met = group.exchange(std::move(outgoing));
  claimed_ = met.values.size();
  group.agree([&] { grow(); });
  for (const TextHash& hash : met.values) insert(hash);
}

void Spellings::refuse_collisions(const Source& source, const Names& names) {
  const comm::Communicator& group = source.group();
  if (group.size() > 1 && group.any(!slots_.empty())) compare_across_ranks(group);
  const Key key = group.max(collision_.load());
  if (key == 0) return;

  std::string mine;
  for (const NameBlock& block : names) {
    for (size_t i = 0; i < block.keys.size(); ++i) {
      if (block.keys[i] == key) mine += cite(block.text(i)) + "\n";
    }
  }
  const Buckets<char> all = group.all_gather_lists<char>(mine);
  std::set<std::string_view> texts;
  for (std::string_view rest(all.values.data(), all.values.size()); !rest.empty();) {
    texts.insert(rest.substr(0, rest.find('\n')));
    rest.remove_prefix(rest.find('\n') + 1);
  }
  throw Error(source.path(), fmt::format("{} and {} have the same 63-bit hash, and cannot be told apart; rename one",
                                         *texts.begin(), *texts.rbegin()));
}

Key KeyMaker::other_key(std::string_view text) {
  if (text.empty()) throw BadRow("a node id is empty");
  if (text.size() > kMaxIdBytes)
    throw BadRow(fmt::format("an id or label of over {} KiB, the limit", kMaxIdBytes >> 10));
  if (starts_with_spreadsheet_error(text)) throw BadRow(cite(text) + " is a spreadsheet's error, not an id or a label");
  if (is_digit(text[0])) {
    if (const std::optional<u64> value = whole_number(text, decimal_comma_)) return *value;
  }
  return key_of_text(without_text_mark(text));
}

Key KeyMaker::key_of_text(std::string_view text) {
  constexpr size_t kBatch = 1024;
  const TextHash hash = hash_text(text);
  if (pending_.size() == kBatch) flush();
  pending_.push_back({hash, text});
  return hash.key;
}

Key KeyMaker::key_of_transient(std::string_view text) {
  const Key made = other_key(text);
  flush();
  return made;
}

void KeyMaker::flush() {
  constexpr size_t kNamesPerBlock = 260'000;  // Their keys nearly fill a huge page.
  if (!pending_.empty()) spellings_->admit(pending_.span(), names_);
  pending_.clear();
  if (names_.keys.size() < kNamesPerBlock) return;
  // A block as large as the last one need not be copied as it grows.
  const NameBlock& full = full_names_.emplace_back(std::exchange(names_, {}));
  names_.keys.reserve(full.keys.capacity());
  names_.texts.offsets.reserve(full.texts.offsets.capacity());
  names_.texts.values.reserve(full.texts.values.capacity());
}

void KeyMaker::move_names_to(Names& names) {
  for (NameBlock& full : std::exchange(full_names_, {})) names.push_back(std::move(full));
  if (!names_.keys.empty()) names.push_back(std::exchange(names_, {}));
}

}  // namespace commeval::input
