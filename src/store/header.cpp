#include "store/header.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <ctime>
#include <fstream>
#include <numeric>
#include <sstream>

#include "store/columns.hpp"

namespace commeval::store {
namespace {

namespace fs = std::filesystem;

constexpr const char* kProgram = "commeval";
constexpr const char* kComparisonName = "comparison";

std::string now_in_utc() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  std::array<char, 32> text{};
  std::strftime(text.data(), text.size(), "%FT%TZ", gmtime_r(&now, &parts));
  return text.data();
}

std::string spell(const std::vector<Setting>& settings) {
  std::string lines;
  for (const Setting& setting : settings) lines += fmt::format("{}={}\n", setting.name, setting.value);
  return lines;
}

/// A line without a name continues a value that holds a line break.
std::vector<Setting> parse_settings(const std::string& text) {
  std::vector<Setting> settings;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (const size_t equals = line.find('='); equals != std::string::npos) {
      settings.push_back({line.substr(0, equals), line.substr(equals + 1)});
    } else if (!settings.empty()) {
      settings.back().value += '\n' + line;
    }
  }
  return settings;
}

void write_root(hid_t file, const Header& header, const RunInfo& info) {
  const auto write = [&](const char* name, const auto& value) { h5::write_attribute(file, name, value); };
  write("format_version", kFormatVersion);
  write("program", kProgram);
  write("program_version", COMMEVAL_VERSION);
  write("kind", header.kind == Kind::kScores ? "scores" : kComparisonName);
  write("command_line", info.command_line);
  write("settings", spell(header.settings));
  write("time", now_in_utc());
  write("seconds", info.seconds);
  write("ranks", u64{info.ranks.size()});
  write("threads", u64{info.threads});
  write("group_size", u64{info.group_size});
  write("bins", u64{header.bins});
  write("shard_index", u64{header.shard.index});
  write("shard_count", u64{header.shard.count});
  write("run", header.run);
  write("merged", header.merged);
  write("study", header.study);
  write("entries", header.entries);
}

Header read_root(hid_t file) {
  const auto integer = [&](const char* name) { return h5::integer_attribute(file, name); };
  return {.kind = h5::text_attribute(file, "kind") == kComparisonName ? Kind::kComparison : Kind::kScores,
          .run = integer("run"),
          .merged = integer("merged"),
          .settings = parse_settings(h5::text_attribute(file, "settings")),
          .bins = static_cast<u32>(integer("bins")),
          .shard = {static_cast<u32>(integer("shard_index")), static_cast<u32>(integer("shard_count"))},
          .study = integer("study"),
          .entries = integer("entries")};
}

/// A row for each rank: its seconds in each phase, then its memory and traffic.
Table rank_table(const std::vector<RankUsage>& ranks) {
  Table table;
  for (size_t phase = 0; phase < kPhaseNames.size(); ++phase) {
    Reals seconds;
    for (const RankUsage& rank : ranks) seconds.push_back(rank.seconds[phase]);
    table.columns.push_back({std::string(kPhaseNames[phase]), "Seconds in this phase", seconds});
  }
  const auto bytes = [&](u64 RankUsage::*member) {
    Integers values;
    for (const RankUsage& rank : ranks) values.push_back(static_cast<i64>(rank.*member));
    return values;
  };
  table.columns.push_back({"peak_memory", "Most bytes resident at once", bytes(&RankUsage::peak_memory)});
  table.columns.push_back({"bytes_sent", "Bytes sent to other ranks", bytes(&RankUsage::bytes_sent)});
  return table;
}

std::vector<RankUsage> usage_from(const Table& table) {
  std::vector<RankUsage> ranks(table.rows());
  for (size_t rank = 0; rank < ranks.size(); ++rank) {
    for (size_t phase = 0; phase < kPhaseNames.size(); ++phase) {
      if (const Column* seconds = table.find(kPhaseNames[phase])) ranks[rank].seconds[phase] = seconds->number(rank);
    }
    ranks[rank].peak_memory = static_cast<u64>(table.at("peak_memory").integers()[rank]);
    ranks[rank].bytes_sent = static_cast<u64>(table.at("bytes_sent").integers()[rank]);
  }
  return ranks;
}

Table phase_table(const Table& ranks) {
  Texts names;
  Reals means, minima, maxima;
  Integers fastest, slowest;
  for (const std::string_view phase : kPhaseNames) {
    const Reals& seconds = ranks.at(phase).reals();
    if (seconds.empty()) break;
    const auto least = std::ranges::min_element(seconds);
    const auto most = std::ranges::max_element(seconds);
    names.push_back(phase);
    means.push_back(std::accumulate(seconds.begin(), seconds.end(), 0.0) / static_cast<double>(seconds.size()));
    minima.push_back(*least);
    maxima.push_back(*most);
    fastest.push_back(least - seconds.begin());
    slowest.push_back(most - seconds.begin());
  }
  return {{{"phase", "Part of the work", names},
           {"seconds", "Mean over the ranks", means},
           {"seconds_min", "Seconds of the fastest rank", minima},
           {"seconds_max", "Seconds of the slowest rank", maxima},
           {"fastest_rank", "The rank that spent the least time", fastest},
           {"slowest_rank", "The rank that spent the most time", slowest}}};
}

