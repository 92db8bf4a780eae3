#include "commeval/comm/runtime.hpp"

#include <mpi.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>

namespace commeval::comm {
namespace {

bool is_running() {
  int started = 0;
  int finished = 0;
  MPI_Initialized(&started);
  MPI_Finalized(&finished);
  return started != 0 && finished == 0;
}

/// Launchers tell a process its rank through the environment. A Slurm step of several tasks counts even without such a
/// variable, so that a wrong `srun --mpi` fails in MPI and does not start many separate runs.
bool was_launched() {
  constexpr std::array kRankVariables{"OMPI_COMM_WORLD_RANK", "PMIX_RANK",   "PMI_RANK",   "PMI_ID",
                                      "MV2_COMM_WORLD_RANK",  "PALS_RANKID", "ALPS_APP_PE"};
  const char* tasks = std::getenv("SLURM_STEP_NUM_TASKS");
  return (tasks != nullptr && std::string_view(tasks) != "1") ||
         std::ranges::any_of(kRankVariables, [](const char* name) { return std::getenv(name) != nullptr; });
}

}  // namespace

Runtime::Runtime() : started_(was_launched()) {
  if (!started_) return;
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  if (provided < MPI_THREAD_FUNNELED) {
    std::fputs("commeval: this MPI library allows no threads; it must support MPI_THREAD_FUNNELED\n", stderr);
    abort_job(2);
  }
}

Runtime::~Runtime() {
  if (started_) MPI_Finalize();
}

Communicator world() {
  static const Communicator all = is_running() ? Communicator::duplicate(MPI_Comm_c2f(MPI_COMM_WORLD)) : Communicator();
  return all;
}

void abort_job(int status) {
  if (is_running()) MPI_Abort(MPI_COMM_WORLD, status);
  std::_Exit(status);
}

}  // namespace commeval::comm
