#include <fmt/core.h>
#include <strings.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <sstream>

#include "cli/command.hpp"
#include "cli/text.hpp"
#include "commeval/core/error.hpp"

namespace commeval::cli {
namespace {

[[noreturn]] void refuse(const Option& option, std::string_view value, std::string_view wanted) {
  const std::string name = option.is(Option::kOperand) ? option.value : "--" + option.name;
  throw Error(fmt::format("{} takes {}, not '{}'", name, wanted, value));
}

/// Reads the number that `text` starts with. Returns what follows it, or "?" if there is none.
template <typename Number>
std::string read_number(const std::string& text, Number& number) {
  const char* end = text.data() + text.size();
  const auto [rest, error] = std::from_chars(text.data(), end, number);
  return error == std::errc() ? std::string(rest, end) : "?";
}

std::vector<std::string> split_at_commas(const std::vector<std::string>& values) {
  std::vector<std::string> items;
  for (const std::string& value : values) {
    std::istringstream stream(value);
    for (std::string item; std::getline(stream >> std::ws, item, ',');) items.push_back(item);
  }
  return items;
}

}  // namespace

Arguments::Arguments(const Command& command, std::string command_line)
    : command_(&command), command_line_(std::move(command_line)) {}

void Arguments::set(const Option& option, const std::vector<std::string>& values) {
  std::vector<std::string> items = option.is(Option::kCommaList) ? split_at_commas(values) : values;
  for (std::string& item : items) {
    // An unset shell variable must not pass for an option that was left out.
    if (item.empty()) refuse(option, item, "a value");
    if (option.choices.empty()) continue;
    const auto is_meant = [&](const std::string& choice) { return strcasecmp(choice.c_str(), item.c_str()) == 0; };
    const auto choice = std::ranges::find_if(option.choices, is_meant);
    if (choice == option.choices.end()) refuse(option, item, "one of " + join(option.choices, ", "));
    item = *choice;
  }
  values_[option.name] = std::move(items);
}

const Option& Arguments::option(std::string_view name) const {
  const auto found = std::ranges::find(command_->options, name, &Option::name);
  if (found == command_->options.end()) throw std::logic_error(fmt::format("no option is called {}", name));
  return *found;
}

bool Arguments::has(std::string_view name) const { return values_.contains(option(name).name); }

std::vector<std::string> Arguments::list(std::string_view name) const {
  if (has(name)) return values_.find(name)->second;
  const std::string& fallback = option(name).fallback;
  return option(name).is(Option::kCommaList) || fallback.empty() ? split_at_commas({fallback}) : std::vector{fallback};
}

std::string Arguments::text(std::string_view name) const {
  const std::vector<std::string> values = list(name);
  return values.empty() ? "" : values.back();
}

u64 Arguments::whole(std::string_view name, u64 lowest, u64 highest) const {
  u64 value = 0;
  if (read_number(text(name), value).empty() && value >= lowest && value <= highest) return value;
  const std::string limit = highest == ~u64{0} ? "up" : fmt::format("to {}", highest);
  refuse(option(name), text(name), fmt::format("a whole number from {} {}", lowest, limit));
}

double Arguments::number(std::string_view name, double lowest, double highest) const {
  double value = 0;
  if (read_number(text(name), value).empty() && value >= lowest && value <= highest) return value;
  refuse(option(name), text(name), fmt::format("a number from {} to {}", lowest, highest));
}

u64 Arguments::bytes(std::string_view name) const {
  double count = 0;
  std::string unit = read_number(text(name), count);
  std::erase(unit, ' ');
  std::ranges::transform(unit, unit.begin(), [](unsigned char letter) { return std::toupper(letter); });
  for (const std::string prefix : {"K", "M", "G", "T"}) {
    count *= 1024;
    const bool matches = unit == prefix || unit == prefix + "B" || unit == prefix + "IB";
    if (matches && count >= 1 && count < 0x1p63) return static_cast<u64>(count);
  }
  refuse(option(name), text(name), "a size with its unit, such as 512M or 1.5G");
}

size_t Arguments::choice(std::string_view name) const {
  const std::vector<std::string>& choices = option(name).choices;
  return static_cast<size_t>(std::ranges::find(choices, text(name)) - choices.begin());
}

}  // namespace commeval::cli
