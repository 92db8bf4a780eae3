#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "commeval/core/buckets.hpp"
#include "generate/planted.hpp"

namespace commeval::generate {

/// Writes graphs and communities as files in one spelling. Integer ids ascend with the nodes' numbers.
class Speller {
 public:
  Speller(const Spelling& spelling, size_t nodes, Random random)
      : spelling_(spelling), nodes_(nodes), random_(random) {}

  /// Returns the number of edges.
  [[nodiscard]] u64 write_graph(const std::filesystem::path& path, const Planted& planted) const;

  void write_lines(const std::filesystem::path& path, const Buckets<Index>& communities) const;
  void write_memberships(const std::filesystem::path& path, const Buffer<Index>& labels) const;

  /// A NumPy matrix whose rows are `labels(0)` to `labels(rows - 1)`.
  void write_matrix(const std::filesystem::path& path, size_t rows,
                    const std::function<Buffer<Index>(size_t)>& labels) const;

 private:
  [[nodiscard]] char separator() const { return spelling_.csv ? ',' : '\t'; }
  [[nodiscard]] std::string_view newline() const { return spelling_.crlf ? "\r\n" : "\n"; }
  [[nodiscard]] std::string header(std::string_view columns) const;
  void append_id(std::string& text, u64 node) const;
  void append_edge(std::string& text, u64 source, u64 target) const;

  Spelling spelling_;
  size_t nodes_;
  Random random_;
};

}  // namespace commeval::generate
