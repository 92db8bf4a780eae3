#include "store/layout.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <map>

#include "store/codec.hpp"

namespace commeval::store {
namespace {

void add_item(std::string& list, std::string_view separator, std::string_view item) {
  if (!list.empty()) list += separator;
  list += item;
}

std::string measures_lacking(const Schema& schema, const Schema& other) {
  std::string names;
  for (const MeasureColumn& measure : other.measures) {
    if (std::ranges::count(schema.measures, measure.name, &MeasureColumn::name) == 0) {
      add_item(names, ", ", measure.name);
    }
  }
  return names;
}

std::map<std::string, std::string> settings_of(const Schema& schema) {
  std::map<std::string, std::string> settings{{"--communities", schema.communities ? "on" : "off"}};
  if (schema.bins > 0) settings["--bins"] = std::to_string(schema.bins);
  for (const Setting& setting : schema.settings) settings[setting.name] = setting.value;
  return settings;
}

}  // namespace

Layout lay_out(const Plan& plan) {
  Layout layout{plan.schema, plan.shard, 0, plan.entries.size(), plan.datasets, {}, {}};
  std::vector<size_t> shard;
  layout.slots.reserve(plan.entries.size());
  for (const Entry& entry : plan.entries) {
    if (entry.in_shard) shard.push_back(layout.slots.size());
    layout.slots.push_back({entry.key, layout.slots.size(), entry.dataset, entry.candidate});
  }
  for (size_t i = 0; i < plan.parameters.size(); ++i) {
    Texts values;
    for (const Entry& entry : plan.entries) values.push_back(entry.parameters.at(i));
    layout.parameters.columns.push_back(parameter_column(plan.parameters[i], values));
  }
  layout.study = study_hash(layout) ^ (plan.shard.count > 1 ? plan.reading : 0);
  std::erase_if(layout.slots, [&](const Slot& slot) { return !plan.entries[slot.position].in_shard; });
  layout.parameters = layout.parameters.take(shard);
  return layout;
}

u64 study_hash(const Layout& whole) {
  std::string bytes;
  Encoder encode(bytes);
  encode(whole.datasets, whole.parameters);
  for (const Slot& slot : whole.slots) encode(slot.dataset, slot.candidate);
  return XXH3_64bits(bytes.data(), bytes.size());
}

std::string schema_difference(const Schema& expected, const Schema& found) {
  std::string differences;
  auto wanted = settings_of(expected);
  auto given = settings_of(found);
  for (const auto& [name, value] : wanted) given.try_emplace(name);
  if (expected.bins == 0 || found.bins == 0) given.erase("--bins");  // The measures differ, and are named below.
  const auto spell = [](const std::string& value) { return value.empty() ? "unset" : value; };
  for (const auto& [name, value] : given) {
    if (value == wanted[name]) continue;
    add_item(differences, "; ", fmt::format("{} is {}, not {}", name, spell(value), spell(wanted[name])));
  }
  if (const std::string names = measures_lacking(expected, found); !names.empty()) {
    add_item(differences, "; ", "the measures include " + names);
  }
  if (const std::string names = measures_lacking(found, expected); !names.empty()) {
    add_item(differences, "; ", "the measures lack " + names);
  }
  if (differences.empty() &&
      !std::ranges::equal(expected.measures, found.measures, {}, &MeasureColumn::name, &MeasureColumn::name)) {
    return "the measures are in another order";
  }
  return differences;
}

}  // namespace commeval::store
