#include "store/file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <system_error>
#include <utility>

#include "commeval/core/error.hpp"

namespace commeval::store {

void throw_errno(const std::string& path, std::string_view action) {
  const int code = errno;
  throw Error(path, fmt::format("cannot {}: {}", action, std::generic_category().message(code)));
}

File::File(std::string path, int flags)
    : path_(std::move(path)), descriptor_(::open(path_.c_str(), flags | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) throw_errno(path_, (flags & O_CREAT) != 0 ? "write" : "open");
}

File::~File() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

u64 File::size() const {
  struct stat status {};
  if (fstat(descriptor_, &status) != 0) throw_errno(path_, "read");
  return static_cast<u64>(status.st_size);
}

size_t File::read(u64 offset, std::span<char> bytes) const {
  size_t done = 0;
  while (done < bytes.size()) {
    const ssize_t count = pread(descriptor_, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    if (count == 0) break;
    if (count < 0 && errno != EINTR) throw_errno(path_, "read");
    if (count > 0) done += static_cast<size_t>(count);
  }
  return done;
}

void File::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) throw_errno(path_, "write");
    if (count > 0) bytes.remove_prefix(static_cast<size_t>(count));
  }
}

void File::sync() {
  // EINVAL: this file system has no way to sync a folder.
  if (fsync(descriptor_) != 0 && errno != EINVAL) throw_errno(path_, "write");
}

void File::close() {
  if (descriptor_ >= 0 && ::close(std::exchange(descriptor_, -1)) != 0) throw_errno(path_, "write");
}

void sync_path(const std::filesystem::path& path) { File(path, O_RDONLY).sync(); }

void allow_many_open_files() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace commeval::store
