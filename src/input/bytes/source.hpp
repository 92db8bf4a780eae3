#pragma once

#include <memory>
#include <optional>

#include "commeval/core/error.hpp"
#include "commeval/model/inputs.hpp"
#include "input/bytes/stream.hpp"

namespace commeval::input {

/// Text that readers get is followed by this many readable bytes, so that vector loads need no care at its end.
inline constexpr size_t kPadding = 64;

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

/// What is wrong with the line that is being read. Whoever knows the line's number turns it into an Error.
class BadRow : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// An input that a group of ranks has open. Every rank holds the same head of its content, so what is decided from
/// the head, a refusal included, needs no communication.
class Source {
 public:
  /// Collective.
  Source(comm::Communicator group, const std::string& path);

  [[nodiscard]] const comm::Communicator& group() const { return group_; }
  [[nodiscard]] const File& file() const { return *file_; }
  [[nodiscard]] const std::string& path() const { return file_->path(); }
  [[nodiscard]] std::string_view compression() const { return compression_; }

  /// Whether the name ends so, before any .gz or .zst, in any letter case.
  [[nodiscard]] bool has_extension(std::string_view extension) const;

  /// The start of the content, padded. Views of it last until it grows.
  [[nodiscard]] std::string_view head() const { return {head_.data(), head_.size()}; }
  [[nodiscard]] bool head_is_whole() const { return whole_; }

  /// Collective. Doubles the head.
  void grow_head();

  /// Makes the head the whole content, on this rank alone.
  void load_whole();

  /// Collective. Runs `parse` on the first rank, which loads the whole content for it. A BadRow that it throws becomes
  /// an Error without a line.
  void parse_whole(const std::function<void()>& parse);

  /// Holds a pipe's content in memory, so that it can be scanned more than once.
  void allow_rereading();

  /// The content's length, if read_at() can reach all of it.
  [[nodiscard]] std::optional<u64> size() const;
  [[nodiscard]] u64 estimated_size() const;
  void read_at(u64 offset, std::span<char> bytes) const;

  /// The content that follows the head.
  [[nodiscard]] std::unique_ptr<Stream> stream_after_head();

  /// Throws Error, naming the kind of file where it can, unless the head is text.
  void require_text() const;

  /// For a scan that has hashed the file on its way.
  void set_fingerprint(u64 fingerprint) { fingerprint_ = fingerprint; }

  /// Collective. `details` are joined with commas, after the compression.
  [[nodiscard]] Origin origin(std::string_view format, const std::vector<std::string>& details = {}) const;

  /// False for a file that refers to the nodes of another, whose text ids have been compared for collisions already.
  bool introduces_nodes = true;

 private:
  void extend_head(size_t bytes);

  comm::Communicator group_;
  std::optional<File> file_;
  std::unique_ptr<Stream> stream_;
  std::string_view compression_;
  Buffer<char> head_;
  bool whole_ = false;
  std::optional<u64> fingerprint_;
};

}  // namespace commeval::input
