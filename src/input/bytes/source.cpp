#include "input/bytes/source.hpp"

#include <fmt/core.h>

#include <array>

#include "input/limits.hpp"
#include "input/text/words.hpp"

namespace commeval::input {
namespace {

using namespace std::string_view_literals;

struct Signature {
  size_t offset;
  std::string_view bytes;
  std::string_view cause;
};

constexpr std::string_view kUtf16 = "the text is UTF-16 or UTF-32; save it as UTF-8";
constexpr std::array kForeignFiles{
    Signature{0, "\xFF\xFE", kUtf16},
    Signature{0, "\xFE\xFF", kUtf16},
    Signature{0, "\0\0\xFE\xFF"sv, kUtf16},
    Signature{0, "PK\3\4", "a zip archive, such as .xlsx or .npz; unpack it, or save it as CSV or .npy"},
    Signature{0, "\xD0\xCF\x11\xE0", "an Excel workbook; save it as CSV"},
    Signature{4, "1AY&SY", "bzip2 is not read; decompress the file, or use gzip or zstd"},
    Signature{0, "\xFD\x37zXZ", "xz is not read; decompress the file, or use gzip or zstd"},
    Signature{0, "\x1F\x8B", "the file is compressed twice; decompress it once"},
    Signature{257, "ustar\0"sv, "a tar archive; unpack it"},
    Signature{257, "ustar  \0"sv, "a tar archive; unpack it"},
    Signature{0, "PAR1\x15", "a Parquet file; save it as CSV"},
    Signature{0, "\x80\x04", "a Python pickle; save it as text, JSON or .npy"},
    Signature{0, "\x80\x05", "a Python pickle; save it as text, JSON or .npy"},
    Signature{0, "\x93NUMPY", "a binary NumPy array, where text is expected"},
    Signature{0, "\x89HDF", "a binary HDF5 file, where text is expected"},
    Signature{0, "version https://git-lfs", "a Git LFS pointer, not the data; run git lfs pull"},
    Signature{0, "```", "a Markdown code block; remove its first and last lines"},
    Signature{0, "// ", "comments start with # or %, and JSON has none; remove the lines with //"},
    Signature{0, "<!DOCTYPE html", "a web page, not the data"},
};

/// UTF-16 with no byte-order mark has a zero in every other byte of its digits and Latin letters.
bool alternates_with_zeros(std::string_view text) {
  if (text.size() < 6) return false;
  const size_t zero = text[0] == '\0' ? 0 : 1;
  for (size_t i = 0; i < 6; ++i) {
    if ((text[i] == '\0') != (i % 2 == zero)) return false;
  }
  return true;
}

}  // namespace

Source::Source(comm::Communicator group, const std::string& path) : group_(std::move(group)) {
  if (group_.size() > 1 && group_.any(File::is_pipe(path))) {
    throw Error(path, "a pipe can be read by a single process only; save it to a file, or run without a launcher");
  }
  group_.agree([&] {
    stream_ = std::make_unique<Stream>(file_.emplace(path));
    compression_ = stream_->compression();
    extend_head(kChunkBytes);
  });
  if (group_.size() == 1) return;
  const u64 seen = hash_chunks(file_->size(), head());
  if (group_.min(seen) != group_.max(seen)) throw Error(path, "the ranks see different contents in this file");
}

bool Source::has_extension(std::string_view extension) const {
  std::string name = lower_case(path());
  if (name.ends_with(".gz") || name.ends_with(".zst")) name.erase(name.rfind('.'));
  return name.ends_with(extension);
}

void Source::extend_head(size_t bytes) {
  if (!stream_) stream_ = stream_after_head();
  const size_t held = head_.size();
  head_.reserve(held + bytes + kPadding);
  const size_t got = stream_->read({head_.data() + held, bytes});
  head_.resize(held + got);
  std::fill_n(head_.end(), kPadding, '\0');
  whole_ = got < bytes;
  if (whole_) fingerprint_ = stream_->fingerprint();
}

void Source::grow_head() {
  group_.agree([&] { extend_head(head_.size()); });
}

void Source::load_whole() {
  constexpr size_t kStepBytes = size_t{16} << 20;
  while (!whole_) {
    if (std::max<u64>(head_.size(), file_->size()) > kMaxWholeBytes) {
      throw Error(path(), fmt::format("over {} GiB, the limit for {}", kMaxWholeBytes >> 30,
                                      file_->is_regular() ? "this format" : "this format from a pipe"));
    }
    extend_head(std::min(head_.size(), kStepBytes));
  }
}

void Source::parse_whole(const std::function<void()>& parse) {
  group_.agree([&] {
    if (!group_.is_root()) return;
    load_whole();
    try {
      parse();
    } catch (const BadRow& bad) {
      throw Error(path(), bad.what());
    }
  });
}

void Source::allow_rereading() {
  if (!file_->is_regular()) group_.agree([&] { load_whole(); });
}

std::optional<u64> Source::size() const {
  if (whole_) return head_.size();
  if (file_->is_regular() && compression_.empty()) return file_->size();
  return std::nullopt;
}

u64 Source::estimated_size() const {
  if (const std::optional<u64> exact = size()) return *exact;
  return static_cast<u64>(u128{file_->size()} * head_.size() / std::max<u64>(stream_->consumed(), 1));
}

void Source::read_at(u64 offset, std::span<char> bytes) const {
  if (offset + bytes.size() <= head_.size()) {
    head().copy(bytes.data(), bytes.size(), offset);
  } else if (file_->read(offset, bytes) != bytes.size()) {
    throw Error(path(), "the file is truncated");
  }
}

std::unique_ptr<Stream> Source::stream_after_head() {
  if (stream_) return std::move(stream_);
  auto again = std::make_unique<Stream>(*file_);
  if (again->read(Buffer<char>(head_.size()).span()) != head_.size()) throw Error(path(), "the file is truncated");
  return again;
}

void Source::require_text() const {
  const std::string_view text = head().substr(0, 4096);
  for (const Signature& foreign : kForeignFiles) {
    if (text.size() > foreign.offset && text.substr(foreign.offset).starts_with(foreign.bytes)) {
      throw Error(path(), foreign.cause);
    }
  }
  if (alternates_with_zeros(text)) throw Error(path(), kUtf16);
  if (const size_t zero = text.find('\0'); zero != std::string_view::npos) {
    throw Error(path(), line_at(text, zero), "binary data (a zero byte), where text is expected");
  }
}

Origin Source::origin(std::string_view format, const std::vector<std::string>& details) const {
  Origin origin{path(), std::string(format), std::string(compression_), fingerprint_.value_or(0)};
  for (const std::string& detail : details) {
    if (!detail.empty()) origin.details += origin.details.empty() ? detail : ", " + detail;
  }
  if (group_.any(fingerprint_.has_value())) {
    origin.fingerprint = group_.max(origin.fingerprint);  // Perhaps only the first rank has read to the end.
  } else {
    origin.fingerprint = hash_file(group_, *file_);
  }
  return origin;
}

}  // namespace commeval::input
