#include "study/manifest.hpp"

#include <fmt/core.h>
#include <strings.h>

#include <algorithm>
#include <cstring>
#include <fstream>

#include "commeval/core/error.hpp"
#include "commeval/store/table.hpp"

namespace commeval::study {
namespace {

using Cells = std::vector<std::string>;

/// Reads a table row by row, as spreadsheets save it. The header decides the separator.
class RowReader {
 public:
  explicit RowReader(std::string path) : path_(std::move(path)), file_(path_) {
    if (!file_) throw Error(path_, std::strerror(errno));
  }

  /// The next row that is neither blank nor a comment; empty at the end. A header may start with a column called #.
  Cells next() {
    for (std::string text; read_line(text);) {
      const bool is_comment = text.starts_with('#') && (has_header_ || text.find_first_of("\t;,") != 1);
      if (is_comment || text.find_first_not_of(" \t;,\"") == std::string::npos) continue;
      if (!has_header_) separator_ = separator_of(text);
      return split(text);
    }
    return {};
  }

  /// Makes the last row the header.
  void keep_separator() { has_header_ = true; }

  [[nodiscard]] u64 line() const { return line_; }
  [[noreturn]] void refuse(std::string_view cause) const { throw Error(path_, line_, cause); }

 private:
  static char separator_of(std::string_view header) {
    const size_t first = header.find_first_of("\t;,");
    return first == std::string_view::npos ? ',' : header[first];
  }

  bool read_line(std::string& text) {
    using Traits = std::ifstream::traits_type;
    if (file_.peek() == Traits::eof()) return false;
    text.clear();
    int letter = 0;
    while ((letter = file_.get()) != Traits::eof() && letter != '\n' && letter != '\r')
      text += static_cast<char>(letter);
    if (letter == '\r' && file_.peek() == '\n') file_.ignore();
    if (++line_ == 1 && text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    if (text.find('\0') != std::string::npos) refuse("a manifest must be CSV text in UTF-8");
    return true;
  }

  /// Reads the quoted cell that starts at `at`, which may run over several lines, and moves `at` past it.
  std::string unquote(std::string& text, size_t& at) {
    std::string cell;
    for (++at;; ++at) {
      while (at == text.size()) {
        if (!read_line(text)) refuse("a quote is never closed");
        cell += '\n';
        at = 0;
      }
      if (text[at] == '"' && text[++at] != '"') return cell;
      cell += text[at];
    }
  }

  Cells split(std::string& text) {
    Cells cells;
    for (size_t at = 0; at <= text.size(); ++at) {
      while (text[at] == ' ') ++at;
      const std::string quoted = text[at] == '"' ? unquote(text, at) : "";
      const size_t end = std::min(text.find(separator_, at), text.size());
      std::string plain = text.substr(at, end - at);
      plain.erase(plain.find_last_not_of(' ') + 1);
      cells.push_back(separator_ == ',' ? quoted + plain : with_decimal_point(quoted + plain));
      at = end;
    }
    return cells;
  }

  static std::string with_decimal_point(const std::string& cell) {
    std::string number = cell;
    std::ranges::replace(number, ',', '.');
    return store::parse_number(number) ? number : cell;
  }

  std::string path_;
  std::ifstream file_;
  u64 line_ = 0;
  char separator_ = ',';
  bool has_header_ = false;
};

/// Skips any title: the header is the first row with a cell called path.
Cells read_header(RowReader& reader, const std::string& path, Cells spellings = {}) {
  spellings.insert(spellings.end(), {"path", "holdout", "dataset"});
  constexpr int kMostTitleRows = 10;
  for (int row = 0; row <= kMostTitleRows; ++row) {
    Cells header = reader.next();
    for (std::string& name : header) {
      for (const std::string& known : spellings) {
        const bool is_spelled_apart = std::ranges::count(spellings, name) + std::ranges::count(header, known) > 0;
        if (strcasecmp(name.c_str(), known.c_str()) == 0 && !is_spelled_apart) name = known;
      }
    }
    if (std::ranges::count(header, "path") == 0) continue;
    for (const std::string& name : header) {
      if (!name.empty() && std::ranges::count(header, name) > 1) reader.refuse("two columns are called " + name);
    }
    reader.keep_separator();
    return header;
  }
  throw Error(path, "a manifest needs a column called path");
}

/// Columns without a name, such as the index that pandas writes, are ignored.
Manifest::Row make_row(const RowReader& reader, const Cells& header, Cells cells) {
  while (cells.size() > header.size() && cells.back().empty()) cells.pop_back();
  if (cells.size() != header.size()) {
    reader.refuse(fmt::format("the row has {} fields and the header {}", cells.size(), header.size()));
  }
  Manifest::Row row;
  row.line = reader.line();
  for (size_t column = 0; column < header.size(); ++column) {
    const std::string& cell = cells[column];
    if (!header[column].empty() && !cell.empty() && cell != "NA") row.values[header[column]] = cell;
  }
  const auto take = [&](const char* name) {
    return row.values.contains(name) ? row.values.extract(name).mapped() : "";
  };
  row.path = take("path");
  row.holdout = take("holdout");
  row.dataset = take("dataset");
  if (row.path.empty()) reader.refuse("the path is empty");
  return row;
}

/// A glance that spares reading the lines of a real candidate, which may be very long.
bool mentions_path(const std::string& path) {
  std::string head(4096, '\0');
  std::ifstream(path).read(head.data(), std::ssize(head));
  return strcasestr(head.c_str(), "path") != nullptr;
}

}  // namespace

Manifest read_manifest(const std::string& path, std::vector<std::string> spellings) {
  RowReader reader(path);
  const Cells header = read_header(reader, path, std::move(spellings));
  Manifest manifest;
  std::ranges::copy_if(header, std::back_inserter(manifest.parameters), [](const std::string& name) {
    return !name.empty() && name != "path" && name != "holdout" && name != "dataset";
  });
  for (Cells cells; !(cells = reader.next()).empty();) manifest.rows.push_back(make_row(reader, header, cells));
  if (manifest.rows.empty()) throw Error(path, "the manifest lists no candidate");
  return manifest;
}

bool looks_like_manifest(const std::string& path) {
  std::error_code unknown;
  if (!std::filesystem::is_regular_file(path, unknown) || !mentions_path(path)) return false;
  try {
    RowReader reader(path);
    const Cells header = read_header(reader, path);
    constexpr int kRowsTried = 100;
    for (int row = 0; row < kRowsTried; ++row) {
      const std::string named = make_row(reader, header, reader.next()).path;
      if (std::filesystem::is_regular_file(std::filesystem::path(path).parent_path() / named, unknown)) return true;
    }
    return false;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace commeval::study
