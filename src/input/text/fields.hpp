#pragma once

#include <forward_list>
#include <span>
#include <string>
#include <string_view>

#include "commeval/core/buffer.hpp"

namespace commeval::input {

/// In rising order of precedence.
enum class Separator : u8 { kSpaces, kComma, kSemicolon, kTab };

[[nodiscard]] constexpr char character_of(Separator separator) { return " ,;\t"[static_cast<size_t>(separator)]; }
[[nodiscard]] std::string describe(Separator separator);

/// The separators that a row has outside quotes, brackets and a closing comment, as one bit for each.
[[nodiscard]] unsigned separators_in(std::string_view row);
[[nodiscard]] Separator strongest_of(unsigned separators);

[[nodiscard]] bool is_comment(std::string_view line);

inline constexpr const char* kLoneReturn = "a line ends in CR alone; save the file with LF or CRLF line ends";

using Fields = std::span<std::string_view>;

/// Cuts rows into fields. Quotes and surrounding blanks are taken off; brackets are kept, and read whole.
class Splitter {
 public:
  explicit Splitter(Separator separator) : separator_(separator) {}

  /// The fields of a padded line, up to the last that is not empty; none for a comment or a blank row.
  /// They are padded too, and their text lasts until forget(). Throws BadRow.
  [[nodiscard]] Fields split(std::string_view line);

  /// Whether the latest row ended in a separator other than a space.
  [[nodiscard]] bool ended_open() const { return ended_open_; }

  /// The fields of the latest row, with the empty ones at its end.
  [[nodiscard]] size_t width() const { return fields_.size(); }

  [[nodiscard]] Separator separator() const { return separator_; }

  /// The separator that the rows so far call for, if the file's start misled.
  [[nodiscard]] Separator strongest_seen() const { return std::max(separator_, strongest_); }

  void forget() { unescaped_.clear(); }

 private:
  bool split_plain(std::string_view line);
  void split_any(std::string_view line);
  bool take_quoted(std::string_view& rest);
  [[nodiscard]] bool separates(char c) const;
  void skip_blanks(std::string_view& rest) const;

  Separator separator_;
  Separator strongest_ = Separator::kSpaces;
  bool ended_open_ = false;
  Buffer<std::string_view> fields_;
  std::forward_list<std::string> unescaped_;
};

/// Moves the fields that are not empty to the front, and returns them.
[[nodiscard]] Fields without_empty(Fields fields);

/// Whether a field is one list, tuple, set or dict as Python prints them.
[[nodiscard]] bool is_list(std::string_view field);

/// Appends the items of a list, which commas or else blanks separate, without their quotes or NumPy's np.int64().
void append_items(std::string_view list, Buffer<std::string_view>& items);

/// An item or a dict's value without its quotes or NumPy's np.int64().
[[nodiscard]] std::string_view bare(std::string_view item);

}  // namespace commeval::input
