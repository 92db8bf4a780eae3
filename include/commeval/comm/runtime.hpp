#pragma once

#include <string_view>

#include "commeval/comm/communicator.hpp"

namespace commeval::comm {

/// Owns MPI's lifetime. A process that no launcher started never starts MPI, which saves 0.4 s.
class Runtime {
 public:
  Runtime();
  Runtime(const Runtime&) = delete;
  Runtime& operator=(const Runtime&) = delete;
  ~Runtime();

 private:
  bool started_ = false;
};

/// All ranks of the job; this process alone if MPI is not running.
[[nodiscard]] Communicator world();

/// Ends every rank with `status`. For failures that one rank cannot share with the others.
[[noreturn]] void abort_job(int status);

}  // namespace commeval::comm
