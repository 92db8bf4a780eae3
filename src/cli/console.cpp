#include "cli/console.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <utility>

#include "commeval/core/escape.hpp"

namespace commeval::cli {
namespace {

constexpr double kBarSeconds = 0.2;
constexpr double kFirstLineSeconds = 10;
constexpr double kMostLineSeconds = 300;

/// In one piece, so that the lines of several ranks do not mingle. A log that cannot be written ends no run.
void write_log(const std::string& text) { std::fputs(text.c_str(), stderr); }

}  // namespace

std::string duration_text(double seconds) {
  if (seconds < 1) return fmt::format("{:.0f} ms", seconds * 1000);
  if (seconds < 60) return fmt::format("{:.1f} s", seconds);
  const i64 whole = std::llround(seconds);
  if (whole < 3600) return fmt::format("{} min {:02} s", whole / 60, whole % 60);
  return fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
}

Console::Console()
    : is_terminal_(isatty(STDERR_FILENO) != 0), next_report_(is_terminal_ ? kBarSeconds : kFirstLineSeconds) {}

Console::~Console() { erase_bar(); }

void Console::erase_bar() {
  if (std::exchange(bar_is_shown_, false)) std::fputs("\r\033[K", stderr);
}

void Console::print_line(std::string_view prefix, std::string_view message) {
  const std::lock_guard lock(mutex_);
  erase_bar();
  write_log(fmt::format("{}{}\n", prefix, printable(message)));
}

void Console::progress(double done) {
  const double elapsed = std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  const std::lock_guard lock(mutex_);
  if (elapsed < next_report_ || done <= 0) return;
  done = std::min(done, 1.0);
  const std::string state = fmt::format("{:3.0f}% after {}, about {} left", 100 * done, duration_text(elapsed),
                                        duration_text(elapsed * (1 - done) / done));
  if (is_terminal_) {
    constexpr size_t kCells = 24;
    write_log(fmt::format("\r[{:<{}}] {}\033[K", std::string(static_cast<size_t>(done * kCells), '#'), kCells, state));
    bar_is_shown_ = true;
    next_report_ = elapsed + kBarSeconds;
  } else {
    write_log(state + "\n");
    next_report_ = elapsed + std::min(elapsed, kMostLineSeconds);
  }
}

}  // namespace commeval::cli
