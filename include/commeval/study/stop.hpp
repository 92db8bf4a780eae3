#pragma once

namespace commeval::study {

/// Makes SIGTERM, SIGUSR1 and SIGINT ask the run to stop. If the process is still in the middle of a step two seconds
/// later it ends there with `status`, which loses nothing: finished rows are already in the journals.
void stop_on_signals(int status);

[[nodiscard]] bool stop_requested();

/// Withdraws the two-second limit, once the run has nothing left to do but report.
void cancel_stop_deadline();

}  // namespace commeval::study
