#pragma once

#include <chrono>
#include <mutex>
#include <string>

#include "commeval/study/log.hpp"

namespace commeval::cli {

/// Such as "8 ms", "4.2 s" or "3 h 05 min".
[[nodiscard]] std::string duration_text(double seconds);

/// The log on standard error. Progress is a bar on a terminal, and elsewhere a line now and then.
class Console final : public study::Log {
 public:
  Console();
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console() override;

  void note(std::string_view message) override { print_line("", message); }
  void warn(std::string_view message) override { print_line("commeval: warning: ", message); }
  void error(std::string_view message) override { print_line("commeval: ", message); }
  void progress(double done) override;

 private:
  void print_line(std::string_view prefix, std::string_view message);
  void erase_bar();

  bool is_terminal_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::mutex mutex_;
  double next_report_;  ///< In seconds from the start.
  bool bar_is_shown_ = false;
};

}  // namespace commeval::cli
