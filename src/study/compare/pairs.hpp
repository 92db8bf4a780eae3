#pragma once

#include "commeval/store/output.hpp"
#include "study/compare/shelf.hpp"

namespace commeval::study {

/// The scores of all pairs of a shelf's items. Each group takes some of the items as its truths.
class PairScores {
 public:
  PairScores(Shelf& shelf, measures::Selection measures);

  /// Collective over `group`, which is the `number`-th of `groups`. It scores `lanes` pairs at once.
  void score_share(const comm::Communicator& group, size_t number, size_t groups, size_t lanes, Log& log);

  /// Collective. Returns the matrices on rank 0, and there marks as failed the fewest of `items` that explain the pairs
  /// that could not be scored. The rows and columns of failed items are NaN.
  [[nodiscard]] std::vector<store::Comparison::Matrix> finish(const comm::Communicator& world,
                                                              std::vector<Item>& items) &&;

 private:
  struct Failure {
    size_t candidate = 0;
    size_t truth = 0;
    std::string error;

    void fields(auto& visit) { visit(candidate, truth, error); }
  };

  [[nodiscard]] bool is_mirrored(size_t candidate, size_t truth) const;
  [[nodiscard]] bool is_needed(size_t candidate, size_t truth) const;
  void store(size_t candidate, size_t truth, const Result& result);
  static void blame(const std::vector<Failure>& failures, std::vector<Item>& items);

  Shelf& shelf_;
  size_t size_;
  distribute::ScoreOptions options_;
  bool one_way_ = false;         ///< Some measure changes if candidate and truth swap.
  bool on_truth_nodes_ = false;  ///< Some measure does so if their nodes differ.

  /// For each measure, the bits of its values, and 0 where this rank has none, so that a sum joins the ranks' shares.
  std::vector<std::vector<u64>> cells_;
  std::vector<Failure> failures_;
};

}  // namespace commeval::study
