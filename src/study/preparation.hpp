#pragma once

#include "study/resume.hpp"
#include "study/schedule.hpp"

namespace commeval::study {

/// What a run and a dry run both do before any graph is loaded: find the files, and decide what is left to score.
/// Only rank 0 holds the outcome.
class Preparation {
 public:
  /// Collective. `open_earlier` is called on rank 0, once the output is known to be no input.
  Preparation(const comm::Communicator& world, const Description& description, Log& log,
              const std::function<const store::Earlier&()>& open_earlier);
  Preparation(const Preparation&) = delete;
  Preparation& operator=(const Preparation&) = delete;

  [[nodiscard]] const Machine& machine() const { return machine_; }
  [[nodiscard]] const Study& study() const { return study_; }
  [[nodiscard]] const store::Plan& plan() const { return plan_; }
  [[nodiscard]] const Resumption& resumption() const { return *resumption_; }
  [[nodiscard]] std::vector<Demand>& demands() { return demands_; }

  /// As the user chose, else as suits the work.
  [[nodiscard]] size_t groups() const;

  /// Empty if the work fits in memory with those groups; else what it needs and how to get it.
  [[nodiscard]] std::string shortage() const;

 private:
  void find_work();

  const Description& description_;
  Machine machine_;
  Study study_;
  store::Plan plan_;
  std::unique_ptr<Resumption> resumption_;
  std::vector<Demand> demands_;
};

}  // namespace commeval::study
