#pragma once

#include <functional>

#include "commeval/store/run.hpp"
#include "store/hdf5.hpp"
#include "store/workspace.hpp"

namespace commeval::store {

inline constexpr u64 kFormatVersion = 1;

enum class Kind : u8 { kScores, kComparison };

/// The attributes of a file's root that the program itself reads.
struct Header {
  Kind kind = Kind::kScores;
  u64 run = 0;     ///< The file has everything that this run and earlier ones left in journals.
  u64 merged = 0;  ///< The number of files that `merge` made it from.
  std::vector<Setting> settings;
  u32 bins = 0;
  Shard shard;
  u64 study = 0;
  u64 entries = 0;
};

/// One of our files, open for reading.
struct OpenFile {
  std::string path;
  h5::Id id;
  Header header;
};

/// Nothing if `path` is missing or empty. Throws Error if it is not ours, or is of a later format.
[[nodiscard]] std::optional<OpenFile> open_ours(const std::string& path);

/// As `open_ours`, and also throws Error if the file is there but may not be replaced.
[[nodiscard]] std::optional<OpenFile> open_replaceable(const std::string& path);

[[nodiscard]] RunInfo read_run(const OpenFile& file);

/// Writes the root's attributes and /timings, lets `fill` add the rest, and puts the file in the output's place.
void publish_file(const LockedWorkspace& workspace, const Header& header, const RunInfo& info,
                  const std::function<void(hid_t file)>& fill);

}  // namespace commeval::store
