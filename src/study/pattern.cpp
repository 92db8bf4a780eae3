#include "study/pattern.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstring>

#include "commeval/core/error.hpp"
#include "commeval/store/table.hpp"

namespace commeval::study {
namespace {

namespace fs = std::filesystem;

struct Token {
  enum Kind : u8 { kText, kName, kAnyText, kOneOf };
  Kind kind;
  std::string text;  ///< The text itself, the name, or `?` or `[...]`.
};
using Tokens = std::vector<Token>;

/// The name if `text` starts with one in braces, else nothing.
std::string_view leading_name(std::string_view text) {
  const size_t end = text.starts_with('{') ? text.find('}') : std::string_view::npos;
  if (end == std::string_view::npos || std::isdigit(static_cast<unsigned char>(text[1])) != 0) return {};
  const std::string_view name = text.substr(1, end - 1);
  const auto is_allowed = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_' || letter == '-' || letter >= 0x80;
  };
  return std::ranges::all_of(name, is_allowed) ? name : std::string_view();
}

/// Bound names become plain text, so that wildcard characters in their values stay text.
Tokens tokenize(std::string_view text, const Bindings& values) {
  Tokens tokens;
  const auto add_text = [&](std::string_view plain) {
    if (tokens.empty() || tokens.back().kind != Token::kText) tokens.push_back({Token::kText, ""});
    tokens.back().text += plain;
  };
  for (size_t length = 1; !text.empty(); text.remove_prefix(std::exchange(length, 1))) {
    if (const std::string name(leading_name(text)); !name.empty()) {
      length = name.size() + 2;
      values.contains(name) ? add_text(values.at(name)) : tokens.push_back({Token::kName, name});
    } else if (text[0] == '*') {
      tokens.push_back({Token::kAnyText, "*"});
    } else if (text[0] == '?' || (text[0] == '[' && text.find(']', 2) != std::string_view::npos)) {
      if (text[0] == '[') length = text.find(']', 2) + 1;
      tokens.push_back({Token::kOneOf, std::string(text.substr(0, length))});
    } else {
      add_text(text.substr(0, 1));
    }
  }
  return tokens;
}

/// Whether text that ends at `at` would take only a piece of a number, such as 12, 0.5 or 1e-3.
bool splits_number(std::string_view text, size_t at) {
  for (const char* next = text.begin(); next < text.begin() + at;) {
    double number = 0;
    const bool starts = std::isdigit(static_cast<unsigned char>(*next)) != 0;
    next = starts ? std::from_chars(next, text.end(), number).ptr : next + 1;
    if (next[-1] == '.' && starts) --next;
    if (next > text.begin() + at) return true;
  }
  return false;
}

/// Adds to `values` only if all of `text` matches. A name or `*` takes as much as it can, and splits a number only if
/// nothing else fits.
bool matches(std::span<const Token> tokens, std::string_view text, Bindings& values) {
  if (tokens.empty()) return text.empty();
  const Token& token = tokens.front();
  const auto rest_matches = [&](size_t taken) { return matches(tokens.subspan(1), text.substr(taken), values); };
  if (token.kind == Token::kOneOf) {
    return !text.empty() && fnmatch(token.text.c_str(), std::string(1, text[0]).c_str(), 0) == 0 && rest_matches(1);
  }
  if (token.kind == Token::kText || (token.kind == Token::kName && values.contains(token.text))) {
    const std::string& wanted = token.kind == Token::kText ? token.text : values.at(token.text);
    return text.starts_with(wanted) && rest_matches(wanted.size());
  }
  const size_t least = token.kind == Token::kName ? 1 : 0;
  for (const bool splitting : {false, true}) {
    for (size_t taken = text.size() + 1; taken-- > least;) {
      if (splits_number(text, taken) != splitting) continue;
      if (token.kind == Token::kName) values[token.text] = text.substr(0, taken);
      if (rest_matches(taken)) return true;
    }
  }
  if (token.kind == Token::kName) values.erase(token.text);
  return false;
}

bool is_plain(const Tokens& tokens) { return tokens.empty() || (tokens.size() == 1 && tokens[0].kind == Token::kText); }

/// Compares like comes_before, with the number parsed once.
struct SortKey {
  explicit SortKey(const std::string& value) : number(store::parse_number(value)), text(&value) {}

  bool operator<(const SortKey& other) const {
    if (number != other.number) return number && (!other.number || *number < *other.number);
    return strverscmp(text->c_str(), other.text->c_str()) < 0;
  }

  std::optional<double> number;
  const std::string* text;
};

std::vector<Match> in_order(std::vector<Match> found, const std::vector<std::string>& names) {
  std::vector<std::pair<std::vector<SortKey>, size_t>> keys(found.size());
  for (size_t i = 0; i < found.size(); ++i) {
    for (const std::string& name : names) keys[i].first.emplace_back(found[i].values.at(name));
    keys[i].first.emplace_back(found[i].name);
    keys[i].second = i;
  }
  std::sort(keys.begin(), keys.end(), [](const auto& a, const auto& b) {
    return std::lexicographical_compare(a.first.begin(), a.first.end(), b.first.begin(), b.first.end());
  });
  std::vector<Match> sorted;
  sorted.reserve(found.size());
  for (const auto& key : keys) sorted.push_back(std::move(found[key.second]));
  return sorted;
}

}  // namespace

