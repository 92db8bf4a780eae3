#pragma once

#include <cstring>
#include <optional>
#include <string>
#include <vector>

#include "commeval/comm/communicator.hpp"
#include "commeval/store/run.hpp"

namespace commeval::study {

/// Carries values between the ranks of one job. The same calls pack and unpack, so the two cannot disagree.
/// A struct takes part by having `void fields(auto& visit)`.
class Wire {
 public:
  /// For packing.
  Wire() = default;

  /// For unpacking `bytes`.
  explicit Wire(std::span<const char> bytes) : next_(bytes.data()) {}

  void operator()(auto&... items) { (carry(items), ...); }
  [[nodiscard]] std::string& packed() { return packed_; }

 private:
  template <typename T>
  void carry(T& item) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      carry_bytes(&item, sizeof(T));
    } else {
      item.fields(*this);
    }
  }

  void carry(std::string& text) {
    text.resize(carry_size(text.size()));
    carry_bytes(text.data(), text.size());
  }

  template <typename T>
  void carry(std::vector<T>& items) {
    items.resize(carry_size(items.size()));
    for (T& item : items) carry(item);
  }

  template <typename T>
  void carry(std::optional<T>& item) {
    if (carry_size(item ? 1 : 0) != 0) carry(item ? *item : item.emplace());
  }

  void carry(Origin& origin) { (*this)(origin.path, origin.format, origin.details, origin.fingerprint); }
  void carry(store::DatasetRecord& record) { (*this)(record.name, record.graph, record.truth, record.facts); }

  size_t carry_size(size_t size) {
    carry(size);
    return size;
  }

  void carry_bytes(void* data, size_t size) {
    if (next_ == nullptr) {
      packed_.append(static_cast<const char*>(data), size);
    } else {
      std::memcpy(data, std::exchange(next_, next_ + size), size);
    }
  }

  std::string packed_;
  const char* next_ = nullptr;
};

/// Collective. Copies rank 0's `value` over the others' default-made ones.
template <typename T>
void broadcast(const comm::Communicator& world, T& value) {
  if (world.size() == 1) return;
  Wire out;
  if (world.is_root()) out(value);
  world.broadcast(out.packed());
  if (!world.is_root()) Wire{out.packed()}(value);
}

/// Collective. Every rank's `value` on rank 0, and none elsewhere.
template <typename T>
[[nodiscard]] std::vector<T> gather(const comm::Communicator& world, T value) {
  Wire out;
  out(value);
  const Buckets<char> packed = world.gather_lists<char>(out.packed());
  std::vector<T> all(world.is_root() ? world.size() : 0);
  for (size_t rank = 0; rank < all.size(); ++rank) Wire{packed[rank]}(all[rank]);
  return all;
}

/// Collective. Runs `work` on rank 0 alone; what it throws is thrown on every rank.
inline void on_root(const comm::Communicator& world, const std::function<void()>& work) {
  world.agree([&] {
    if (world.is_root()) work();
  });
}

}  // namespace commeval::study
