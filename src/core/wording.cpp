#include "commeval/core/wording.hpp"

#include <fmt/core.h>

namespace commeval {

std::string counted(u64 count, std::string_view noun, std::string_view plural) {
  std::string digits = std::to_string(count);
  for (size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  if (count != 1 && !plural.empty()) return fmt::format("{} {}", digits, plural);
  return fmt::format("{} {}{}", digits, noun, count == 1 ? "" : "s");
}

std::string size_text(u64 bytes) {
  const double mebibytes = static_cast<double>(bytes) / 0x1p20;
  if (mebibytes < 1) return fmt::format("{} KiB", bytes >> 10);
  return mebibytes < 1024 ? fmt::format("{:.0f} MiB", mebibytes) : fmt::format("{:.1f} GiB", mebibytes / 1024);
}

}  // namespace commeval
