#pragma once

#include <functional>

#include "input/bytes/source.hpp"

namespace commeval::input {

/// The start of a line.
struct Position {
  u64 offset = 0;
  u64 line = 1;
};

/// Reads one run of consecutive lines, on one thread at a time.
class Part {
 public:
  virtual ~Part() = default;

  /// `lines` are whole, padded, and start at `offset` of the content. Counts each in `lines_read` when it is done.
  virtual void read(std::string_view lines, u64 offset) = 0;

  u64 lines_read = 0;
  u64 first_line = 0;  ///< Known when the scan is over.
};

/// Sets the bytes that are read at a time, and that the shares of ranks and threads are multiples of. For tests.
void set_block_bytes(size_t bytes);
inline constexpr size_t kDefaultBlockBytes = 2 * kChunkBytes;

/// Collective. Deals the lines from `start` on to the ranks and their threads, so that lower ranks and earlier parts
/// get earlier lines. `add_part(bytes)` makes this rank's next part, for about that much text.
/// Throws the failure that comes first in the file.
void scan(Source& source, Position start, const std::function<Part&(u64 bytes)>& add_part);

}  // namespace commeval::input
