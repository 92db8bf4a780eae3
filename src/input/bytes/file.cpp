#include "input/bytes/file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <system_error>

#include "commeval/core/accumulate.hpp"
#include "commeval/core/error.hpp"

namespace commeval::input {
namespace {

Error system_failure(const std::string& path, int code) { return {path, std::generic_category().message(code)}; }

}  // namespace

File::File(std::string path)
    : path_(std::move(path)),
      descriptor_(path_ == "-" ? dup(STDIN_FILENO) : open(path_.c_str(), O_RDONLY | O_CLOEXEC)) {
  struct stat status {};
  if (descriptor_ < 0 || fstat(descriptor_, &status) != 0) throw system_failure(path_, errno);
  regular_ = S_ISREG(status.st_mode);
  size_ = static_cast<u64>(status.st_size);
}

File::~File() { close(descriptor_); }

bool File::is_pipe(const std::string& path) {
  struct stat status {};
  if (path == "-" || path == "/dev/stdin") return true;
  return stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode);
}

size_t File::read(u64 offset, std::span<char> bytes) const {
  const size_t wanted = regular_ ? std::min<u64>(bytes.size(), size_ - std::min(size_, offset)) : bytes.size();
  size_t done = 0;
  while (done < wanted) {
    const ssize_t got = regular_ ? pread(descriptor_, &bytes[done], wanted - done, static_cast<off_t>(offset + done))
                                 : ::read(descriptor_, &bytes[done], wanted - done);
    if (got < 0 && errno != EINTR) throw system_failure(path_, errno);
    if (got == 0 && regular_) throw Error(path_, "the file shrank while it was being read");
    if (got == 0) break;
    if (got > 0) done += static_cast<size_t>(got);
  }
  return done;
}

u64 hash_chunks(u64 offset, std::string_view bytes) {
  u64 sum = 0;
  for (size_t at = 0; at < bytes.size(); at += kChunkBytes) {
    const std::string_view chunk = bytes.substr(at, kChunkBytes);
    sum += mix(XXH3_64bits(chunk.data(), chunk.size()) + offset + at);
  }
  return sum;
}

u64 hash_file(const comm::Communicator& group, const File& file) {
  const Range mine = slice((file.size() + kChunkBytes - 1) / kChunkBytes, group.size(), group.rank());
  u64 sum = 0;
  group.agree([&] {
    sum = parallel_sum<u64>(mine.size() * kChunkBytes / 64, [&](Range lines) {
      // Slices are counted in cache lines, so that a few large chunks are worth several threads.
      const auto chunk_at = [&](size_t line) { return mine.begin + line * 64 / kChunkBytes; };
      Buffer<char> bytes(kChunkBytes);
      u64 part = 0;
      for (u64 chunk = chunk_at(lines.begin); chunk < chunk_at(lines.end); ++chunk) {
        part += hash_chunks(chunk * kChunkBytes, {bytes.data(), file.read(chunk * kChunkBytes, bytes.span())});
      }
      return part;
    });
  });
  return group.sum(sum);
}

}  // namespace commeval::input
