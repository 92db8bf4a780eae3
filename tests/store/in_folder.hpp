#pragma once

#include "store/sample.hpp"
#include "support/program.hpp"

namespace commeval::store {

using test::Words;

class InFolder : public testing::Test {
 protected:
  /// Every array of a group as HDF5's own tool prints it, with types, shapes and attributes.
  [[nodiscard]] std::string dump(const std::string& file, const std::string& group) const {
    const test::Outcome outcome = folder.run({"h5dump", "-m", "%.17g", "-g", group, file});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.out.substr(outcome.out.find('\n'));
  }

  void expect_same_results(const std::string& first, const std::string& second) const {
    for (const char* group : {"/datasets", "/scores", "/sources", "/histograms", "/communities"}) {
      EXPECT_TRUE(dump(first, group) == dump(second, group)) << group << " differs";
    }
  }

  /// The name in the folder of the only file in the journal with that extension.
  [[nodiscard]] std::string journal_file(std::string_view extension) const {
    for (const auto& entry : std::filesystem::directory_iterator(path + ".journal")) {
      if (entry.path().extension() == extension) return entry.path().lexically_relative(folder.path());
    }
    throw std::runtime_error("no such file in the journal");
  }

  test::Folder folder;
  std::string path = folder / "results.h5";
};

}  // namespace commeval::store
