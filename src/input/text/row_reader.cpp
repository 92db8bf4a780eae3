#include "input/text/row_reader.hpp"

#include "input/text/numbers.hpp"
#include "input/text/words.hpp"

namespace commeval::input {

RowReader::RowReader(const Setup& setup)
    : splitter(setup.separator),
      ids(*setup.spellings, setup.separator == Separator::kSemicolon),
      rows(setup.bytes / 6) {}

void RowReader::read(std::string_view lines, u64 offset) {
  constexpr size_t kLongestPause = 64;
  const char* const start = lines.data();
  size_t pause = 0;  // Doubles while the quick way fails, so that files it never fits do not pay for it.
  while (!lines.empty()) {
    const size_t quick = read_quickly(lines);
    lines_read += quick;
    if (quick > kLongestPause) continue;
    pause = quick > 0 ? 1 : std::clamp<size_t>(pause + pause / 2 + 1, 1, kLongestPause);
    for (size_t slow = 0; slow < pause && !lines.empty(); ++slow) {
      const std::string_view line = lines.substr(0, lines.find('\n'));
      line_offset_ = offset + static_cast<u64>(line.data() - start);
      has_comments |= (line.starts_with('#') || line.starts_with('%')) && is_comment(line);
      read_line(without_returns(line));
      lines.remove_prefix(line.size() + 1);
      ++lines_read;
    }
  }
  ids.flush();
  release_text();
  splitter.forget();
}

Key RowReader::other_node(std::string_view id) {
  if (!id.empty() && id[0] <= '9') {
    if ((id[0] == '#' || id[0] == '%') && id_like_comment.empty()) id_like_comment = cite(id);
    if (id.find_first_of(" \t") != std::string_view::npos && count_numbers(id, " \t") > 1) {
      throw BadRow(cite(id) + " is several numbers in one field of a " + describe(splitter.separator()) +
                   " file; use one separator throughout");
    }
  }
  return ids.key(id);
}

Collected collect(const Source& source, const std::vector<RowReader*>& readers, Spellings& spellings) {
  const comm::Communicator& group = source.group();
  const auto any_reader = [&](const auto& test) {
    return group.any(std::any_of(readers.begin(), readers.end(), test));
  };
  const bool has_comments = any_reader([](const RowReader* reader) { return reader->has_comments; });
  Collected all;
  all.weighted = any_reader([](const RowReader* reader) { return reader->rows.has_weights(); });
  group.agree([&] {
    for (RowReader* reader : readers) {
      if (has_comments && !reader->id_like_comment.empty()) {
        throw Error(source.path(), "the id " + reader->id_like_comment +
                                       " starts like a comment, and so do some rows, "
                                       "which would be skipped; put such ids in double quotes and remove the comments");
      }
      reader->rows.move_to(all.rows, all.weighted);
      reader->ids.move_names_to(all.names);
    }
  });
  spellings.refuse_collisions(source, all.names);
  return all;
}

}  // namespace commeval::input
