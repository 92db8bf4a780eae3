#include "study/pairing.hpp"

#include <fmt/core.h>
#include <strings.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "commeval/core/error.hpp"

namespace commeval::study {
namespace {

/// Whether `value` stands in `text` other than as a piece of a longer word or number.
bool spells(std::string_view text, std::string_view value) {
  const auto are_alike = [](unsigned char a, unsigned char b) {
    return (std::isdigit(a) != 0 && std::isdigit(b) != 0) || (std::isalpha(a) != 0 && std::isalpha(b) != 0);
  };
  const auto is_joined = [&](size_t at) { return at > 0 && at < text.size() && are_alike(text[at - 1], text[at]); };
  for (size_t at = text.find(value); at != std::string_view::npos; at = text.find(value, at + 1)) {
    if (!is_joined(at) && !is_joined(at + value.size())) return true;
  }
  return false;
}

/// `path` without the leading folders that it shares with `other`.
std::string_view below_shared_folders(std::string_view path, std::string_view other) {
  const std::string_view shared(path.begin(), std::ranges::mismatch(path, other).in1);
  return path.substr(shared.rfind('/') + 1);
}

}  // namespace

Pairing::Pairing(std::string graphs, std::span<const Bindings> datasets) : graphs_(std::move(graphs)) {
  if (datasets.size() < 2) return;
  for (const std::string& name : names_in(graphs_)) {
    const auto differs = [&](const Bindings& values) {
      return values.contains(name) && values.at(name) != datasets[0].at(name);
    };
    if (std::ranges::any_of(datasets, differs)) varying_.push_back(name);
  }
}

void Pairing::check(const std::string& candidate, const std::vector<std::string>& own, const Bindings& dataset,
                    Log& log) {
  for (const std::string& name : varying_) {
    if (std::ranges::count(own, name) != 0) continue;
    if (spells(below_shared_folders(candidate, graphs_), dataset.at(name))) {
      throw Error(candidate,
                  fmt::format("seems to belong to {0}={1}, but would be scored on every match of {2}. Put {{{0}}} in a "
                              "quoted pattern of the candidates, or a column {0} in their manifest; to share "
                              "candidates, give each graph a [[dataset]] in a study file",
                              name, dataset.at(name), graphs_));
    }
    if (std::exchange(warned_, true)) continue;
    log.warn(fmt::format("candidates with no {{{}}}, such as {}, are scored on every match of {}", name, candidate,
                         graphs_));
  }
}

void check_files_of_row(const std::string& manifest, const Manifest::Row& row, const DatasetFiles& dataset) {
  namespace fs = std::filesystem;
  for (const auto& [name, value] : row.values) {
    const bool is_graph = strcasecmp(name.c_str(), "graph") == 0;
    if (!is_graph && strcasecmp(name.c_str(), "truth") != 0) continue;
    const fs::path named = fs::path(manifest).parent_path() / value;
    std::error_code unknown;
    if (!fs::is_regular_file(named, unknown) ||
        fs::equivalent(named, is_graph ? dataset.graph : dataset.truth, unknown))
      continue;
    throw Error(manifest, row.line,
                fmt::format("the column {0} is only a parameter, so {1} would not be used; give --{0} a pattern whose "
                            "{{name}} is a column, or use a study file",
                            is_graph ? "graph" : "truth", value));
  }
}

}  // namespace commeval::study