std::string path_of(const Pattern& pattern) {
  if (pattern.folder.empty() || pattern.text.starts_with('/')) return pattern.text;
  return pattern.folder + "/" + pattern.text;
}

bool is_pattern(const Pattern& pattern) {
  std::error_code unknown;
  return !is_plain(tokenize(pattern.text, {})) && !fs::exists(path_of(pattern), unknown);
}

std::vector<std::string> names_in(std::string_view text) {
  std::vector<std::string> names;
  for (const Token& token : tokenize(text, {})) {
    if (token.kind == Token::kName && std::ranges::count(names, token.text) == 0) names.push_back(token.text);
  }
  return names;
}

std::string substitute(std::string_view text, const Bindings& values) {
  std::string result;
  for (const Token& token : tokenize(text, values)) {
    result += token.kind == Token::kName ? "{" + token.text + "}" : token.text;
  }
  return result;
}

bool comes_before(const std::string& a, const std::string& b) { return SortKey(a) < SortKey(b); }

struct Finder::Search {
  std::string folder;
  std::vector<std::string> steps;  ///< The pattern between its slashes.
  std::vector<Match> found;
};

Finder::Finder(const std::string& output) : output_(fs::current_path() / output) {}

const std::vector<Finder::Child>& Finder::list(const std::string& folder) {
  const auto [listing, is_new] = listings_.try_emplace(folder);
  std::vector<Child>& children = listing->second;
  if (!is_new) return children;
  const fs::path path = folder.empty() ? "." : folder;
  std::error_code error;
  const bool holds_output = output_.has_filename() && fs::equivalent(path, output_.parent_path(), error);
  const std::string output = output_.filename();
  const fs::directory_iterator entries(path, error);
  if (error && error != std::errc::no_such_file_or_directory && error != std::errc::not_a_directory) {
    throw Error(path.string(), error.message());
  }
  for (const fs::directory_entry& entry : entries) {
    std::string name = entry.path().filename();
    if (holds_output && (name == output || name.starts_with(output + ".journal"))) continue;
    children.push_back({std::move(name), entry.is_directory(error), entry.is_symlink(error)});
  }
  std::ranges::sort(children, {}, &Child::name);
  return children;
}

void Finder::descend(Search& search, size_t depth, const std::string& prefix, const Bindings& values) {
  const bool is_last = depth + 1 == search.steps.size();
  const auto take = [&](const std::string& name, Bindings bound) {
    if (!is_last) return descend(search, depth + 1, prefix + name + "/", bound);
    search.found.push_back({prefix + name, path_of({prefix + name, search.folder}), std::move(bound)});
  };
  const Tokens tokens = tokenize(search.steps[depth], values);
  const std::string start = !tokens.empty() && tokens[0].kind == Token::kText ? tokens[0].text : "";
  std::error_code unknown;
  // A folder such as "runs [old]" is meant as it stands.
  const bool has_brackets = search.steps[depth].find('[') != std::string::npos;
  if (!is_last && has_brackets && names_in(search.steps[depth]).empty() &&
      fs::is_directory(path_of({prefix + search.steps[depth], search.folder}), unknown)) {
    return take(search.steps[depth], values);
  }
  if (is_plain(tokens)) {
    if (!is_last || fs::exists(path_of({prefix + start, search.folder}), unknown)) take(start, values);
    return;
  }

  const bool any_depth = search.steps[depth] == "**";
  if (any_depth) descend(search, depth + 1, prefix, values);
  const std::vector<Child>& children = list(path_of({prefix, search.folder}));
  auto child = std::ranges::lower_bound(children, start, {}, &Child::name);
  for (; child != children.end() && child->name.starts_with(start); ++child) {
    if (child->is_folder == is_last || (child->name.starts_with('.') && start.empty())) continue;
    if (any_depth) {
      if (!child->is_link) descend(search, depth, prefix + child->name + "/", values);
    } else if (Bindings bound = values; matches(tokens, child->name, bound)) {
      take(child->name, std::move(bound));
    }
  }
}

std::vector<Match> Finder::find(const Pattern& pattern, const Bindings& given) {
  if (!is_pattern(pattern)) return {{pattern.text, path_of(pattern), given}};
  Search search{pattern.folder, {""}, {}};
  for (const char letter : pattern.text) {
    if (letter == '/') {
      search.steps.emplace_back();
    } else {
      search.steps.back().push_back(letter);
    }
  }
  if (search.steps.back() == "**") search.steps.emplace_back("*");
  descend(search, 0, "", given);
  return in_order(std::move(search.found), names_in(pattern.text));
}

}  // namespace commeval::study
