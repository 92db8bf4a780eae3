#include "input/files.hpp"

namespace commeval::input {
namespace {

using Communities = Files;

constexpr const char* kPath = "0 1\n1 2\n2 3\n3 4\n4 5\n";

CommunityOptions as(const char* format) { return {.format = format, .label_columns = {}}; }
CommunityOptions columns(std::vector<std::string> names) { return {.format = "", .label_columns = std::move(names)}; }

TEST_F(Communities, Lines) {
  for (const char* content :
       {"5 1 2\n2 4\n", "5\t1\t2\t\r\n2\t4\t\r\n", "#module 0 size: 3\n5 1 2 \n#module 1\n2 4 \n", "5,1,2\n2,4,\n",
        "5; 1; 2\n\n2; 4", "0: 5 1 2\n1: 2 4\n", "0> 5 1 2\n1> 2 4\n", "0\t[5, 1, 2]\n1\t[2, 4]\n",
        "(5, 1, 2)\n(2, 4)\n", "[5, 1, 2]\n[2, 4]\n", "['5', '1', '2']\n['2', '4']\n", "{5, 1, 2}\n{2, 4}\n",
        "[{5, 1, 2}, {2, 4}]\n", "[frozenset({5, 1, 2}), frozenset({2, 4})]", "[5 1 2]\n[2 4]\n",
        "[np.int64(5), np.int64(1), np.int64(2)]\n[np.int64(2), np.int64(4)]\n", "5:1 1:1.0 2\n2 4\n",
        "Community 1: 5, 1, 2\nCommunity 2: 2, 4\n"}) {
    EXPECT_EQ(communities_on(kPath, content), "lines 0:5,1,2 1:2,4") << content;
  }
  EXPECT_EQ(communities("Ana Ruiz\tBo\tCy\nDi\tEd Lee\n"), "lines 0:Ana Ruiz,Bo,Cy 1:Di,Ed Lee");
  EXPECT_EQ(communities_on("0 1\n1 2\n", "[0]\n[1]\n[2]\n"), "lines 0:0 1:1 2:2");
  EXPECT_EQ(communities("circle0\t5\t1\ncircle1\t2\n", as("named-lines")), "named-lines circle0:5,1 circle1:2");
  EXPECT_THAT(communities("0> 1:0.5 2\n1> 1:0.5 3 4\n"), refused("c:1", "fuzzy"));
}

TEST_F(Communities, Memberships) {
  for (const char* content : {"1 7\n2 7\n3 4\n1 4\n", "1,7\r\n2,7\r\n3,4\r\n1,4", "1\t7.0\n2\t7.0\n3\t4.0\n1\t4e+00\n",
                              "1;7;\n2;7;\n3;4;\n1;4;\n"}) {
    EXPECT_EQ(communities(content), "memberships 4:3,1 7:1,2") << content;
  }
  EXPECT_EQ(communities("1\t7 4 \n2\t7 \n3\t4 \n"), "memberships 4:1,3 7:1,2");
  EXPECT_EQ(communities("Ana Ruiz\tRed team\nBo\tRed team\nCy\t10\nDi\t9\n"),
            "memberships 9:Di 10:Cy Red team:Ana Ruiz,Bo");
  for (const std::string label : {"-1", "-1.0", "18446744073709551615", "NA", "nan", "null", ""}) {
    EXPECT_EQ(communities("1,7\n2," + label + "\n3,7\n"), "memberships 7:1,3") << label;
  }
}

TEST_F(Communities, Vectors) {
  for (const char* content :
       {"1\n0\n-1\n1\n", "1.000e+00\n0.000e+00\nnan\n1.000e+00", "*Vertices 4\r\n1\r\n0\r\n-1\r\n1\r\n",
        "cluster\n1\n0\nNA\n1\n", "1\n0\n#N/A\n1\n", "1,\n0,\n-1,\n1,\n"}) {
    EXPECT_EQ(communities(content), "vector (4) 0:1 1:0,3") << content;
  }
  EXPECT_THAT(communities("*Vertices 3\n1\n1\n"), refused("c:1", "declares 3"));
  EXPECT_THAT(communities("0.25\n0.5\n"), refused("c:1", "score"));
}

TEST_F(Communities, Tables) {
  for (const char* content :
       {"node,community\na,1\nb,1\nc,2\n", "Louvain, second run\n\nID;CLUSTER\na;1\nb;1\nc;2\n",
        "Id,Label,degree,modularity_class\na,x,5,1\nb,y,6,1\nc,z,7,2\n", "module\tvertex\n1\ta\n1\tb\n2\tc\n",
        "person,team\na,1\nb,1\nc,2\n", ",0,1\n0,a,1\n1,b,1\n2,c,2\n", ",0\na,1\nb,1\nc,2\n",
        "\"\",\"name\",\"membership\"\n\"1\",\"a\",1\n\"2\",\"b\",1\n\"3\",\"c\",2\n\"4\",\"d\",NA\n",
        "community,members\n1,\"['a', 'b']\"\n2,['c']\n"}) {
    EXPECT_EQ(communities(content), "table 1:a,b 2:c") << content;
  }
  EXPECT_EQ(communities("Louvain results\nnode community\na 1\nb 1\n"), "table 1:a,b");
  EXPECT_EQ(communities("Second run\nnode,community\na,x\nb,x\n"), "table x:a,b");
  EXPECT_EQ(communities("\"x\"\n\"a\" 1\n\"b\" 1\n"), "table 1:a,b");
  EXPECT_EQ(communities("town,community,village,city\nsea,lake\nsun,moon,star\n"),
            "lines 0:town,community,village,city 1:sea,lake 2:sun,moon,star");
  EXPECT_EQ(communities("Id,Label,cluster\na,x; y,1\nb,z,1\n"), "table 1:a,b");
  const char* wide = "node,louvain,leiden\n1,0,5\n2,0,6\n";
  EXPECT_THAT(communities(wide), refused("c:1", "--label-column"));
  EXPECT_EQ(communities(wide, columns({"Leiden", "louvain"})), "table <leiden> 5:1 6:2 / <louvain> 0:1,2");
  EXPECT_THAT(communities(wide, columns({"slpa"})), refused("c:1", "'slpa'"));
}

TEST_F(Communities, Infomap) {
  EXPECT_EQ(communities("# v2\n# node_id module flow\n3 1 0.5\n1 2 0.25\n3 2 0.25\n"), "infomap-clu 1:3 2:1,3");
  EXPECT_EQ(communities("# state_id module flow node_id\n10 1 0.5 3\n11 2 0.5 3\n"), "infomap-clu 1:3 2:3");
  EXPECT_EQ(
      communities(
          "# path flow name node_id\n1:1:1 0.2 \"a b\" 5\n1:2:1 0.2 \"\"x\"\" 6\n2:1:1 0.2 \"c\" 7\n10:1 0.2 \"d\" 8\n"
          "10:2 0.2 \"e\" 9\n*Links undirected\n1 2 0.1\n"),
      "infomap-tree 1:1:5 1:2:6 2:1:7 10:8,9 / 1:5,6 2:7 10:8,9");
  EXPECT_EQ(communities("# path flow name state_id node_id\n1:1:1 0.5 \"a\" 10 3\n2:1:1 0.5 \"a\" 11 3\n"),
            "infomap-tree 1:1:3 2:1:3");
  EXPECT_THAT(communities("1:1 0.5 \"a\" 1\n1:2 0.5 \"b"), refused("c:2", "truncated"));
}

TEST_F(Communities, LouvainHierarchy) {
  EXPECT_EQ(communities("0 0\n1 0\n2 1\n3 2\n4 2\n0 0\n1 0\n2 1\n0 0\n1 1\n"),
            "louvain 0:0,1 1:2 2:3,4 / 0:0,1,2 1:3,4");
  EXPECT_EQ(communities("0 0\n1 0\n2 1\n3 2\n0 1\n"), "memberships 0:0,1 1:2,0 2:3");
}

TEST_F(Communities, Json) {
  for (const char* content :
       {"[[5, 1], [2]]", "[\n [5, 1],\n [2]\n]\n", "[[5,1],\n[2]]", "\xEF\xBB\xBF[[\"5\", 1.0], [2]]",
        R"({"communities": [[5, 1], [2]], "algorithm": "x", "params": {"a": NaN}, "overlap": true})",
        R"({"5": 0, "1": 0, "2": 1, "3": null})",
        R"([{"node": 5, "cluster": 0}, {"node": 1, "cluster": 0}, {"node": 2, "cluster": 1}])"}) {
    EXPECT_EQ(communities(content), "json 0:5,1 1:2") << content;
  }
  for (const char* content : {"[1, 0, -1, 1]", "[\n1,\n0,\nnull,\n1\n]", "[1.0, 0.0, NaN, 1.0]\n"}) {
    EXPECT_EQ(communities(content), "json (4) 0:1 1:0,3") << content;
  }
  EXPECT_EQ(communities_on(kPath, R"({"red": [0, 1], "blue": [2]})"), "json blue:2 red:0,1");
  EXPECT_EQ(communities_on(kPath, R"({"0": ["x", "y"], "1": ["x"], "2": ["y"]})"), "json x:0,1 y:0,2");
  EXPECT_THAT(communities("[[5, 1], [2"), refused("c", "truncated"));
  EXPECT_THAT(communities_on(kPath, "[[0,0],[1,0],[2,0],[3,1],[4,1],[5,1]]"), refused("c", "labels"));
  EXPECT_THAT(communities_on(kPath, "[[0,0,0,1,1,1],[0,0,1,1,2,2]]"), refused("c", "labels"));
}

TEST_F(Communities, Npy) {
  const char* vector = "npy (3) 0:2 7:0";
  EXPECT_EQ(communities(npy("<i8", "(3,)", bytes_of<i64>({7, -1, 0}))), vector);
  EXPECT_EQ(communities(npy("<u8", "(3, 1)", bytes_of<u64>({7, ~u64{0}, 0}))), vector);
  EXPECT_EQ(communities(npy(">i2", "(1, 3)", bytes_of<int16_t>({7 << 8, -1, 0}))), vector);
  EXPECT_EQ(communities(gzip(npy("<f4", "(3,)", bytes_of<float>({7, NAN, 0})))), vector);
  EXPECT_EQ(communities(npy("<i8", "(3,)", bytes_of<i64>({1, -2, i64{1} << 40}))), "npy (3) -2:1 1:0 1099511627776:2");
  EXPECT_EQ(communities(npy("<U2", "(2,)", bytes_of<u32>({0xE9, 'x', 'a', 0}))), "npy (2) a:1 éx:0");
  const char* matrix = "npy <0> (3) 1:0,1 2:2 / <1> (3) 3:0 4:1,2";
  EXPECT_EQ(communities(npy("|u1", "(2, 3)", "\1\1\2\3\4\4")), matrix);
  EXPECT_EQ(communities(npy("|u1", "(2, 3)", "\1\3\1\4\2\4", true)), matrix);
  EXPECT_THAT(communities(npy("|u1", "(2, 3)", "\1\1\2\3\4")), refused("c", "truncated"));
  EXPECT_THAT(communities(npy("<f8", "(2,)", bytes_of<double>({1, 0.5}))), refused("c", "[0, 1], 0.5"));
  EXPECT_THAT(communities(npy("|O", "(2,)", "")), refused("c", "objects"));
  EXPECT_THAT(communities_on(kPath, npy("|u1", "(6, 2)", "aaaaaaaaaaaa")), refused("c", "transposed"));
}

TEST_F(Communities, Hdf5) {
  EXPECT_EQ(communities(hdf5({{"x", {3}, {7, -1, 0}}})), "hdf5 (3) 0:2 7:0");
  const std::string two = hdf5({{"a", {2, 2}, {1, 1, 2, 3}}, {"b", {2}, {4, 5}}});
  EXPECT_THAT(communities(two), refused("c", "--label-column"));
  EXPECT_EQ(communities(two, columns({"/a", "b"})), "hdf5 <a/0> (2) 1:0,1 / <a/1> (2) 2:0 3:1 / <b> (2) 4:0 5:1");
  EXPECT_THAT(communities(hdf5({{"labels", {2, 2}, {1, 1}}})), refused("c", "not stored in full"));
  EXPECT_THAT(communities(two.substr(0, two.size() / 2)), refused("c", "truncated"));
}

TEST_F(Communities, NodeAttributes) {
  const char* gml = R"(graph [ node [ id 0 label "a" club "x" ] node [ id 1 label "b" club "y" club "x" ] ])";
  EXPECT_EQ(communities_on("a b\n", gml), "gml x:a,b y:b");
  EXPECT_EQ(communities_on("0 1\n", gml), "gml x:0,1 y:1");
  EXPECT_THAT(communities(gml, columns({"team"})), refused("c", "'club'"));
  const char* swapped = R"(graph [ node [ id 0 label "1" gt 5 ] node [ id 1 label "0" gt 6 ] ])";
  EXPECT_THAT(communities_on("0 1\n", swapped), refused("c", "--node-key"));
  EXPECT_EQ(
      communities("<graphml><key id='k' attr.name='Modularity Class'/><graph><node id='a'><data key='k'>3</data></node>"
                  "<node id='b'/></graph></graphml>"),
      "graphml 3:a");
}

TEST_F(Communities, FilesInDoubtAreRefusedUnlessTheFormatIsGiven) {
  struct Doubt {
    const char* content;
    const char* place;
    const char* format;
    const char* reading;
  };
  for (const auto& [content, place, format, reading] :
       std::vector<Doubt>{{"0 1\n2 3\n4 5\n", "c:1", "lines", "lines 0:0,1 1:2,3 2:4,5"},
                          {"7 0\n7 1\n7 2\n8 3\n8 4\n8 5\n", "c:1", "named-lines", "named-lines 7:0,1,2 8:3,4,5"},
                          {"0 1 2\n1 3 4\n2 5\n", "c:1", "named-lines", "named-lines 0:1,2 1:3,4 2:5"},
                          {"red 0 1 2\nblue 3 4\n", "c:1", "named-lines", "named-lines red:0,1,2 blue:3,4"},
                          {"5 7 8\n4 7\n3 7\n2 8\n1 8\n0 8\n", "c:1", "memberships", "memberships 7:5,4,3 8:5,2,1,0"},
                          {"0,1\n0,7\n1,7\n2,1\n", "c:1", "table", "table 1:2 7:0,1"},
                          {"0 0 0 1 1 1\n", "c:1", "lines", "lines 0:0,0,0,1,1,1"},
                          {"0 7\n1 7\n2 7\n3 7\n4 7\n5 7\n0 8\n1 8\n2 8 9\n3 8\n4 8\n", "c:9", "memberships",
                           "memberships 7:0,1,2,3,4,5 8:0,1,2,3,4 9:2"}}) {
    EXPECT_THAT(communities_on(kPath, content), refused(place, "--candidate-format")) << content;
    EXPECT_EQ(communities(content, as(format)), reading);
  }
}

TEST_F(Communities, ATitleIsNoCommunity) {
  EXPECT_EQ(communities("My clusters, final\n\n5 1 2 3\n2 4\n"), "lines 0:5,1,2,3 1:2,4");
  EXPECT_EQ(communities("Results of Louvain\n0\n0\n1\n"), "vector (3) 0:0,1 1:2");
  EXPECT_EQ(communities_on("a b\nb 1\n2 3\n4 5\n", "a b\n5 1 2\n3 4\n"), "lines 0:a,b 1:5,1,2 2:3,4");
  EXPECT_EQ(communities("Found by DEMON\n0\t[5, 1]\n1\t[2]\n"), "lines 0:5,1 1:2");
  EXPECT_EQ(communities("node\tcommunities\n0\t[5, 1]\n1\t[2]\n"), "table 1:0 2:1 5:0");
  EXPECT_THAT(communities("Run 3\n5 1 2\n2 4\n"), refused("c:1", "title"));
}

TEST_F(Communities, AllRowsDecideTheFormat) {
  std::string pairs;
  std::string triples;
  for (int row = 0; row < 60; ++row) {
    pairs += "100 101\n";
    triples += "100 101 102\n";
  }
  EXPECT_THAT(communities(pairs + triples), testing::StartsWith("lines 0:100,101 1:100,101 "));
  EXPECT_THAT(communities(pairs + "7\n"), refused("c:61", "two fields"));
}

}  // namespace
}  // namespace commeval::input
