#include "generate/output_file.hpp"

#include <fnmatch.h>

#include <cerrno>
#include <system_error>

#include "commeval/core/error.hpp"

namespace commeval::generate {

namespace fs = std::filesystem;

OutputFile::OutputFile(fs::path path, Mode mode)
    : path_(std::move(path)),
      partial_(path_.parent_path() / ("." + path_.filename().string() + ".partial")),
      stream_(partial_, std::ios::binary | (mode == Mode::kAppend ? std::ios::app : std::ios::trunc)) {
  check();
}

void OutputFile::check() const {
  if (!stream_) throw Error(path_.string(), "cannot write: " + std::generic_category().message(errno));
}

void OutputFile::write(std::string_view bytes) {
  stream_.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  check();
}

void OutputFile::write_rows(size_t items, size_t step, const std::function<void(Range, std::string&)>& format) {
  std::vector<std::string> texts(4 * thread_count());
  for (size_t first = 0; first < items; first += texts.size() * step) {
    const size_t pieces = std::min(texts.size(), (items - first + step - 1) / step);
    parallel_for(pieces, [&](size_t piece) {
      // Neighbouring strings share a cache line, so each thread works on one of its own.
      std::string text = std::move(texts[piece]);
      text.clear();
      format({first + piece * step, std::min(items, first + (piece + 1) * step)}, text);
      texts[piece] = std::move(text);
    });
    for (size_t piece = 0; piece < pieces; ++piece) write(texts[piece]);
  }
}

void OutputFile::close() {
  stream_.close();
  check();
}

void OutputFile::publish() {
  close();
  fs::rename(partial_, path_);
}

Paths prepare_folder(const fs::path& folder, const std::vector<const char*>& patterns, bool overwrite,
                     const fs::path& input) {
  std::error_code failure;
  fs::create_directories(folder, failure);
  if (failure) throw Error(folder.string(), "cannot make the folder: " + failure.message());
  Paths earlier;
  for (const fs::path& file : fs::directory_iterator(folder)) {
    const auto matches = [&](const char* pattern) { return fnmatch(pattern, file.filename().c_str(), 0) == 0; };
    if (std::none_of(patterns.begin(), patterns.end(), matches)) continue;
    if (fs::equivalent(file, input, failure)) throw Error(file.string(), "is the input; choose another folder");
    if (!overwrite) throw Error(file.string(), "already exists; choose another folder, or pass --overwrite");
    earlier.push_back(file);
  }
  return earlier;
}

void remove_files(const Paths& files) {
  for (const fs::path& file : files) fs::remove(file);
}

std::string padded(size_t number, size_t count) {
  const std::string digits = std::to_string(number);
  return std::string(std::to_string(count - 1).size() - digits.size(), '0') + digits;
}

}  // namespace commeval::generate
