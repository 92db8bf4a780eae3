#include "study/expand.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "commeval/core/error.hpp"
#include "commeval/core/wording.hpp"
#include "commeval/results/finish.hpp"
#include "commeval/store/table.hpp"
#include "study/grid.hpp"
#include "study/manifest.hpp"
#include "study/pairing.hpp"

namespace commeval::study {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse_unmatched(const Pattern& pattern, const Bindings& values) {
  throw Error(path_of({substitute(pattern.text, values), pattern.folder}), "no file matches");
}

/// "data/com-dblp.txt.gz" gives "com-dblp".
std::string stem_of(const fs::path& path) {
  return path.extension() == ".gz" || path.extension() == ".zst" ? path.stem().stem() : path.stem();
}

/// Whether a manifest's row belongs to a dataset. A spreadsheet may have turned 0.10 into 0.1.
bool belongs(const Manifest::Row& row, const std::string& dataset, const Bindings& values) {
  return (row.dataset.empty() || row.dataset == dataset) && std::ranges::all_of(values, [&](const auto& bound) {
           const auto cell = row.values.find(bound.first);
           if (cell == row.values.end() || cell->second == bound.second) return true;
           return store::parse_number(bound.second) &&
                  store::parse_number(bound.second) == store::parse_number(cell->second);
         });
}

/// Whether `{dataset}` alone tells the datasets apart. Its values are then their names, and make no further column.
bool is_named_by_pattern(const DatasetDescription& dataset) {
  return names_in(dataset.name + "/" + dataset.graph.text + "/" + dataset.truth.text) ==
         std::vector<std::string>{"dataset"};
}

class Expander {
 public:
  Expander(const Description& description, Log& log)
      : description_(description), log_(log), finder_(description.output) {}

  Study run() && {
    for (size_t described = 0; described < description_.datasets.size(); ++described) add_datasets(described);
    tell_namesakes_apart();
    check_dataset_names();
    for (size_t described = 0; described < description_.datasets.size(); ++described) add_candidates(described);
    check_manifests_are_used();
    std::ranges::stable_sort(study_.candidates, {}, &CandidateFile::dataset);
    return std::move(study_);
  }

 private:
  struct ReadManifest {
    Manifest table;
    std::vector<bool> used;
  };

  void add_parameters(const std::vector<std::string>& names, std::string_view source) {
    for (const std::string& name : names) {
      if (results::is_reserved_column(name)) {
        throw Error(source, fmt::format("the results already have a column '{}'; give it another name", name));
      }
      if (std::ranges::count(study_.parameters, name) == 0) study_.parameters.push_back(name);
    }
  }

  /// The names that a pattern binds, which become parameters.
  std::vector<std::string> declare(const Pattern& pattern, const DatasetDescription& dataset) {
    if (!is_pattern(pattern)) return {};
    std::vector<std::string> names = names_in(pattern.text);
    if (is_named_by_pattern(dataset)) std::erase(names, "dataset");
    add_parameters(names, pattern.text);
    return names_in(pattern.text);
  }

  /// The matches of a graph or truth, which must differ in their values. An absent part has one empty match.
  std::vector<Match> find_part(const Pattern& pattern, const Bindings& values) {
    if (pattern.text.empty()) return {{"", "", values}};
    std::vector<Match> found = finder_.find(pattern, values);
    if (found.empty()) refuse_unmatched(pattern, values);
    const auto twin = std::ranges::adjacent_find(found, {}, &Match::values);
    if (twin == found.end()) return found;
    throw Error(pattern.text, fmt::format("matches both {} and {}; put a {{name}} where they differ", twin->name,
                                          std::next(twin)->name));
  }

  /// The one file that a pattern names once `values` are filled in.
  static std::string fill_in(const Pattern& pattern, const Bindings& values) {
    if (pattern.text.empty()) return "";
    if (!is_pattern(pattern)) return path_of(pattern);
    return path_of({filled(pattern.text, values), pattern.folder});
  }

  static std::string filled(const std::string& text, const Bindings& values) {
    for (const std::string& name : names_in(text)) {
      if (!values.contains(name)) throw Error(text, fmt::format("no pattern or manifest gives {{{}}} a value", name));
    }
    return substitute(text, values);
  }

  /// It depends on no other dataset, so that adding one does not orphan earlier rows.
  static std::string name_dataset(const DatasetDescription& dataset, const Match& graph, const Match& truth) {
    if (!dataset.name.empty()) return filled(dataset.name, truth.values);
    if (truth.values.contains("dataset")) return truth.values.at("dataset");
    if (truth.values.empty()) return stem_of(graph.name.empty() ? truth.name : graph.name);
    if (graph.values == truth.values) return graph.name;
    return graph.values.empty() ? truth.name : graph.name + " " + truth.name;
  }

