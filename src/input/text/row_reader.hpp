#pragma once

#include <deque>

#include "input/bytes/scan.hpp"
#include "input/text/fields.hpp"
#include "input/text/row_sink.hpp"
#include "input/text/spellings.hpp"

namespace commeval::input {

/// A line without its end.
[[nodiscard]] constexpr std::string_view without_returns(std::string_view line) {
  while (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

/// What every line-based format is built on: it says what a line means, and gets fields, keys and a place for rows.
class RowReader : public Part {
 public:
  struct Setup {
    Spellings* spellings;
    Separator separator;
    u64 bytes;
  };

  explicit RowReader(const Setup& setup);
  void read(std::string_view lines, u64 offset) final;

  Splitter splitter;
  KeyMaker ids;
  RowSink rows;
  bool has_comments = false;
  std::string id_like_comment;  ///< The first id that starts with # or %.

 protected:
  /// Takes leading lines that are quick to read, and returns how many.
  virtual size_t read_quickly(std::string_view& /*lines*/) { return 0; }

  /// Any line, padded and without its end. Throws BadRow.
  virtual void read_line(std::string_view line) = 0;

  /// The text of the lines so far is about to be overwritten.
  virtual void release_text() {}

  [[nodiscard]] Key node(std::string_view id) {
    Key key = 0;
    return simd::plain_integer(id.data(), id.size(), key) ? key : other_node(id);
  }

  /// Of the line that read_line() has.
  [[nodiscard]] u64 line_offset() const { return line_offset_; }
  [[nodiscard]] bool decimal_comma() const { return splitter.separator() == Separator::kSemicolon; }

 private:
  Key other_node(std::string_view id);

  u64 line_offset_ = 0;
};

/// What readers have collected, joined in the order of the file.
struct Collected {
  Pairs rows;
  Names names;
  bool weighted = false;
};

/// Collective. Also refuses ids that collide, or that may have been taken for comments.
[[nodiscard]] Collected collect(const Source& source, const std::vector<RowReader*>& readers, Spellings& spellings);

/// Collective. One pass over a file by readers of the type `Reader(Setup, arguments...)`.
template <typename Reader>
class Pass {
 public:
  template <typename... Arguments>
  Pass(Source& source, Position start, Separator separator, Arguments&... arguments)
      : source_(source), spellings_(source.introduces_nodes) {
    scan(source, start, [&](u64 bytes) -> Part& {
      return readers.emplace_back(RowReader::Setup{&spellings_, separator, bytes}, arguments...);
    });
  }

  /// The sum of a count over the readers of this rank.
  [[nodiscard]] u64 local(u64 Reader::*count) const {
    u64 sum = 0;
    for (const Reader& reader : readers) sum += reader.*count;
    return sum;
  }

  /// Collective. The sum of a count over all readers of all ranks.
  [[nodiscard]] u64 total(u64 Reader::*count) const { return source_.group().sum(local(count)); }

  /// Collective. Each reader has numbered things from 0 in a column of its rows; this makes the numbers run on through
  /// the file from `first`, and returns the rows.
  [[nodiscard]] Collected take_renumbered(KeyColumn PairBlock::*column, u64 Reader::*count, u64 first = 0) {
    u64 before = first + source_.group().sum_before(local(count));
    for (Reader& reader : readers) {
      reader.rows.add_to_all(column, static_cast<u32>(before));
      before += reader.*count;
    }
    return take();
  }

  /// Collective.
  [[nodiscard]] Collected take() {
    std::vector<RowReader*> all;
    for (Reader& reader : readers) all.push_back(&reader);
    return collect(source_, all, spellings_);
  }

  std::deque<Reader> readers;

 private:
  const Source& source_;
  Spellings spellings_;
};

}  // namespace commeval::input
