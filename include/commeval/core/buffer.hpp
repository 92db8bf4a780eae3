#pragma once

#include <algorithm>
#include <initializer_list>
#include <span>
#include <type_traits>
#include <utility>

#include "commeval/core/pages.hpp"

namespace commeval {

/// A move-only array of plain values that leaves new elements uninitialised.
template <typename T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  using value_type = T;

  Buffer() = default;
  explicit Buffer(size_t size) { resize(size); }
  Buffer(size_t size, const T& value) : Buffer(size) { std::fill(begin(), end(), value); }
  Buffer(std::initializer_list<T> values) { append({values.begin(), values.size()}); }
  Buffer(const Buffer&) = delete;
  Buffer(Buffer&& other) noexcept : pages_(std::exchange(other.pages_, {})), size_(std::exchange(other.size_, 0)) {}
  Buffer& operator=(const Buffer&) = delete;
  Buffer& operator=(Buffer&& other) noexcept {
    Buffer taken(std::move(other));
    std::swap(pages_, taken.pages_);
    std::swap(size_, taken.size_);
    return *this;
  }
  ~Buffer() { release_pages(pages_); }

  [[nodiscard]] static Buffer copy_of(std::span<const T> values) {
    Buffer copy;
    copy.append(values);
    return copy;
  }

  [[nodiscard]] size_t size() const { return size_; }
  [[nodiscard]] size_t capacity() const { return pages_.bytes / sizeof(T); }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] T* data() { return static_cast<T*>(pages_.start); }
  [[nodiscard]] const T* data() const { return static_cast<const T*>(pages_.start); }
  [[nodiscard]] T* begin() { return data(); }
  [[nodiscard]] const T* begin() const { return data(); }
  [[nodiscard]] T* end() { return data() + size_; }
  [[nodiscard]] const T* end() const { return data() + size_; }
  [[nodiscard]] T& operator[](size_t i) { return data()[i]; }
  [[nodiscard]] const T& operator[](size_t i) const { return data()[i]; }
  [[nodiscard]] T& back() { return data()[size_ - 1]; }
  [[nodiscard]] const T& back() const { return data()[size_ - 1]; }
  [[nodiscard]] std::span<T> span() { return {data(), size_}; }
  [[nodiscard]] std::span<const T> span() const { return {data(), size_}; }

  /// Grows geometrically. Reserved pages cost no memory until they are written.
  void reserve(size_t size) {
    if (size * sizeof(T) <= pages_.bytes) return;
    pages_ = grow_pages(pages_, size_ * sizeof(T), std::max(size * sizeof(T), 2 * pages_.bytes));
  }

  void resize(size_t size) {
    reserve(size);
    size_ = size;
  }

  void clear() { size_ = 0; }

  void push_back(T value) {
    reserve(size_ + 1);
    data()[size_++] = value;
  }

  void append(std::span<const T> values) {
    resize(size_ + values.size());
    std::copy(values.begin(), values.end(), end() - values.size());
  }

 private:
  Pages pages_;
  size_t size_ = 0;
};

}  // namespace commeval
