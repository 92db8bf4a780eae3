#pragma once

#include <string>
#include <string_view>

namespace commeval {

/// Appends one CSV cell, quoted where RFC 4180 needs it. Text that a spreadsheet would run as a formula gets a leading
/// apostrophe; a plain number such as -1 does not.
void append_csv_cell(std::string& out, std::string_view text);

/// Appends a JSON string with its quotes. Bytes that are not UTF-8 become U+FFFD.
void append_json_string(std::string& out, std::string_view text);

/// `text` as valid UTF-8 on one line, with control characters spelled out so that they cannot steer a terminal.
[[nodiscard]] std::string printable(std::string_view text);

}  // namespace commeval
