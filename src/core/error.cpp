#include "commeval/core/error.hpp"

#include <fmt/core.h>

namespace commeval {

Error::Error(std::string_view file, std::string_view cause) : runtime_error(fmt::format("{}: {}", file, cause)) {}

Error::Error(std::string_view file, u64 line, std::string_view cause)
    : runtime_error(fmt::format("{}:{}: {}", file, line, cause)) {}

}  // namespace commeval
