#pragma once

#include <memory>

#include "input/bytes/file.hpp"

namespace commeval::input {

/// A file's content from its start, inflated if it is gzip or zstd.
class Stream {
 public:
  explicit Stream(const File& file);
  ~Stream();

  /// Fills `bytes` unless the content ends first, and returns how many it got.
  /// Throws Error for compressed data that is damaged, cut short, or inflates past the limit.
  [[nodiscard]] size_t read(std::span<char> bytes);

  /// "gzip", "zstd" or nothing.
  [[nodiscard]] std::string_view compression() const { return compression_; }

  /// The bytes of the file that are used up.
  [[nodiscard]] u64 consumed() const { return fetched_ - pending_.size(); }

  /// The file's fingerprint, once the content has ended.
  [[nodiscard]] u64 fingerprint() const { return fingerprint_; }

  class Codec;

 private:
  void fetch();
  void limit_inflation();

  const File& file_;
  Buffer<char> chunk_{};
  std::string_view pending_;
  u64 fetched_ = 0;
  u64 produced_ = 0;
  u64 fingerprint_ = 0;
  bool file_ended_ = false;
  bool scouted_ = false;
  std::string_view compression_;
  std::unique_ptr<Codec> codec_;
};

}  // namespace commeval::input
