#include "cli/text.hpp"

#include <algorithm>
#include <cctype>
#include <sstream>

namespace commeval::cli {

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string joined;
  for (size_t i = 0; i < parts.size(); ++i) joined.append(i == 0 ? "" : separator).append(parts[i]);
  return joined;
}

std::string shell_quoted(std::string_view word) {
  const auto is_plain = [](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
           std::string_view("%+,-./:=@_").find(letter) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return std::string(word);
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  return quoted + "'";
}

std::string hanging(std::string_view term, const std::string& text, size_t indent) {
  constexpr size_t kWidth = 100;
  std::string lines;
  std::string line(term);
  const auto end_line = [&] {
    lines += line + "\n";
    line.clear();
  };
  if (!line.empty() && line.size() + 2 > indent) end_line();
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    if (line.size() > indent && line.size() + 1 + word.size() > kWidth) end_line();
    line.resize(line.size() > indent ? line.size() + 1 : indent, ' ');
    line += word;
  }
  end_line();
  return lines;
}

}  // namespace commeval::cli