void write_timings(hid_t file, const std::vector<RankUsage>& ranks) {
  const Table by_rank = rank_table(ranks);
  const h5::Id group = h5::write_table(file, "timings", phase_table(by_rank));
  h5::write_table(group, "ranks", by_rank);
  u64 peak_memory = 0;
  u64 bytes_sent = 0;
  for (const RankUsage& rank : ranks) {
    peak_memory = std::max(peak_memory, rank.peak_memory);
    bytes_sent += rank.bytes_sent;
  }
  h5::write_attribute(group, "peak_memory", peak_memory);
  h5::write_attribute(group, "bytes_sent", bytes_sent);
}

RunInfo up_to_now(RunInfo info) {
  if (!info.taken) return info;
  const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - *info.taken).count();
  info.seconds += seconds;
  info.ranks[0].seconds[static_cast<size_t>(Phase::kStore)] += seconds;
  info.ranks[0].peak_memory = peak_memory();
  return info;
}

bool starts_like_hdf5(const std::string& path) {
  constexpr std::string_view kSignature = "\x89HDF\r\n\x1a\n";
  std::string start(kSignature.size(), '\0');
  File(path, O_RDONLY).read(0, start);
  return start == kSignature;
}

}  // namespace

/// getrusage would give the peak of the process that started this one, if that is higher.
u64 peak_memory() {
  std::ifstream status("/proc/self/status");
  u64 kibibytes = 0;
  for (std::string word; status >> word;) {
    if (word == "VmHWM:") status >> kibibytes;
  }
  return kibibytes << 10;
}

std::optional<OpenFile> open_ours(const std::string& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (status.type() == fs::file_type::not_found) return std::nullopt;
  if (error) throw Error(path, "cannot open: " + error.message());
  if (!fs::is_regular_file(status)) {
    throw Error(path, fs::is_directory(status) ? "is a folder, not a results file" : "is not a regular file");
  }
  if (fs::file_size(path, error) == 0) return std::nullopt;
  if (!starts_like_hdf5(path)) throw Error(path, "is not a commeval results file");

  return h5::naming(path, "is damaged", [&] {
    h5::Id file = h5::open_file(path);
    if (h5::text_attribute(file, "program") != kProgram) throw Error(path, "is HDF5, but not a commeval results file");
    if (const u64 version = h5::integer_attribute(file, "format_version"); version > kFormatVersion) {
      throw Error(path, fmt::format("has format version {}, and this commeval reads up to {}; use commeval {} or later",
                                    version, kFormatVersion, h5::text_attribute(file, "program_version")));
    }
    Header header = read_root(file);
    return std::optional(OpenFile{path, std::move(file), std::move(header)});
  });
}

std::optional<OpenFile> open_replaceable(const std::string& path) {
  if (path.empty() || path == "-" || path.ends_with('/'))
    throw Error(fmt::format("the output '{}' must name a file", path));
  for (const char* ending : {".csv", ".tsv", ".json", ".xlsx"}) {
    if (!path.ends_with(ending)) continue;
    throw Error(path, "results are HDF5, so end the name in .h5; `commeval show --format csv` then prints a table");
  }
  try {
    std::optional<OpenFile> file = open_ours(path);
    if (file && access(path.c_str(), W_OK) != 0) throw_errno(path, "write");
    return file;
  } catch (const Error& error) {
    throw Error(fmt::format("{}; it is left as it is, so choose another output or remove it", error.what()));
  }
}

RunInfo read_run(const OpenFile& file) {
  return h5::naming(file.path, "is damaged", [&] {
    return RunInfo{h5::text_attribute(file.id, "command_line"),
                   static_cast<u32>(h5::integer_attribute(file.id, "threads")),
                   static_cast<u32>(h5::integer_attribute(file.id, "group_size")),
                   h5::real_attribute(file.id, "seconds"), usage_from(h5::read_table(file.id, "timings/ranks"))};
  });
}

void publish_file(const LockedWorkspace& workspace, const Header& header, const RunInfo& info,
                  const std::function<void(hid_t file)>& fill) {
  workspace.publish(header.run, [&](const std::string& temporary) {
    h5::naming(workspace.name(), "cannot write", [&] {
      h5::Id file = h5::create_file(temporary);
      fill(file);
      const RunInfo spent = up_to_now(info);
      write_root(file, header, spent);
      write_timings(file, spent.ranks);
      file.close();
    });
  });
  workspace.remove_runs(0, header.run);
}

}  // namespace commeval::store
