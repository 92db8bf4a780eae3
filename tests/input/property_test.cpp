/// One random graph, partition and cover, written in every format and spelling, must always get the same scores.

#include <fmt/format.h>

#include <random>
#include <set>

#include "input/bytes/scan.hpp"
#include "input/files.hpp"

namespace commeval::input {
namespace {

using Texts = std::vector<std::string>;
using Rows = std::vector<Texts>;
using Cover = std::vector<std::vector<size_t>>;

/// Nodes are numbered from 0 in ascending order of their ids. Each has an edge.
class RandomFiles {
 public:
  explicit RandomFiles(u64 seed)
      : random_(seed), weighted_(seed / 3 % 2 == 1), numbered_(seed % 3 == 0), texts_(seed % 3 == 2) {
    const size_t nodes = 24 + below(30);
    for (u64 node = 0, id = 1000; node < nodes; ++node) {
      id += 1 + below(u64{1} << below(45));
      ids_.push_back(texts_ ? fmt::format("é{:02}.x", node) : std::to_string(numbered_ ? node + 1 : id));
      labels_.push_back(node < 12 ? node / 4 : below(5));
    }
    partition_.resize(5);
    for (size_t node = 0; node < nodes; ++node) partition_[labels_[node]].push_back(node);
    std::erase(partition_, std::vector<size_t>());
    for (size_t label = 0; label < partition_.size(); ++label) {
      for (const size_t node : partition_[label]) labels_[node] = label;
    }
    cover_ = partition_;
    for (size_t node = 20; node < nodes; node += 3) cover_[(labels_[node] + 1) % cover_.size()].push_back(node);
    for (std::vector<size_t>& community : cover_) std::ranges::reverse(community);
    std::set<std::array<size_t, 2>> pairs;
    for (size_t node = 1; node < nodes; ++node) pairs.insert({{node - 1, node}, {below(node), node}});
    for (const auto& [from, to] : pairs) edges_.push_back({from, to, 1 + below(40)});
  }

  size_t below(u64 bound) { return random_() % bound; }

  /// Contents with their format, where that must be given.
  std::vector<std::array<std::string, 2>> graphs() {
    const std::string weight = weighted_ ? "{2}" : "";
    Rows rows;
    Rows reordered{{"Id", "Target", "Weight", "Source"}};
    for (const Edge& edge : edges_) {
      rows.push_back({ids_[edge.from], ids_[edge.to], fmt::format("{}", edge.weight())});
      reordered.push_back({"7", ids_[edge.from], rows.back()[2], ids_[edge.to]});
      if (!weighted_) rows.back().pop_back();
    }
    if (!weighted_) reordered[0][2] = "Year";
    const auto list = [&](const std::string& row, const std::string& tail) {
      return each_edge(row + (weighted_ ? tail : "") + "\n");
    };
    const size_t nodes = ids_.size();
    std::vector<std::array<std::string, 2>> all{
        {table(rows, !texts_)},
        {table(rows, !texts_)},
        {table(reordered)},
        {list("{0} {1} ", "{{'weight': {2}}}")},
        {(weighted_ ? "% sym posweighted\n" : "% sym unweighted\n") + list("{1} {0}", " {2} 1300000000")},
        {fmt::format("*Vertices {}\n", nodes) + each_node("{1} \"{0}\"\n") + "*Edges\n" + list("{3} {4}", " {2}")},
        {"graph [\n" + each_node("node [ id {1} label \"{0}\" ]\n") +
         each_edge(weighted_ ? "edge [ source {3} target {4} weight {2} ]\n" : "edge [ source {3} target {4} ]\n") +
         "]"},
        {"<graphml><key id='w' attr.name='weight'/><graph>" + each_node("<node id='{0}'/>") +
         each_edge("<edge source='{0}' target='{1}'><data key='w'>" + weight + "</data></edge>\n") +
         "</graph></graphml>"}};
    if (!numbered_) return all;
    all.push_back({fmt::format("%%MatrixMarket matrix coordinate {0} symmetric\n{1} {1} {2}\n",
                               weighted_ ? "real" : "pattern", nodes, edges_.size()) +
                   list("{1} {0}", " {2}")});
    Texts neighbours(nodes);
    for (const Edge& edge : edges_) {
      neighbours[edge.from] += fmt::format(fmt::runtime("{0} " + weight + " "), edge.to + 1, 0, edge.weight());
      neighbours[edge.to] += fmt::format(fmt::runtime("{0} " + weight + " "), edge.from + 1, 0, edge.weight());
    }
    all.push_back(
        {fmt::format("{} {} {:d}\n{}\n", nodes, edges_.size(), weighted_, fmt::join(neighbours, "\n")), "metis"});
    return all;
  }

  Texts covers() { return any_communities(cover_); }

  Texts partitions() {
    Texts all = any_communities(partition_);
    const std::vector<i64> labels(labels_.begin(), labels_.end());
    all.insert(
        all.end(),
        {each_node("{2}\n"), each_node("{2}.000e+00\r\n"),
         fmt::format("*Vertices {}\n", ids_.size()) + each_node("{2}\n"), fmt::format("[{}]", fmt::join(labels, ", ")),
         "{" + each_node("\"{0}\": {2},\n") + "\"none\": null}",
         "graph [\n" + each_node("node [ id {1} label \"{0}\" community {2} ]\n") + "]",
         npy("<i8", fmt::format("({},)", labels.size()), bytes_of(labels)), hdf5({{"x", {labels.size()}, labels}})});
    return all;
  }

