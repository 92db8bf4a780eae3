#pragma once

#include <gtest/gtest.h>

#include <fstream>
#include <sstream>

#include "commeval/comm/runtime.hpp"
#include "support/program.hpp"

namespace commeval::generate {

using Table = std::vector<test::Words>;

/// A test whose ranks each have a temporary folder, and can all write to that of rank 0.
class InFolders : public testing::Test {
 protected:
  InFolders() {
    std::string name = own_.path();
    world_.broadcast(name);
    shared_ = name;
  }
  ~InFolders() override { world_.barrier(); }

  static std::string bytes(const std::filesystem::path& file) {
    std::ostringstream content;
    content << std::ifstream(file, std::ios::binary).rdbuf();
    return content.str();
  }

  /// The tab-separated fields of each line.
  static Table table(const std::filesystem::path& file) {
    Table rows;
    std::ifstream lines(file);
    for (std::string line; std::getline(lines, line);) {
      std::istringstream fields(line);
      rows.emplace_back();
      for (std::string field; std::getline(fields, field, '\t');) rows.back().push_back(field);
    }
    return rows;
  }

  /// The bytes of every file under `folder`, by relative name.
  static std::map<std::string, std::string> contents(const std::filesystem::path& folder) {
    std::map<std::string, std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
      if (entry.is_regular_file()) files[entry.path().lexically_relative(folder)] = bytes(entry);
    }
    return files;
  }

  comm::Communicator world_ = comm::world();
  test::Folder own_;
  std::filesystem::path shared_;
};

}  // namespace commeval::generate
