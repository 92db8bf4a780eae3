#pragma once

#include "cli/command.hpp"
#include "commeval/study/description.hpp"

namespace commeval::cli {

/// Options from several places, of which the first to give one wins.
class Layers {
 public:
  /// `folder` is what the paths in `arguments` are relative to.
  void add(Arguments arguments, std::string folder);

  /// The arguments that decide an option.
  [[nodiscard]] const Arguments& at(std::string_view name) const { return find(name).arguments; }

  /// Whether a flag is on, or another option given.
  [[nodiscard]] bool has(std::string_view name) const;
  [[nodiscard]] std::string text(std::string_view name) const { return at(name).text(name); }
  [[nodiscard]] std::vector<std::string> list(std::string_view name) const { return at(name).list(name); }
  [[nodiscard]] std::vector<study::Pattern> patterns(std::string_view name) const;

  /// Empty if the option is not given.
  [[nodiscard]] study::Pattern pattern(std::string_view name) const;

 private:
  struct Layer {
    Arguments arguments;
    std::string folder;
  };
  [[nodiscard]] const Layer& find(std::string_view name) const;

  std::vector<Layer> layers_;
};

/// The command line over the study file that its --config names, if any.
struct StudyOptions {
  struct Dataset {
    std::string name;
    Layers options;  ///< The command line, then its own table, then the top of the file.
  };

  Layers shared;
  std::vector<Dataset> datasets;  ///< One without a name if the file has no [[dataset]].
};

/// Collective. Throws Error with the line for an unknown key or a bad value.
[[nodiscard]] StudyOptions read_study_options(const Arguments& command_line);

}  // namespace commeval::cli
