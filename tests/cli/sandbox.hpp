#pragma once

#include <gmock/gmock.h>

#include <random>

#include "support/program.hpp"

namespace commeval::test {

using testing::HasSubstr;
using testing::Not;

/// A folder with graph.txt and truth.txt, in which commeval runs.
class Sandbox : public testing::Test {
 protected:
  static constexpr size_t kNodes = 60;

  Sandbox() {
    folder.write("graph.txt", graph());
    folder.write("truth.txt", partition(0));
  }

  /// A ring of the nodes from 1, with random chords.
  static std::string graph(unsigned seed = 0, size_t nodes = kNodes) {
    std::mt19937 random(seed);
    std::string text;
    for (size_t node = 0; node < nodes; ++node) {
      for (const size_t step : {size_t{1}, size_t{2 + random() % 8}}) {
        text += std::to_string(node + 1) + " " + std::to_string((node + step) % nodes + 1) + "\n";
      }
    }
    return text;
  }

  /// The label of each node: runs along the ring, with some noise.
  static std::vector<size_t> labels(unsigned seed, size_t nodes = kNodes) {
    std::mt19937 random(seed);
    const size_t run = 4 + seed % 13;
    std::vector<size_t> found(nodes);
    for (size_t node = 0; node < nodes; ++node) found[node] = (random() % 8 == 0 ? random() % nodes : node) / run;
    return found;
  }

  static std::string partition(unsigned seed, size_t nodes = kNodes) {
    std::string text;
    for (size_t node = 0; const size_t label : labels(seed, nodes)) {
      text += std::to_string(++node) + "\t" + std::to_string(label) + "\n";
    }
    return text;
  }

  /// Overlapping stretches of the ring, a line each.
  static std::string cover(unsigned seed) {
    std::mt19937 random(seed);
    std::string text;
    for (size_t start = 0; start < kNodes; start += 5) {
      for (size_t node = start, end = start + 6 + random() % 6; node < end; ++node) {
        text += std::to_string(node % kNodes + 1) + (node + 1 < end ? " " : "\n");
      }
    }
    return text;
  }

  /// Writes runs/seed1.tsv and so on, which `kRuns` matches.
  void write_runs(unsigned count) const {
    for (unsigned seed = 1; seed <= count; ++seed)
      folder.write("runs/seed" + std::to_string(seed) + ".tsv", partition(seed));
  }
  static constexpr const char* kRuns = "runs/seed{seed}.tsv";

  static Words score(const Words& more, const std::string& output = "out.h5") {
    return Words{"score", "--graph", "graph.txt", "--truth", "truth.txt", "-o", output} + more;
  }

  /// Runs commeval, which must end with `status`.
  Outcome expect(int status, const Words& arguments, size_t ranks = 1) const {  // NOLINT(*-nodiscard)
    Outcome outcome = folder.commeval(arguments, ranks);
    EXPECT_EQ(outcome.status, status) << testing::PrintToString(arguments) << "\n" << outcome.err;
    return outcome;
  }

  /// Nothing can run, and the message has `cause` exactly once.
  void expect_refusal(const Words& arguments, const std::string& cause, size_t ranks = 1) const {
    const std::string err = expect(2, arguments, ranks).err;
    EXPECT_THAT(err, HasSubstr(cause));
    EXPECT_EQ(err.find(cause), err.rfind(cause)) << err;
  }

  [[nodiscard]] Words column(const std::string& name, const std::string& results = "out.h5") const {
    Words cells;
    for (const auto& row : folder.scores(results)) cells.push_back(row.at(name));
    return cells;
  }

  /// A hash of the types, shapes and bytes of the groups that do not vary from run to run.
  [[nodiscard]] size_t digest(const std::string& results,
                              const Words& groups = {"/scores", "/histograms", "/communities"}) const {
    Words command{"h5dump", "--binary=NATIVE", "--output=digest.bin"};
    for (const std::string& group : groups) command.push_back("--group=" + group);
    const Outcome dumped = folder.run(command + Words{results});
    EXPECT_EQ(dumped.status, 0) << dumped.err;
    const std::string bytes = folder.read("digest.bin");
    EXPECT_FALSE(bytes.empty());
    return std::hash<std::string>()(dumped.out.substr(dumped.out.find('\n')) + bytes);
  }

  [[nodiscard]] bool exists(const std::string& name) const { return std::filesystem::exists(folder / name); }

  Folder folder;
};

}  // namespace commeval::test
