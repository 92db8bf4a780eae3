#include "cli/study_file.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <filesystem>

#include "cli/text.hpp"
#include "commeval/comm/runtime.hpp"
#include "commeval/core/error.hpp"
#include "commeval/core/wording.hpp"

namespace commeval::cli {
namespace {

/// What a flag holds if a table turns it off.
const std::vector<std::string> kOff{"false"};

std::string scalar_text(const toml::node& node, const Option& option) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* whole = node.as_integer()) return std::to_string(whole->get());
  if (const auto* number = node.as_floating_point()) return fmt::format("{}", number->get());
  throw Error(fmt::format("{} takes a string or a number", option.name));
}

std::vector<std::string> values_of(const toml::node& node, const Option& option) {
  if (option.is_flag()) {
    if (!node.is_boolean()) throw Error(fmt::format("{} takes true or false", option.name));
    return node.value_or(false) ? std::vector<std::string>() : kOff;
  }
  const toml::array* array = node.as_array();
  if (array == nullptr) return {scalar_text(node, option)};
  if (!option.is(Option::kRepeated | Option::kCommaList)) throw Error(fmt::format("{} takes one value", option.name));
  std::vector<std::string> values;
  for (const toml::node& item : *array) values.push_back(scalar_text(item, option));
  return values;
}

const Option& option_for(const Command& command, std::string_view key, bool in_dataset) {
  std::string name(key);
  std::ranges::replace(name, '_', '-');
  const auto option = std::ranges::find(command.options, name, &Option::name);
  if (option == command.options.end() || name == "config") {
    std::vector<std::string> keys = names_of(command.options);
    std::ranges::replace(keys, std::string("config"), std::string(in_dataset ? "name" : "dataset"));
    throw Error(fmt::format("unknown key '{}'{}; the keys are the options of `commeval {} --help`", key,
                            suggestion(key, keys), command.name));
  }
  if (in_dataset && !option->is(Option::kPerDataset)) {
    throw Error(fmt::format("'{}' holds for the whole study; move it above the first [[dataset]]", key));
  }
  return *option;
}

class StudyFile {
 public:
  explicit StudyFile(const Arguments& command_line) : command_line_(command_line), path_(command_line.text("config")) {
    if (std::error_code unknown; !std::filesystem::is_regular_file(path_, unknown)) throw Error(path_, "no such file");
    try {
      top_ = toml::parse_file(path_);
    } catch (const toml::parse_error& error) {
      throw Error(path_, error.source().begin.line, error.description());
    }
  }

  [[nodiscard]] StudyOptions options() const {
    StudyOptions options{layers_of(nullptr), {}};
    const toml::node* datasets = top_.get("dataset");
    if (datasets == nullptr) {
      options.datasets.push_back({"", options.shared});
    } else if (datasets->is_array_of_tables()) {
      for (const toml::node& dataset : *datasets->as_array())
        options.datasets.push_back(dataset_of(*dataset.as_table()));
    } else {
      throw Error(path_, datasets->source().begin.line, "start each dataset with [[dataset]], in double brackets");
    }
    return options;
  }

 private:
  [[nodiscard]] StudyOptions::Dataset dataset_of(const toml::table& table) const {
    const toml::node* name = table.get("name");
    if (name != nullptr && !name->is_string()) throw Error(path_, name->source().begin.line, "name takes a string");
    return {table["name"].value_or(std::string()), layers_of(&table)};
  }

  [[nodiscard]] Layers layers_of(const toml::table* dataset) const {
    const std::string folder = std::filesystem::path(path_).parent_path();
    Layers layers;
    layers.add(command_line_, "");
    if (dataset != nullptr) layers.add(arguments_of(*dataset, true), folder);
    layers.add(arguments_of(top_, false), folder);
    return layers;
  }

  [[nodiscard]] Arguments arguments_of(const toml::table& table, bool in_dataset) const {
    Arguments arguments(command_line_.command(), "");
    for (const auto& [key, node] : table) {
      if (key == (in_dataset ? "name" : "dataset")) continue;
      try {
        const Option& option = option_for(arguments.command(), key.str(), in_dataset);
        arguments.set(option, values_of(node, option));
      } catch (const Error& error) {
        throw Error(path_, key.source().begin.line, error.what());
      }
    }
    return arguments;
  }

  const Arguments& command_line_;
  std::string path_;
  toml::table top_;
};

}  // namespace

void Layers::add(Arguments arguments, std::string folder) {
  layers_.push_back({std::move(arguments), std::move(folder)});
}

const Layers::Layer& Layers::find(std::string_view name) const {
  const auto found = std::ranges::find_if(layers_, [&](const Layer& layer) { return layer.arguments.has(name); });
  return found == layers_.end() ? layers_.front() : *found;
}

bool Layers::has(std::string_view name) const {
  const Arguments& arguments = at(name);
  return arguments.has(name) && !(arguments.option(name).is_flag() && arguments.list(name) == kOff);
}

std::vector<study::Pattern> Layers::patterns(std::string_view name) const {
  const Layer& layer = find(name);
  std::vector<study::Pattern> found;
  for (std::string& text : layer.arguments.list(name)) found.push_back({std::move(text), layer.folder});
  return found;
}

study::Pattern Layers::pattern(std::string_view name) const { return has(name) ? patterns(name)[0] : study::Pattern(); }

StudyOptions read_study_options(const Arguments& command_line) {
  StudyOptions options;
  if (command_line.has("config")) {
    comm::world().agree([&] { options = StudyFile(command_line).options(); });
  } else {
    options.shared.add(command_line, "");
    options.datasets.push_back({"", options.shared});
  }
  return options;
}

}  // namespace commeval::cli
