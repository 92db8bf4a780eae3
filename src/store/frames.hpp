#pragma once

#include <optional>

#include "store/codec.hpp"
#include "store/file.hpp"

namespace commeval::store {

// A journal is a sequence of frames: a size, a checksum, and that many bytes, of which the first is a FrameKind.
// Whatever follows the last whole frame was torn by a crash, and is ignored.

/// A row's frame is followed by one for each block of its communities.
enum class FrameKind : u8 { kPlan, kDataset, kRow, kCommunities };

struct FrameHeader {
  u64 size = 0;
  u64 checksum = 0;
};

/// Fills in the header of a frame whose first bytes were left for it.
void seal_frame(std::string& frame);

[[nodiscard]] std::string make_frame(FrameKind kind, const auto&... items) {
  std::string frame;
  frame.reserve(1024);
  frame.resize(sizeof(FrameHeader));
  Encoder{frame}(kind, items...);
  seal_frame(frame);
  return frame;
}

/// Reads the frames that a file had when it was opened.
class FrameReader {
 public:
  explicit FrameReader(std::string path);

  [[nodiscard]] const std::string& path() const { return file_.path(); }

  /// The items of the frame at `offset`, which moves on to the next; nothing if there is no whole frame of that kind.
  /// They are valid until the next call.
  [[nodiscard]] std::optional<Decoder> read(u64& offset, FrameKind kind);

  /// Frees the buffer.
  void rest() { std::string().swap(window_); }

 private:
  [[nodiscard]] std::optional<std::string_view> bytes(u64 offset, u64 size);

  File file_;
  u64 size_;
  u64 window_start_ = 0;
  std::string window_;
};

}  // namespace commeval::store