  void add_datasets(size_t described) {
    const DatasetDescription& dataset = description_.datasets[described];
    declare(dataset.graph, dataset);
    declare(dataset.truth, dataset);
    for (const Match& graph : find_part(dataset.graph, {})) {
      for (const Match& truth : find_part(dataset.truth, graph.values)) {
        const auto is_bound = [&](const std::string& name) { return truth.values.contains(name); };
        const bool shares_holdout = std::ranges::all_of(names_in(dataset.holdout.text), is_bound);
        study_.datasets.push_back({name_dataset(dataset, graph, truth), described, graph.path, truth.path,
                                   fill_in(dataset.nodes, truth.values),
                                   shares_holdout ? fill_in(dataset.holdout, truth.values) : ""});
        values_.push_back(truth.values);
      }
    }
  }

  /// Datasets without a name whose files are called alike, such as a/graph.txt and b/graph.txt, take their paths.
  void tell_namesakes_apart() {
    std::map<std::string, size_t> uses;
    for (const DatasetFiles& files : study_.datasets) ++uses[files.name];
    for (DatasetFiles& files : study_.datasets) {
      const DatasetDescription& dataset = description_.datasets[files.described];
      if (uses[files.name] == 1 || !dataset.name.empty() || is_pattern(dataset.graph) || is_pattern(dataset.truth))
        continue;
      files.name = dataset.graph.text + (files.graph.empty() || files.truth.empty() ? "" : " ") + dataset.truth.text;
    }
  }

  void check_dataset_names() const {
    std::set<std::string_view> names;
    for (const DatasetFiles& dataset : study_.datasets) {
      if (names.insert(dataset.name).second) continue;
      throw Error(
          fmt::format("two datasets are called '{}'; give each its own `name`, with every {{name}} of its "
                      "graph and truth in it",
                      dataset.name));
    }
  }

  void add_candidates(size_t described) {
    const DatasetDescription& dataset = description_.datasets[described];
    const auto first_from = [&](size_t number) {
      const auto found = std::ranges::lower_bound(study_.datasets, number, {}, &DatasetFiles::described);
      return static_cast<size_t>(found - study_.datasets.begin());
    };
    const Range datasets{first_from(described), first_from(described + 1)};
    pairing_ = {(dataset.graph.text.empty() ? dataset.truth : dataset.graph).text,
                std::span(values_).subspan(datasets.begin, datasets.size())};
    // A long list is the shell's work, and looking into each of its files would take time.
    constexpr size_t kMostTyped = 16;
    for (const Pattern& pattern : dataset.candidates) {
      const bool is_manifest = dataset.candidates.size() <= kMostTyped && looks_like_manifest(path_of(pattern));
      is_manifest ? add_manifests(datasets, pattern) : add_matches(datasets, pattern);
    }
    for (const Pattern& pattern : dataset.manifests) add_manifests(datasets, pattern);
    for (size_t index = datasets.begin; dataset.ego_networks && index < datasets.end; ++index) {
      study_.candidates.push_back({index, "ego-networks", "", study_.datasets[index].holdout, values_[index]});
    }
  }

  [[nodiscard]] const DatasetDescription& description_of(size_t dataset) const {
    return description_.datasets[study_.datasets[dataset].described];
  }

  [[nodiscard]] std::string holdout_of(size_t dataset, const Bindings& values) const {
    return fill_in(description_of(dataset).holdout, values);
  }

  void add_matches(Range datasets, const Pattern& pattern) {
    const std::vector<std::string> names = declare(pattern, description_of(datasets.begin));
    Grid grid(names);
    const size_t before = study_.candidates.size();
    for (size_t dataset = datasets.begin; dataset < datasets.end; ++dataset) {
      grid.expect(values_[dataset]);
      for (Match& match : finder_.find(pattern, values_[dataset])) {
        grid.add(match.values);
        pairing_.check(match.name, names, values_[dataset], log_);
        std::string holdout = holdout_of(dataset, match.values);
        study_.candidates.push_back(
            {dataset, std::move(match.name), std::move(match.path), std::move(holdout), std::move(match.values)});
      }
    }
    const auto is_bound = [&](const std::string& name) { return values_[datasets.begin].contains(name); };
    if (std::ranges::any_of(names, is_bound)) warn_of_strays(pattern, std::span(study_.candidates).subspan(before));
    if (study_.candidates.size() == before) refuse_unmatched(pattern, {});
    if (const std::string holes = grid.holes(); !holes.empty()) log_.warn(pattern.text + ": " + holes);
  }

