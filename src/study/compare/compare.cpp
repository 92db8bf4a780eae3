#include "commeval/study/compare.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "commeval/core/error.hpp"
#include "commeval/core/wording.hpp"
#include "commeval/study/score.hpp"
#include "study/compare/pairs.hpp"
#include "study/compare/standing.hpp"
#include "study/files.hpp"
#include "study/loading.hpp"
#include "study/schedule.hpp"
#include "study/wire.hpp"

namespace commeval::study {
namespace {

/// What a look at the starts of the files tells.
struct Outline {
  distribute::Workload pair;  ///< The largest candidate against itself, beside the graph.
  u64 bytes = 0;              ///< Of all candidates in memory.
  std::string with_ids;       ///< As for Shelf.

  void fields(auto& visit) { visit(pair, bytes, with_ids); }
};

Outline outline_of(const Study& study, const Reading& reading) {
  const DatasetFiles& files = study.datasets[0];
  std::vector<input::Preview> previews(study.candidates.size());
  parallel_for(previews.size(), [&](size_t i) { previews[i] = glance(study.candidates[i].path, reading.candidates); });
  const input::Preview graph = glance(files.graph, reading.graph);
  const input::Preview& largest = *std::ranges::max_element(previews, {}, &input::Preview::rows);
  Outline outline;
  outline.pair = workload_of(graph, largest, largest);
  for (const input::Preview& preview : previews) {
    outline.bytes += preview.rows * std::max<u64>(preview.matrix_rows, 1) * (preview.wide_ids ? 12 : 8);
  }
  if (files.graph.empty() && files.nodes.empty() && std::ranges::any_of(previews, is_vector)) {
    const auto with_ids = std::ranges::find_if(
        previews, [](const input::Preview& file) { return !file.format.empty() && !is_vector(file); });
    if (with_ids != previews.end())
      outline.with_ids = study.candidates[static_cast<size_t>(with_ids - previews.begin())].path;
  }
  return outline;
}

/// The most groups that can each hold every candidate, else one.
size_t count_groups(const Outline& outline, const Machine& machine, size_t chosen_size) {
  if (chosen_size != 0) return std::max<size_t>(machine.ranks / chosen_size, 1);
  for (size_t size = 1; size < machine.ranks; ++size) {
    const u64 needed = outline.bytes / size + distribute::estimate_memory(outline.pair, size, 1);
    if (machine.ranks % size == 0 && needed <= machine.memory) return machine.ranks / size;
  }
  return 1;
}

/// `default` is nmi and ari, or for covers, which those do not take, onmi_max and f1h.
measures::Selection choose_measures(std::vector<std::string> names, bool has_covers) {
  if (names.empty() || std::erase(names, "default") != 0) {
    names.insert(names.end(), {has_covers ? "onmi_max" : "nmi", has_covers ? "f1h" : "ari"});
  }
  measures::Selection chosen = measures::select(names, {.graph = true, .truth = true, .holdout = true});
  for (const measures::Measure* measure : chosen) {
    const bool is_named = std::ranges::count(names, measure->name) + std::ranges::count(names, measure->family) != 0;
    if (is_named && (measure->needs & measures::kNeedsTruth) == 0) {
      throw Error(fmt::format("{} does not measure agreement; `commeval score` gives it", measure->name));
    }
  }
  std::erase_if(chosen, [](const measures::Measure* measure) { return (measure->needs & measures::kNeedsTruth) == 0; });
  if (chosen.empty()) throw Error("--measures names no measure of agreement; `commeval measures` lists them");
  return chosen;
}

std::vector<std::string> choose_repeats(const Study& study, std::vector<std::string> repeats) {
  if (repeats.empty() && std::ranges::count(study.parameters, "seed") != 0) repeats.emplace_back("seed");
  for (const std::string& name : repeats) {
    if (std::ranges::count(study.parameters, name) == 0) {
      throw Error(fmt::format("--across takes parameters, and no pattern or manifest has '{}'", name));
    }
  }
  return repeats;
}

class Comparer {
 public:
  Comparer(const comm::Communicator& world, const Description& description, Log& log)
      : world_(world),
        description_(description),
        log_(log),
        machine_(claim_machine(world, description.resources, log)) {}

