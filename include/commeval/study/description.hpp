#pragma once

#include <optional>
#include <string>
#include <vector>

#include "commeval/distribute/dataset.hpp"
#include "commeval/input/read.hpp"
#include "commeval/store/run.hpp"

/// What the user asks for, before any file is looked at. Every rank holds the same description.
namespace commeval::study {

/// A path that may hold `{name}`, `*`, `**`, `?` and `[...]`.
struct Pattern {
  std::string text;
  std::string folder{};  ///< What `text` is relative to, taken literally; empty for the working folder.
};

/// How a dataset's files are read and fitted to each other.
struct Reading {
  input::GraphOptions graph;
  input::CommunityOptions truth;
  input::CommunityOptions candidates;
  std::optional<u32> truth_level;
  distribute::FitOptions fit;
};

/// One dataset, or one for each value of the names in `graph` and `truth`. Parts that it lacks are empty.
struct DatasetDescription {
  std::string name;
  Pattern graph;
  Pattern truth;
  Pattern nodes;
  Pattern holdout;
  std::vector<Pattern> candidates;
  std::vector<Pattern> manifests;
  bool ego_networks = false;
  Reading reading;
};

/// The user's choices; 0 leaves one to the program.
struct Resources {
  size_t group_size = 0;
  size_t threads = 0;
  u64 memory = 0;  ///< Bytes for each rank.
};

struct Description {
  std::vector<DatasetDescription> datasets;
  std::vector<std::string> measures;
  distribute::ScoreOptions scoring;      ///< Its measures are left empty.
  std::string resolution_parameter;      ///< If given, it replaces `scoring.resolution` for each candidate.
  std::vector<store::Setting> settings;  ///< The options that an output must keep from run to run.
  std::string output;
  store::Shard shard;
  bool overwrite = false;
  bool prune = false;  ///< Earlier rows whose candidates have left the study may be dropped.
  Resources resources;
  std::string command_line;
};

}  // namespace commeval::study
