/// Compression, files that are no text, and the limits.

#include <fmt/core.h>

#include "input/bytes/scan.hpp"
#include "input/files.hpp"

namespace commeval::input {
namespace {

using namespace std::string_literals;

class Bytes : public Files {
 protected:
  /// Longer than the head of a file, which is read another way than the rest.
  static std::string long_path() {
    std::string text;
    for (u64 node = 0; node < 8000; ++node) text += fmt::format("{}\t{}\n", node * 7919, (node + 1) * 7919);
    return text;
  }

  /// A hash of the rows in their order, and their count.
  [[nodiscard]] std::string digest(std::string_view content) const {
    const std::string path = write("g", content);
    return outcome([&] {
      const EdgeList edges = read_graph(world, path, {});
      EXPECT_EQ(edges.origin.fingerprint, fingerprint(world, path));
      u64 row = world.sum_before(row_count(edges.rows));
      u64 hash = 0;
      for (const PairBlock& block : edges.rows) {
        for (size_t i = 0; i < block.size(); ++i) hash += mix(mix(mix(row++) + block.first[i]) + block.second[i]);
      }
      return fmt::format("{} rows, {}", world.max(row), world.sum(hash));
    });
  }

  static std::string repeated(const std::string& text, size_t times) {
    std::string all;
    for (size_t i = 0; i < times; ++i) all += text;
    return all;
  }
};

TEST_F(Bytes, CompressedFilesReadAsPlainOnes) {
  const std::string text = long_path();
  const std::string plain = digest(text);
  EXPECT_THAT(plain, testing::StartsWith("8000 rows"));
  const std::string front = text.substr(0, 70001);
  const std::string back = text.substr(front.size(), text.size() - front.size() - 1);
  for (const size_t block_bytes : {kDefaultBlockBytes, size_t{world.size() == 1 ? 1U : 500U}}) {
    set_block_bytes(block_bytes);
    for (const std::string& content :
         {text, gzip(text), zstd(text), gzip(front) + gzip(back), zstd(front) + zstd(back)}) {
      EXPECT_EQ(digest(content), plain);
    }
    EXPECT_THAT(digest(gzip(text + "7\n" + text + "8\n")), refused("g:8001", "two nodes"));
    EXPECT_THAT(digest(text + "7\n" + text + "8\n"), refused("g:8001", "two nodes"));
  }
}

TEST_F(Bytes, ADamagedCompressedFileIsNoShorterGraph) {
  for (const std::string& packed : {gzip(long_path()), zstd(long_path())}) {
    for (const size_t size : {size_t{12}, packed.size() * 9 / 10, packed.size() - 1}) {
      EXPECT_THAT(digest(packed.substr(0, size)), refused("g", "truncated")) << size;
    }
  }
  std::string altered = gzip(long_path());
  altered[altered.size() - 6] ^= 1;
  EXPECT_THAT(digest(altered), refused("g", "checksum"));
}

TEST_F(Bytes, EndlessInflationIsRefusedBeforeItsRowsAreRead) {
  const std::string frame = zstd(repeated(repeated("a b\n", 512), 1024));
  // Reading the rows would come to the bad one first.
  EXPECT_THAT(digest(repeated(frame, 12) + zstd("c\n") + repeated(frame, 500)), refused("g", "inflates"));
  EXPECT_THAT(digest(repeated(frame, 3) + zstd("c\n")), refused("g:1572865", "two nodes"));
}

TEST_F(Bytes, APreviewEstimatesTheRowsOfASortedFile) {
  std::string text;
  for (u64 node = 0; node < 40000; ++node) text += fmt::format("{} {}\n", node * node / 100, node * node / 100 + 1);
  EXPECT_NEAR(static_cast<double>(preview_graph(write("g", text), {}).rows), 40000, 2000);
}

TEST_F(Bytes, ForeignFilesAreNamed) {
  for (const auto& [content, cause] : std::vector<std::array<std::string, 2>>{{"\xFF\xFE"
                                                                               "1\0 \0"
                                                                               "2\0"s,
                                                                               "UTF-16"},
                                                                              {"1\0 \0"
                                                                               "2\0\n\0"s,
                                                                               "UTF-16"},
                                                                              {"PK\3\4....", "zip"},
                                                                              {"BZh91AY&SY..", "bzip2"},
                                                                              {gzip(gzip("1 2\n")), "twice"}}) {
    EXPECT_THAT(graph(content), refused("g", cause));
    EXPECT_THAT(communities(content), refused("c", cause));
  }
  EXPECT_THAT(graph("1 2\n\0\0\0\0"s), refused("g:2", "binary"));
  EXPECT_THAT(digest(long_path() + "\0\0\0\0"s), refused("g:8001", "binary"));
  EXPECT_THAT(communities(""), refused("c", "no communities"));
}

TEST_F(Bytes, CountsInHeadersAreNotTrusted) {
  for (const std::string count : {"1000000000000", "200000000"}) {
    EXPECT_THAT(graph("*Vertices " + count + "\n*Edges\n1 2\n"), refused("g:1", "limit"));
    EXPECT_THAT(graph(count + " 1\n2\n1\n", {"metis"}), refused("g:1", "limit"));
    EXPECT_THAT(graph(fmt::format("%%MatrixMarket matrix coordinate pattern general\n{0} {0} 1\n1 2\n", count)),
                refused("g:2", "limit"));
    EXPECT_THAT(communities("*Vertices " + count + "\n1\n"), refused("c:1", "1 follow"));
    EXPECT_THAT(communities(npy("<i8", "(" + count + ",)", "")), refused("c", count));
  }
}

TEST_F(Bytes, DeepNestingAndLongIdsAreRefused) {
  EXPECT_THAT(communities(repeated("[", 200) + repeated("]", 200)), refused("c", "limit"));
  EXPECT_THAT(communities(repeated("1:", 200) + "1 0.5 \"a\" 1\n"), refused("c:1", "limit"));
  EXPECT_THAT(graph("graph [ " + repeated("a [ ", 200)), refused("g:1", "limit"));
  EXPECT_THAT(graph("<graphml>" + repeated("<graph>", 200) + repeated("</graph>", 200) + "</graphml>"),
              refused("g:1", "limit"));
  EXPECT_THAT(digest("a b\nb " + std::string(70000, 'x') + "\n"), refused("g:2", "limit"));
}

}  // namespace
}  // namespace commeval::input