  Compared run(const std::vector<std::string>& repeats) && {
    on_root(world_, [&] { prepare(repeats); });
    broadcast(world_, study_);
    broadcast(world_, outline_);
    groups_ = count_groups(outline_, machine_, description_.resources.group_size);
    const size_t number = group_of(world_.rank(), world_.size(), groups_);
    const comm::Communicator group = world_.split(number);
    const size_t lanes =
        groups_ == machine_.ranks && working_memory(machine_.threads) <= machine_.memory / 2 ? machine_.threads : 1;
    const u64 spare = machine_.memory - std::min(machine_.memory, working_memory(lanes));

    std::optional<Shelf> shelf;
    in_groups(world_, group, [&] { shelf.emplace(group, study_, reading(), outline_.with_ids, spare, lanes); });
    std::vector<Item> items = shelf->items();
    PairScores pairs(*shelf, measures_for(items));
    in_groups(world_, group, [&] { pairs.score_share(group, number, groups_, lanes, log_); });
    store::Comparison comparison;
    comparison.matrices = std::move(pairs).finish(world_, items);
    const store::RunInfo info = gather_run_info(world_, description_.command_line, machine_, groups_);
    on_root(world_, [&] { write(std::move(comparison), items, info); });
    world_.broadcast_value(compared_.failed);
    compared_.seconds = machine_.elapsed();
    return std::move(compared_);
  }

 private:
  [[nodiscard]] const Reading& reading() const { return description_.datasets[0].reading; }

  [[nodiscard]] u64 working_memory(size_t lanes) const {
    return distribute::estimate_memory(outline_.pair, machine_.ranks / groups_, lanes);
  }

  void prepare(const std::vector<std::string>& repeats) {
    std::ignore = choose_measures(description_.measures, false);
    study_ = expand(description_, log_);
    if (study_.datasets.size() != 1) throw Error("--graph matches several files; compare takes one graph at a time");
    check_files(study_, description_.output, world_.size());
    store::check_replaceable(description_.output, description_.overwrite);
    repeats_ = choose_repeats(study_, repeats);
    outline_ = outline_of(study_, reading());
  }

  /// Collective. Also checks that the comparison can go on.
  [[nodiscard]] measures::Selection measures_for(const std::vector<Item>& items) const {
    u64 seen = 0;
    for (const Item& item : items) seen = mix(seen ^ item.fingerprint) + item.error.size();
    if (world_.min(seen) != world_.max(seen)) throw Error("a candidate changed while the ranks were reading it");
    if (items.size() < 2) throw Error("a comparison needs at least two candidates");
    const bool has_covers = std::ranges::any_of(items, [](const Item& item) { return item.facts.truth_overlapping; });
    measures::Selection measures = choose_measures(description_.measures, has_covers);
    if (const u64 bytes = sizeof(double) * items.size() * items.size() * (measures.size() + 1);
        bytes > machine_.memory) {
      throw Error(fmt::format("the matrices of {} need {} on each rank, which has {}; compare fewer at a time",
                              counted(items.size(), "candidate"), size_text(bytes), size_text(machine_.memory)));
    }
    if (world_.is_root()) {
      log_.note(fmt::format("Comparing {} on {}", counted(items.size(), "candidate"),
                            describe({.ranks = machine_.ranks, .groups = groups_, .threads = machine_.threads})));
    }
    return measures;
  }

  void write(store::Comparison comparison, const std::vector<Item>& items, const store::RunInfo& info) {
    for (const Item& item : items) {
      if (!item.error.empty()) log_.error(item.error);
      compared_.failed += item.error.empty() ? 0U : 1U;
    }
    if (compared_.failed == items.size()) throw Error("no candidate could be read");
    comparison.candidates = standings(study_, items, comparison.matrices, repeats_);
    comparison.settings = description_.settings;
    store::write_comparison(description_.output, comparison, info);
    compared_.candidates = std::move(comparison.candidates);
    compared_.repeats = repeats_;
    for (const store::Comparison::Matrix& matrix : comparison.matrices)
      compared_.measures.push_back(matrix.measure.name);
  }

  comm::Communicator world_;
  const Description& description_;
  Log& log_;
  Machine machine_;
  Study study_;
  Outline outline_;
  size_t groups_ = 1;
  std::vector<std::string> repeats_;
  Compared compared_;
};

}  // namespace

Compared compare(const comm::Communicator& world, const Description& description,
                 const std::vector<std::string>& repeats, Log& log) {
  return Comparer(world, description, log).run(repeats);
}

}  // namespace commeval::study
