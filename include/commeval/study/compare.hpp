#pragma once

#include "commeval/comm/communicator.hpp"
#include "commeval/store/table.hpp"
#include "commeval/study/description.hpp"
#include "commeval/study/log.hpp"

namespace commeval::study {

/// How a comparison went. Only `failed` is set on ranks other than 0.
struct Compared {
  u64 failed = 0;
  store::Table candidates;            ///< With each one's mean agreement, as in the file.
  std::vector<std::string> measures;  ///< Those that have a matrix.
  std::vector<std::string> repeats;   ///< The parameters across which stability was measured.
  double seconds = 0;
};

/// Collective. Scores every candidate of the description's one dataset with every other as the truth, and writes the
/// matrices. Candidates that differ only in the parameters `repeats` are runs of one detector, and their agreement is
/// its stability. With none named it is `seed`, if there is such a parameter.
[[nodiscard]] Compared compare(const comm::Communicator& world, const Description& description,
                               const std::vector<std::string>& repeats, Log& log);

}  // namespace commeval::study
