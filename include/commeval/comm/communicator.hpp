#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "commeval/core/buckets.hpp"

namespace commeval::comm {

/// Sets the most bytes that one MPI message carries; longer transfers go in rounds. Equal on all ranks.
void set_message_cap(size_t bytes);

/// The bytes that this process has sent to other ranks.
[[nodiscard]] u64 bytes_sent();

/// A set of ranks; cheap to copy. Every function but rank() and size() is collective, and is called from the main
/// thread. A communicator of one rank makes no MPI call, so any thread may use it.
class Communicator {
 public:
  /// This process alone.
  Communicator() = default;

  /// A private duplicate of an MPI communicator, given as its `MPI_Comm_c2f` handle.
  [[nodiscard]] static Communicator duplicate(int fortran_handle);

  [[nodiscard]] size_t rank() const { return rank_; }
  [[nodiscard]] size_t size() const { return size_; }
  [[nodiscard]] bool is_root() const { return rank_ == 0; }

  /// The ranks that give the same `colour`, in their present order.
  [[nodiscard]] Communicator split(size_t colour) const;

  /// The ranks that share memory with this one.
  [[nodiscard]] Communicator split_by_node() const;

  /// Waits for all ranks without keeping a core busy.
  void barrier() const;

  /// Runs `local`, which must make no collective call. If it throws on any rank, every rank throws an Error with the
  /// message of the lowest such rank.
  void agree(const std::function<void()>& local) const;

  /// Sends `outgoing[r]` to rank r and fills `incoming[r]` from it. Both sides know the sizes.
  void transfer(std::span<const std::span<const std::byte>> outgoing,
                std::span<const std::span<std::byte>> incoming) const;

  /// Sends `outgoing[r]` to rank r. Returns what arrived, by sender.
  template <typename T>
  [[nodiscard]] Buckets<T> exchange(const std::vector<std::span<const T>>& outgoing) const {
    std::vector<u64> counts(size_);
    std::vector<std::span<const std::byte>> sources(size_);
    for (size_t peer = 0; peer < size_; ++peer) {
      counts[peer] = outgoing[peer].size();
      sources[peer] = std::as_bytes(outgoing[peer]);
    }
    Buckets<T> received;
    for (const u64 count : exchange_counts(counts)) received.offsets.push_back(received.offsets.back() + count);
    agree([&] { received.values.resize(received.offsets.back()); });
    std::vector<std::span<std::byte>> targets(size_);
    for (size_t peer = 0; peer < size_; ++peer) targets[peer] = std::as_writable_bytes(received[peer]);
    transfer(sources, targets);
    return received;
  }

  template <typename T>
  [[nodiscard]] Buckets<T> exchange(Buckets<T> outgoing) const {
    if (size_ == 1) return outgoing;
    std::vector<std::span<const T>> lists(size_);
    for (size_t peer = 0; peer < size_; ++peer) lists[peer] = outgoing[peer];
    return exchange(lists);
  }

  /// Every rank's values, by rank, on every rank.
  template <typename T>
  [[nodiscard]] Buckets<T> all_gather_lists(std::span<const T> mine) const {
    return exchange(std::vector<std::span<const T>>(size_, mine));
  }

  /// Every rank's values, by rank, on rank 0; empty lists elsewhere.
  template <typename T>
  [[nodiscard]] Buckets<T> gather_lists(std::span<const T> mine) const {
    std::vector<std::span<const T>> outgoing(size_);
    outgoing[0] = mine;
    return exchange(outgoing);
  }

  /// Every rank's value, by rank, on every rank.
  template <typename T>
  [[nodiscard]] Buffer<T> all_gather(const T& mine) const {
    Buffer<T> all(size_);
    all_gather_bytes(std::as_bytes(std::span(&mine, 1)), std::as_writable_bytes(all.span()));
    return all;
  }

  /// Folds the ranks' values in rank order. The result is the same on every rank.
  template <typename T, typename Combine>
  [[nodiscard]] T reduce(const T& mine, const Combine& combine) const {
    if (size_ == 1) return mine;
    const Buffer<T> all = all_gather(mine);
    T result = all[0];
    for (size_t peer = 1; peer < size_; ++peer) result = combine(result, all[peer]);
    return result;
  }

  /// For any plain type with `+=`.
  template <typename T>
  [[nodiscard]] T sum(const T& mine) const {
    return reduce(mine, [](T total, const T& part) { return total += part; });
  }
  template <typename T>
  [[nodiscard]] T max(const T& mine) const {
    return reduce(mine, [](const T& a, const T& b) { return std::max(a, b); });
  }
  template <typename T>
  [[nodiscard]] T min(const T& mine) const {
    return reduce(mine, [](const T& a, const T& b) { return std::min(a, b); });
  }
  [[nodiscard]] bool any(bool mine) const { return max(mine); }
  [[nodiscard]] bool all(bool mine) const { return min(mine); }

  /// The sum over the ranks before this one.
  [[nodiscard]] u64 sum_before(u64 mine) const;

  /// Replaces each element by its sum over the ranks.
  void sum_each(std::span<u64> values) const;
  /// Replaces each element by its bitwise or over the ranks.
  void unite_each(std::span<u32> values) const;

  /// Copies the root's plain value to every rank.
  template <typename T>
  void broadcast_value(T& value, size_t root = 0) const {
    static_assert(std::is_trivially_copyable_v<T>);
    broadcast_bytes(std::as_writable_bytes(std::span(&value, 1)), root);
  }

  /// Copies the root's string, vector or Buffer of plain values to every rank.
  template <typename Array>
  void broadcast(Array& values, size_t root = 0) const {
    u64 count = values.size();
    broadcast_value(count, root);
    agree([&] { values.resize(count); });
    broadcast_bytes(std::as_writable_bytes(std::span(values.data(), values.size())), root);
  }

 private:
  struct Handle;
  explicit Communicator(std::shared_ptr<const Handle> handle);

  [[nodiscard]] std::vector<u64> exchange_counts(const std::vector<u64>& outgoing) const;
  void all_gather_bytes(std::span<const std::byte> mine, std::span<std::byte> all) const;
  void broadcast_bytes(std::span<std::byte> bytes, size_t root) const;

  std::shared_ptr<const Handle> handle_;
  size_t rank_ = 0;
  size_t size_ = 1;
};

}  // namespace commeval::comm
