#pragma once

#include <gmock/gmock.h>

#include "commeval/comm/runtime.hpp"
#include "commeval/distribute/dataset.hpp"
#include "commeval/input/read.hpp"

namespace commeval::input {

/// Tests that write files for all ranks and read them with all ranks. Readings are given as text, so that a case fits
/// a line; a refusal reads "!" and its message, without the folder.
class Files : public testing::Test {
 protected:
  Files();
  ~Files() override;

  /// Collective. Returns the path.
  [[nodiscard]] std::string write(const std::string& name, std::string_view content) const;

  /// The format, each row as "a-b" or "a-b:weight", and any declared nodes as "[id id=label]".
  [[nodiscard]] std::string graph(std::string_view content, const GraphOptions& options = {},
                                  const std::string& name = "g") const;

  /// The format, a vector's length as "(n)", and each community as "label:a,b"; " /" between candidates.
  [[nodiscard]] std::string communities(std::string_view content, const CommunityOptions& options = {}) const;

  /// The same beside a graph.
  [[nodiscard]] std::string communities_on(std::string_view graph, std::string_view content,
                                           CommunityOptions options = {}) const;

  /// The contents of files; empty for those that the dataset lacks.
  struct Inputs {
    std::string graph{};
    std::string truth{};
    std::string nodes{};
    distribute::FitOptions fit{};
    GraphOptions graph_options{};
  };
  [[nodiscard]] distribute::Dataset load(const Inputs& inputs) const;

  /// The bits of the default measures of each candidate in a file, as far as the dataset allows them.
  [[nodiscard]] std::string scores(const distribute::Dataset& dataset, std::string_view content,
                                   CommunityOptions options = {}) const;

  /// What `read` returns or throws.
  [[nodiscard]] std::string outcome(const std::function<std::string()>& read) const;

  const comm::Communicator world = comm::world();

 private:
  /// Expects the same at blocks of one byte.
  [[nodiscard]] std::string at_any_block_size(const std::function<std::string()>& read) const;

  std::string folder_;
};

/// Matches a refusal that starts with `place` and holds `cause`.
[[nodiscard]] testing::Matcher<const std::string&> refused(const std::string& place, const std::string& cause);

[[nodiscard]] std::string gzip(std::string_view content);
[[nodiscard]] std::string zstd(std::string_view content);

template <typename T>
[[nodiscard]] std::string bytes_of(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

/// `shape` is spelled as in Python.
[[nodiscard]] std::string npy(std::string_view type, std::string_view shape, std::string_view elements,
                              bool fortran = false);

struct Hdf5Dataset {
  std::string name;
  std::vector<u64> shape;
  std::vector<i64> labels;  ///< Fewer than the shape has leave the last rows unwritten.
};

/// The bytes of a file with one chunk for each row of each dataset.
[[nodiscard]] std::string hdf5(const std::vector<Hdf5Dataset>& datasets);

}  // namespace commeval::input
