#include "study/compare/pairs.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <mutex>
#include <numeric>

#include "study/lanes.hpp"
#include "study/loading.hpp"
#include "study/wire.hpp"

namespace commeval::study {

PairScores::PairScores(Shelf& shelf, measures::Selection measures)
    : shelf_(shelf), size_(shelf.items().size()), options_{.measures = std::move(measures), .bins = 1} {
  for (const measures::Measure* measure : options_.measures) {
    one_way_ |= (measure->traits & measures::Measure::kAsymmetric) != 0;
    on_truth_nodes_ |= (measure->needs & measures::kContingency) != 0;
    cells_.emplace_back(size_ * size_);
  }
}

bool PairScores::is_mirrored(size_t candidate, size_t truth) const {
  const u64 nodes = shelf_.items()[truth].node_set;
  return !one_way_ && (!on_truth_nodes_ || (nodes != 0 && nodes == shelf_.items()[candidate].node_set));
}

bool PairScores::is_needed(size_t candidate, size_t truth) const {
  return shelf_.items()[truth].error.empty() && (candidate >= truth || !is_mirrored(candidate, truth));
}

void PairScores::store(size_t candidate, size_t truth, const Result& result) {
  for (size_t measure = 0; measure < cells_.size(); ++measure) {
    const double value = result.values[measure];
    const u64 bits = std::bit_cast<u64>(std::isnan(value) ? kUndefined : value);
    cells_[measure][candidate * size_ + truth] = bits;
    if (is_mirrored(candidate, truth)) cells_[measure][truth * size_ + candidate] = bits;
  }
}

void PairScores::score_share(const comm::Communicator& group, size_t number, size_t groups, size_t lanes, Log& log) {
  double total = 0;
  for (size_t truth = number; truth < size_; truth += groups) {
    for (size_t candidate = 0; candidate < size_; ++candidate) total += is_needed(candidate, truth) ? 1 : 0;
  }
  std::mutex mutex;
  double done = 0;
  bool has_warned = false;
  const auto score_pair = [&](const distribute::Dataset& dataset, size_t candidate, size_t truth) {
    Result result;
    const auto error = attempt(group, [&] { result = dataset.score(shelf_.held(candidate), options_); });
    if (!group.is_root()) return;
    const std::lock_guard lock(mutex);
    error ? failures_.push_back({candidate, truth, *error}) : store(candidate, truth, result);
    if (!result.warnings.empty() && !std::exchange(has_warned, true)) {
      log.warn(about(shelf_.held(candidate).origin.path, result.warnings[0]));
    }
    if (number == 0) log.progress(++done / total);
  };
  for (std::vector<size_t> block; number < size_ && !(block = shelf_.next_block()).empty();) {
    for (size_t truth = number; truth < size_; truth += groups) {
      std::vector<size_t> needed = block;
      std::erase_if(needed, [&](size_t candidate) { return !is_needed(candidate, truth); });
      if (needed.empty()) continue;
      const distribute::Dataset dataset = shelf_.as_truth(truth);
      in_lanes(needed.size(), lanes, [&](size_t place, size_t /*lane*/) { score_pair(dataset, needed[place], truth); });
    }
  }
}

/// Items are admitted from the one with the fewest failures on, unless they failed with one that already is.
void PairScores::blame(const std::vector<Failure>& failures, std::vector<Item>& items) {
  std::vector<std::vector<const Failure*>> involved(items.size());
  for (const Failure& failure : failures) {
    involved[failure.candidate].push_back(&failure);
    involved[failure.truth].push_back(&failure);
  }
  std::vector<size_t> order(items.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](size_t item) { return involved[item].size(); });
  std::vector<bool> admitted(items.size());
  for (const size_t item : order) {
    const auto clash = std::ranges::find_if(involved[item], [&](const Failure* failure) {
      return admitted[failure->candidate] || admitted[failure->truth] || failure->candidate == failure->truth;
    });
    admitted[item] = clash == involved[item].end();
    if (!admitted[item]) items[item].error = (*clash)->error;
  }
}

std::vector<store::Comparison::Matrix> PairScores::finish(const comm::Communicator& world,
                                                          std::vector<Item>& items) && {
  for (std::vector<u64>& cells : cells_) world.sum_each(cells);
  std::vector<Failure> failures;
  for (std::vector<Failure>& some : gather(world, std::move(failures_))) {
    std::ranges::move(some, std::back_inserter(failures));
  }
  if (!world.is_root()) return {};
  std::ranges::sort(failures, {}, [](const Failure& failure) { return std::pair(failure.truth, failure.candidate); });
  for (Failure& failure : failures) failure.error += " (the truth here is " + shelf_.path_of(failure.truth) + ")";
  blame(failures, items);

  std::vector<store::Comparison::Matrix> matrices;
  for (size_t measure = 0; measure < cells_.size(); ++measure) {
    const std::vector<u64> cells = std::move(cells_[measure]);
    std::vector<double> values(cells.size());
    for (size_t cell = 0; cell < cells.size(); ++cell) {
      const bool is_scored = items[cell / size_].error.empty() && items[cell % size_].error.empty();
      values[cell] = is_scored ? std::bit_cast<double>(cells[cell]) : kUndefined;
    }
    const measures::Measure& about = *options_.measures[measure];
    matrices.push_back({{std::string(about.name), std::string(about.description)}, std::move(values)});
  }
  return matrices;
}

}  // namespace commeval::study
