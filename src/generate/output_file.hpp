#pragma once

#include <array>
#include <charconv>
#include <filesystem>
#include <fstream>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "commeval/core/parallel.hpp"

namespace commeval::generate {

/// A good `step` for OutputFile::write_rows where an item is one short row.
inline constexpr size_t kRowsAtOnce = 1 << 16;

/// Appends an integer, or the shortest text that reads back as the same double.
template <typename Number>
void append_number(std::string& text, Number value) {
  std::array<char, 32> digits;
  text.append(digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr);
}

/// A file that gets its name only when it is whole, so that a killed run leaves no shorter graph behind.
class OutputFile {
 public:
  enum class Mode : u8 { kCreate, kAppend };

  /// With kAppend, continues what another OutputFile closed and did not publish.
  explicit OutputFile(std::filesystem::path path, Mode mode = Mode::kCreate);

  void write(std::string_view bytes);

  /// Writes the text that `format(range, text)` appends for consecutive ranges of [0, items). Threads format side by
  /// side, and only a few ranges of `step` items are in memory at once.
  void write_rows(size_t items, size_t step, const std::function<void(Range, std::string&)>& format);

  void close();

  /// Closes the file and gives it its name.
  void publish();

 private:
  void check() const;

  std::filesystem::path path_;
  std::filesystem::path partial_;
  std::ofstream stream_;
};

using Paths = std::vector<std::filesystem::path>;

/// Makes `folder`, and returns the files in it that match one of the shell `patterns` and would mix with new ones.
/// Refuses them unless `overwrite` is set, and always if one of them is `input`.
[[nodiscard]] Paths prepare_folder(const std::filesystem::path& folder, const std::vector<const char*>& patterns,
                                   bool overwrite, const std::filesystem::path& input = {});

void remove_files(const Paths& files);

/// `number` with as many digits as `count - 1`, so that file names sort in order.
[[nodiscard]] std::string padded(size_t number, size_t count);

}  // namespace commeval::generate
