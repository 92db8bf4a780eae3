#include "generate/speller.hpp"

#include <atomic>

#include "generate/output_file.hpp"

namespace commeval::generate {
namespace {

constexpr size_t kListsAtOnce = 1 << 12;

struct Edge {
  Index source;
  Index target;
};

/// Every row of the graph's file, by source and then target.
Buffer<Edge> all_rows(const Planted& planted, bool both_directions) {
  const size_t parts = thread_count();
  const auto produce = [&](size_t part, const auto& emit) {
    std::vector<Index> neighbours;
    const Range nodes = slice(planted.nodes(), parts, part);
    for (auto node = static_cast<Index>(nodes.begin); node < nodes.end; ++node) {
      planted.later_neighbours(node, neighbours);
      for (const Index neighbour : neighbours) {
        emit(node, Edge{node, neighbour});
        if (both_directions) emit(neighbour, Edge{neighbour, node});
      }
    }
  };
  return sort_into_buckets<Edge>(planted.nodes(), parts, produce).values;
}

}  // namespace

std::string Speller::header(std::string_view columns) const {
  return spelling_.csv ? std::string(columns).append(newline()) : "";
}

void Speller::append_id(std::string& text, u64 node) const {
  if (spelling_.ids == Ids::kWide) {
    const u64 stride = (u64{1} << 63) / nodes_;
    append_number(text, node * stride + random_.fork(node).below(stride));
    return;
  }
  if (spelling_.ids == Ids::kText) text += "user_";
  // One id in every hundred and one is skipped.
  append_number(text, node + (node + random_.fork(node / 100).below(100)) / 100);
}

void Speller::append_edge(std::string& text, u64 source, u64 target) const {
  append_id(text, source);
  text += separator();
  append_id(text, target);
  if (spelling_.weighted) {
    const u64 hundredths = 1 + random_.fork(std::min(source, target)).fork(std::max(source, target)).below(999);
    text += separator();
    append_number(text, static_cast<double>(hundredths) / 100);
  }
  text += newline();
}

u64 Speller::write_graph(const std::filesystem::path& path, const Planted& planted) const {
  OutputFile file(path);
  file.write(header(spelling_.weighted ? "source,target,weight" : "source,target"));
  std::atomic<u64> edges = 0;
  if (spelling_.shuffled || spelling_.both_directions) {
    const Buffer<Edge> rows = all_rows(planted, spelling_.both_directions);
    const Shuffle shuffle(rows.size(), random_);
    file.write_rows(rows.size(), kRowsAtOnce, [&](Range range, std::string& text) {
      std::vector<Edge> picked;
      for (size_t row = range.begin; row < range.end; ++row)
        picked.push_back(rows[spelling_.shuffled ? shuffle(row) : row]);
      for (Edge edge : picked) {
        const bool turn = !spelling_.both_directions && random_.fork(edge.source).fork(edge.target).chance(0.5);
        if (turn) std::swap(edge.source, edge.target);
        append_edge(text, edge.source, edge.target);
      }
    });
    edges = rows.size() / (spelling_.both_directions ? 2 : 1);
  } else {
    file.write_rows(nodes_, kListsAtOnce, [&](Range range, std::string& text) {
      std::vector<Index> neighbours;
      for (size_t node = range.begin; node < range.end; ++node) {
        planted.later_neighbours(node, neighbours);
        for (const Index neighbour : neighbours) append_edge(text, node, neighbour);
        edges += neighbours.size();
      }
    });
  }
  file.publish();
  return edges;
}

void Speller::write_lines(const std::filesystem::path& path, const Buckets<Index>& communities) const {
  OutputFile file(path);
  file.write_rows(communities.size(), kListsAtOnce, [&](Range range, std::string& text) {
    for (size_t community = range.begin; community < range.end; ++community) {
      for (const Index node : communities[community]) {
        append_id(text, node);
        text += '\t';
      }
      text.pop_back();
      text += newline();
    }
  });
  file.publish();
}

void Speller::write_memberships(const std::filesystem::path& path, const Buffer<Index>& labels) const {
  OutputFile file(path);
  file.write(header("node,community"));
  file.write_rows(nodes_, kRowsAtOnce, [&](Range range, std::string& text) {
    for (size_t node = range.begin; node < range.end; ++node) {
      append_id(text, node);
      text += separator();
      append_number(text, labels[node]);
      text += newline();
    }
  });
  file.publish();
}

void Speller::write_matrix(const std::filesystem::path& path, size_t rows,
                           const std::function<Buffer<Index>(size_t)>& labels) const {
  static_assert(std::endian::native == std::endian::little);
  using namespace std::string_literals;
  // Version 1.0, with a description of 118 bytes that ends at offset 128.
  std::string header = "\x93NUMPY\x01\x00\x76\x00{'descr': '<i4', 'fortran_order': False, 'shape': ("s +
                       std::to_string(rows) + ", " + std::to_string(nodes_) + ")}";
  header.resize(127, ' ');
  OutputFile file(path);
  file.write(header + '\n');
  file.write_rows(rows, 1, [&](Range range, std::string& bytes) {
    bytes.append(reinterpret_cast<const char*>(labels(range.begin).data()), nodes_ * sizeof(Index));
  });
  file.publish();
}

}  // namespace commeval::generate
