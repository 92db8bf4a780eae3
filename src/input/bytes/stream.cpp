#include "input/bytes/stream.hpp"

#include <fmt/core.h>
#include <isa-l/igzip_lib.h>
#include <zstd.h>

#include "commeval/core/error.hpp"
#include "input/limits.hpp"

namespace commeval::input {

class Stream::Codec {
 public:
  virtual ~Codec() = default;

  /// Takes bytes off the front of `input` and returns how many it wrote. Throws Error with the bare cause.
  virtual size_t decode(std::string_view& input, std::span<char> output) = 0;

  /// Whether the input may end here.
  [[nodiscard]] virtual bool at_boundary() const = 0;
};

namespace {

class Plain final : public Stream::Codec {
 public:
  size_t decode(std::string_view& input, std::span<char> output) override {
    const size_t copied = input.copy(output.data(), output.size());
    input.remove_prefix(copied);
    return copied;
  }

  [[nodiscard]] bool at_boundary() const override { return true; }
};

/// Any number of members, as bgzip and `cat` make them, and the zeros that tapes pad them with.
class Gzip final : public Stream::Codec {
 public:
  size_t decode(std::string_view& input, std::span<char> output) override {
    if (stage_ == Stage::kBetween) {
      input.remove_prefix(std::min(input.size(), input.find_first_not_of('\0')));
      if (input.empty()) return 0;
      isal_inflate_init(&state_);
      isal_gzip_header_init(&header_);
      state_.crc_flag = ISAL_GZIP_NO_HDR_VER;
      stage_ = Stage::kHeader;
    }
    state_.next_in = reinterpret_cast<u8*>(const_cast<char*>(input.data()));
    state_.avail_in = static_cast<u32>(input.size());
    state_.next_out = reinterpret_cast<u8*>(output.data());
    state_.avail_out = static_cast<u32>(output.size());
    const int status = stage_ == Stage::kHeader ? isal_read_gzip_header(&state_, &header_) : isal_inflate(&state_);
    if (status < 0) throw Error(status == ISAL_INCORRECT_CHECKSUM ? "wrong checksum" : "invalid data");
    if (stage_ == Stage::kHeader && status == ISAL_DECOMP_OK) stage_ = Stage::kBody;
    if (state_.block_state == ISAL_BLOCK_FINISH) stage_ = Stage::kBetween;
    input.remove_prefix(input.size() - state_.avail_in);
    return output.size() - state_.avail_out;
  }

  [[nodiscard]] bool at_boundary() const override { return stage_ == Stage::kBetween; }

 private:
  enum class Stage : u8 { kBetween, kHeader, kBody };

  Stage stage_ = Stage::kBetween;
  inflate_state state_{};
  isal_gzip_header header_{};
};

class Zstd final : public Stream::Codec {
 public:
  size_t decode(std::string_view& input, std::span<char> output) override {
    if (input.empty() && between_frames_) return 0;
    if (!context_) throw std::bad_alloc();
    ZSTD_inBuffer from{input.data(), input.size(), 0};
    ZSTD_outBuffer to{output.data(), output.size(), 0};
    const size_t status = ZSTD_decompressStream(context_.get(), &to, &from);
    if (ZSTD_isError(status) != 0) throw Error(ZSTD_getErrorName(status));
    between_frames_ = status == 0;
    input.remove_prefix(from.pos);
    return to.pos;
  }

  [[nodiscard]] bool at_boundary() const override { return between_frames_; }

 private:
  std::unique_ptr<ZSTD_DCtx, size_t (*)(ZSTD_DCtx*)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
  bool between_frames_ = true;
};

}  // namespace

Stream::Stream(const File& file) : file_(file) {
  chunk_.resize(kChunkBytes);
  fetch();
  const bool skippable_frame = pending_.starts_with("\x50\x2a\x4d\x18");  // pzstd starts with one.
  if (pending_.starts_with("\x1f\x8b")) {
    compression_ = "gzip";
    codec_ = std::make_unique<Gzip>();
  } else if (pending_.starts_with("\x28\xb5\x2f\xfd") || skippable_frame) {
    compression_ = "zstd";
    codec_ = std::make_unique<Zstd>();
  } else {
    codec_ = std::make_unique<Plain>();
  }
}

Stream::~Stream() = default;

void Stream::fetch() {
  pending_ = {chunk_.data(), file_.read(fetched_, chunk_.span())};
  fingerprint_ += hash_chunks(fetched_, pending_);
  fetched_ += pending_.size();
  file_ended_ = pending_.size() < kChunkBytes;
}

void Stream::limit_inflation() {
  constexpr u64 kSuspectBytes = u64{4} << 20;
  if (produced_ > kFreelyInflatedBytes) {
    throw Error(file_.path(), fmt::format("inflates to over {} times its size, which is the limit; if that is right, "
                                          "decompress it first",
                                          kMaxInflation));
  }
  if (produced_ < kSuspectBytes || !file_.is_regular() || std::exchange(scouted_, true)) return;
  // Inflating alone is quick, and meets the limit before a reader has filled the memory with rows.
  Stream scout(file_);
  scout.scouted_ = true;
  Buffer<char> dropped(kChunkBytes);
  while (scout.produced_ <= kFreelyInflatedBytes && scout.read(dropped.span()) == dropped.size()) {
  }
}

size_t Stream::read(std::span<char> bytes) {
  constexpr size_t kStepBytes = size_t{1} << 20;
  size_t done = 0;
  while (done < bytes.size()) {
    if (pending_.empty() && !file_ended_) fetch();
    const bool starved = pending_.empty();
    size_t got = 0;
    try {
      got = codec_->decode(pending_, bytes.subspan(done, std::min(kStepBytes, bytes.size() - done)));
    } catch (const Error& damage) {
      throw Error(file_.path(), fmt::format("cannot inflate this {} file: {}", compression_, damage.what()));
    }
    done += got;
    produced_ += got;
    if (produced_ / kMaxInflation > consumed()) limit_inflation();
    if (starved && got == 0) {
      if (codec_->at_boundary()) break;
      throw Error(file_.path(), fmt::format("this {} file is truncated: its data ends unexpectedly", compression_));
    }
  }
  return done;
}

}  // namespace commeval::input