  /// Names the matches that no dataset took, say because its graph is missing or spells 0.1 as 0.10.
  void warn_of_strays(const Pattern& pattern, std::span<const CandidateFile> taken) {
    std::set<std::string_view> names;
    for (const CandidateFile& candidate : taken) names.insert(candidate.name);
    std::vector<Match> strays = finder_.find(pattern, {});
    std::erase_if(strays, [&](const Match& match) { return names.contains(match.name); });
    if (strays.empty()) return;
    log_.warn(fmt::format("{}: leaving out {} whose values no dataset has, such as {}", pattern.text,
                          counted(strays.size(), "file"), strays[0].name));
  }

  void add_manifests(Range datasets, const Pattern& pattern) {
    const std::vector<std::string> names = declare(pattern, description_of(datasets.begin));
    for (size_t dataset = datasets.begin; dataset < datasets.end; ++dataset) {
      const std::vector<Match> found = finder_.find(pattern, values_[dataset]);
      if (found.empty()) refuse_unmatched(pattern, values_[dataset]);
      for (const Match& manifest : found) add_rows(dataset, manifest, names);
    }
  }

  /// The names that the study uses so far, and whose spelling a manifest's columns take.
  [[nodiscard]] std::vector<std::string> names_in_use(size_t dataset) const {
    std::vector<std::string> names = study_.parameters;
    std::ranges::copy(names_in(description_of(dataset).holdout.text), std::back_inserter(names));
    names.insert(names.end(), {description_.resolution_parameter, "seed"});
    return names;
  }

  void add_rows(size_t dataset, const Match& file, const std::vector<std::string>& names_of_file) {
    ReadManifest& manifest = manifests_[file.path];
    if (manifest.used.empty()) {
      manifest.table = read_manifest(file.path, names_in_use(dataset));
      manifest.used.resize(manifest.table.rows.size());
      add_parameters(manifest.table.parameters, file.path);
      study_.manifests.push_back(file.path);
    }
    const auto beside = [](const fs::path& neighbour, const std::string& path) {
      return (neighbour.parent_path() / path).string();
    };
    for (size_t index = 0; index < manifest.used.size(); ++index) {
      const Manifest::Row& row = manifest.table.rows[index];
      if (!belongs(row, study_.datasets[dataset].name, file.values)) continue;
      manifest.used[index] = true;
      check_files_of_row(file.path, row, study_.datasets[dataset]);
      std::vector<std::string> own = names_of_file;
      for (const auto& cell : row.values) own.push_back(cell.first);
      if (row.dataset.empty()) pairing_.check(beside(file.name, row.path), own, values_[dataset], log_);
      Bindings values = file.values;
      values.insert(row.values.begin(), row.values.end());
      std::string holdout = row.holdout.empty() ? holdout_of(dataset, values) : beside(file.path, row.holdout);
      study_.candidates.push_back(
          {dataset, beside(file.name, row.path), beside(file.path, row.path), std::move(holdout), std::move(values)});
    }
  }

  void check_manifests_are_used() const {
    for (const auto& [path, manifest] : manifests_) {
      const auto unused = std::find(manifest.used.begin(), manifest.used.end(), false);
      if (unused == manifest.used.end()) continue;
      const Manifest::Row& row = manifest.table.rows[static_cast<size_t>(unused - manifest.used.begin())];
      throw Error(path, row.line, "no dataset has this row's name and parameters");
    }
  }

  const Description& description_;
  Log& log_;
  Finder finder_;
  Study study_;
  Pairing pairing_{"", {}};       ///< Of the datasets whose candidates are being added.
  std::vector<Bindings> values_;  ///< Of each dataset.
  std::map<std::string, ReadManifest> manifests_;
};

void warn_of_idle_datasets(const Study& study, Log& log) {
  for (size_t dataset = 0; dataset < study.datasets.size(); ++dataset) {
    if (std::ranges::binary_search(study.candidates, dataset, {}, &CandidateFile::dataset)) continue;
    log.warn(fmt::format("the dataset {} has no candidates", study.datasets[dataset].name));
  }
}

}  // namespace

Study expand(const Description& description, Log& log) {
  Study study = Expander(description, log).run();
  warn_of_idle_datasets(study, log);
  return study;
}

}  // namespace commeval::study
