#include "commeval/study/stop.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>

namespace commeval::study {
namespace {

/// Slurm and mpirun follow their signal with SIGKILL after a few seconds.
constexpr unsigned kGraceSeconds = 2;

std::atomic<bool> requested = false;
std::atomic<int> exit_status = 0;

extern "C" void request_stop(int /*signal*/) {
  if (!requested.exchange(true)) alarm(kGraceSeconds);
}

extern "C" void stop_now(int /*signal*/) { _exit(exit_status); }

}  // namespace

void stop_on_signals(int status) {
  exit_status = status;
  std::signal(SIGALRM, stop_now);
  for (const int signal : {SIGTERM, SIGUSR1, SIGINT}) std::signal(signal, request_stop);
}

bool stop_requested() { return requested; }

void cancel_stop_deadline() { std::signal(SIGALRM, SIG_IGN); }

}  // namespace commeval::study