  /// Perhaps with CRLF, a byte-order mark or compression.
  std::string saved(std::string content) {
    if (content.starts_with("\x89HDF")) return content;
    if (!content.starts_with("\x93NUMPY")) {
      if (below(3) == 0) {
        for (size_t at = content.find('\n'); at != std::string::npos; at = content.find('\n', at + 2))
          content.insert(at, "\r");
      }
      if (below(4) == 0) content.insert(0, "\xEF\xBB\xBF");
    }
    const size_t packing = below(6);
    return packing == 0 ? gzip(content) : packing == 1 ? zstd(content) : content;
  }

 private:
  struct Edge {
    size_t from;
    size_t to;
    size_t eighths;

    [[nodiscard]] double weight() const { return static_cast<double>(eighths) / 8; }
  };

  /// `row` may use both ids, the weight, and both numbers from 1.
  [[nodiscard]] std::string each_edge(const std::string& row) const {
    std::string text;
    for (const Edge& edge : edges_) {
      text += fmt::format(fmt::runtime(row), ids_[edge.from], ids_[edge.to], edge.weight(), edge.from + 1, edge.to + 1);
    }
    return text;
  }

  /// `row` may use the id, the number from 1, and the label in the partition.
  [[nodiscard]] std::string each_node(const std::string& row) const {
    std::string text;
    for (size_t node = 0; node < ids_.size(); ++node)
      text += fmt::format(fmt::runtime(row), ids_[node], node + 1, labels_[node]);
    return text;
  }

  /// In a random spelling.
  std::string table(const Rows& rows, bool titled = false) {
    const std::string separator = Texts{"\t", " ", ",", ";", ", ", "  "}[below(6)];
    const std::string quote = below(4) == 0 ? "\"" : "";
    const std::string end = below(4) == 0 ? separator : "";
    std::string text = titled && below(2) == 0 ? "# made, with; care\n" : "";
    for (const Texts& row : rows) {
      if (below(16) == 0) text += Texts{"\n", "  \n", "# a, b\n", "% 1 2\n"}[below(4)];
      text += fmt::format("{0}{1}{0}{2}\n", quote, fmt::join(row, quote + separator + quote), end);
    }
    text.resize(text.size() - below(2));
    return text;
  }

  Texts any_communities(const Cover& cover) {
    Rows lines;
    Rows pairs;
    Rows named{{"Cluster", "degree", "Node"}};
    Texts lfr(ids_.size());
    std::string clu = "# node_id module flow\n";
    std::string tree = "# path flow name node_id\n";
    std::array<std::string, 4> marked;
    for (size_t label = 0; label < cover.size(); ++label) {
      Texts& members = lines.emplace_back();
      for (const size_t node : cover[label]) {
        members.push_back(ids_[node]);
        pairs.push_back({ids_[node], std::to_string(label)});
        named.push_back({fmt::format("c{}", label), "3", ids_[node]});
        lfr[node] += fmt::format("{} ", label);
        clu += fmt::format("{} {} 0.01\n", ids_[node], label + 1);
        tree += fmt::format("{}:{} 0.01 \"a name\" {}\n", label + 1, members.size(), ids_[node]);
      }
      marked[0] += fmt::format("{}: {}\n", label, fmt::join(members, " "));
      marked[1] += fmt::format("{}\t['{}']\n", label, fmt::join(members, "', '"));
      marked[2] += fmt::format("({})\n", fmt::join(members, ", "));
      marked[3] += fmt::format("{}[\"{}\"]", label == 0 ? "" : ",\n", fmt::join(members, "\", \""));
    }
    std::string lfr_rows;
    for (size_t node = 0; node < ids_.size(); ++node) lfr_rows += ids_[node] + "\t" + lfr[node] + "\n";
    return {table(lines),
            table(lines, true),
            table(pairs),
            table(pairs, true),
            table(named),
            lfr_rows,
            clu,
            tree,
            marked[0],
            marked[1],
            marked[2],
            "[" + marked[3] + "]",
            "{\"communities\": [" + marked[3] + "]}"};
  }

  std::mt19937_64 random_;
  bool weighted_;
  bool numbered_;
  bool texts_;
  Texts ids_;
  std::vector<size_t> labels_;
  Cover partition_;
  Cover cover_;
  std::vector<Edge> edges_;
};

using Property = Files;

TEST_F(Property, EveryFormatAndSpellingScoresAlike) {
  const u64 seeds = world.size() == 1 ? 60 : world.size() <= 3 ? 6 : 2;
  for (u64 seed = world.size(); seed < world.size() + seeds; ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    RandomFiles files(seed);
    const auto spell = [&](const std::string& content) {
      set_block_bytes(std::array<size_t, 4>{1, 2 + files.below(9), 64, kDefaultBlockBytes}[files.below(4)]);
      return files.saved(content);
    };
    const auto graphs = files.graphs();
    const Texts covers = files.covers();
    const Texts partitions = files.partitions();
    const distribute::Dataset dataset = load({.graph = graphs[0][0], .truth = covers[0]});
    const std::string partition_scores = scores(dataset, partitions[0]);
    const std::string cover_scores = scores(dataset, covers[0]);
    ASSERT_THAT(partition_scores + cover_scores, testing::Not(testing::HasSubstr("!")));
    ASSERT_NE(partition_scores, cover_scores);

    for (const std::string& content : partitions)
      EXPECT_EQ(scores(dataset, spell(content)), partition_scores) << content;
    for (const std::string& content : covers) EXPECT_EQ(scores(dataset, spell(content)), cover_scores) << content;
    for (const std::array<std::string, 2>& graph : graphs) {
      const std::string& truth = covers[files.below(covers.size())];
      const auto score = [&] {
        return scores(load({.graph = spell(graph[0]), .truth = spell(truth), .graph_options = {graph[1]}}),
                      partitions[0]);
      };
      EXPECT_EQ(outcome(score), partition_scores) << graph[0] << "\n" << truth;
    }
  }
}

}  // namespace
}  // namespace commeval::input
