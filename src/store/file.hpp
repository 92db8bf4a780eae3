#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "commeval/core/types.hpp"

namespace commeval::store {

/// Throws Error: "PATH: cannot ACTION: " and the text of errno.
[[noreturn]] void throw_errno(const std::string& path, std::string_view action);

/// An open file or folder. Every function throws Error with the path and the system's reason.
class File {
 public:
  /// Takes the flags of open(2). Child processes do not inherit the file.
  File(std::string path, int flags);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] int descriptor() const { return descriptor_; }
  [[nodiscard]] u64 size() const;

  /// Fills `bytes` from `offset` on, and returns how many there were.
  size_t read(u64 offset, std::span<char> bytes) const;
  void write(std::string_view bytes);
  void sync();

  /// Network file systems may report a full disk only here.
  void close();

 private:
  std::string path_;
  int descriptor_;
};

/// Waits until a file, or the names in a folder, are on the disk.
void sync_path(const std::filesystem::path& path);

/// Raises the limit on open files as far as allowed: a thousand groups or shards are read side by side.
void allow_many_open_files();

}  // namespace commeval::store
