#pragma once

#include <span>
#include <string>
#include <string_view>

#include "commeval/comm/communicator.hpp"

namespace commeval::input {

/// An open file or pipe; "-" is standard input. Failures are thrown as Error.
class File {
 public:
  explicit File(std::string path);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  /// Whether `path` can be read only once. It is not opened, which for a named pipe would wait for a writer.
  [[nodiscard]] static bool is_pipe(const std::string& path);

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] bool is_regular() const { return regular_; }

  /// Of a regular file, when it was opened.
  [[nodiscard]] u64 size() const { return size_; }

  /// Fills `bytes` unless the file ends first, and returns how many it got. A pipe must be read in order.
  [[nodiscard]] size_t read(u64 offset, std::span<char> bytes) const;

 private:
  std::string path_;
  int descriptor_;
  bool regular_ = false;
  u64 size_ = 0;
};

/// A file's fingerprint is the sum of the hashes of its chunks, so any reader can add any of them.
inline constexpr size_t kChunkBytes = size_t{64} << 10;

/// What whole chunks from `offset` on, or the end of the file, add to the fingerprint.
[[nodiscard]] u64 hash_chunks(u64 offset, std::string_view bytes);

/// Collective. The fingerprint of a regular file, in a pass of its own.
[[nodiscard]] u64 hash_file(const comm::Communicator& group, const File& file);

}  // namespace commeval::input
