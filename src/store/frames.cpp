#include "store/frames.hpp"

#include <fcntl.h>
#include <xxhash.h>

namespace commeval::store {
namespace {

constexpr u64 kReadAhead = u64{1} << 14;

u64 checksum(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

}  // namespace

void seal_frame(std::string& frame) {
  const std::string_view body = std::string_view(frame).substr(sizeof(FrameHeader));
  const FrameHeader header{body.size(), checksum(body)};
  std::memcpy(frame.data(), &header, sizeof header);
}

FrameReader::FrameReader(std::string path) : file_(std::move(path), O_RDONLY), size_(file_.size()) {}

std::optional<Decoder> FrameReader::read(u64& offset, FrameKind kind) {
  FrameHeader header;
  const auto start = bytes(offset, sizeof header + 1);
  if (!start || static_cast<FrameKind>(start->back()) != kind) return std::nullopt;
  std::memcpy(&header, start->data(), sizeof header);
  const auto body = bytes(offset + sizeof header, header.size);
  if (!body || body->empty() || checksum(*body) != header.checksum) return std::nullopt;
  offset += sizeof header + header.size;
  return Decoder(body->substr(1));
}

std::optional<std::string_view> FrameReader::bytes(u64 offset, u64 size) {
  if (offset > size_ || size > size_ - offset) return std::nullopt;
  if (offset < window_start_ || offset + size > window_start_ + window_.size()) {
    window_start_ = offset;
    window_.resize(std::max(size, kReadAhead));
    window_.resize(file_.read(offset, window_));
    if (window_.size() < size) return std::nullopt;
  }
  return std::string_view(window_).substr(offset - window_start_, size);
}

}  // namespace commeval::store
