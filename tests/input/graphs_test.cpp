#include <fmt/core.h>

#include "input/files.hpp"

namespace commeval::input {
namespace {

using Graphs = Files;

const GraphOptions kUse{"", Weights::kUse};
const GraphOptions kIgnore{"", Weights::kIgnore};

TEST_F(Graphs, EdgeListsInAnySpelling) {
  for (const char* content :
       {"1 2\n2 30\n", "1\t2\r\n2\t30", "\uFEFF1,2\n2,30\n", "1;2;\n2;30;\n", "# a\n% b\n\n1 2\n  \n2 30\n# c\n",
        " 1 \t 2 \n2  30\n", "1, 2\n,\n2, 30\n", "\"1\",\"2\"\n\"2\",\"30\"\n", "1.0 2.0\n2.000e+00 3.000e+01\n",
        "1 2 {}\n2 30 {}\n", "(1, 2)\n(2, 30)\n", "1\t2\n,,\n2\t30\n", "Edges of our graph\n1 2\n2 30\n",
        "1 2 # first\n2 30\n", "1 2\n2\t30\n", "1 2 {'colour': 'dark red'}\n2 30 {}\n"}) {
    EXPECT_EQ(graph(content), "edges 1-2 2-30") << content;
  }
}

TEST_F(Graphs, IdsKeepTheirValueOrSpelling) {
  EXPECT_EQ(graph("0 4294967296\n18446744073709551615 4294967295\n"),
            "edges 0-4294967296 18446744073709551615-4294967295");
  EXPECT_EQ(graph("007 7\n7 18446744073709551616\n"), "edges 007-7 7-18446744073709551616");
  EXPECT_EQ(graph("Ana Ruiz\tBo, Jr.\nBo, Jr.\tZoë\n"), "edges Ana Ruiz-Bo, Jr. Bo, Jr.-Zoë");
  EXPECT_EQ(graph("\"a,b\",\"c\"\"d\"\nx,\"a,b\"\n"), "edges a,b-c\"d x-a,b");
  EXPECT_EQ(graph("v1 v2\nv2 v3\n"), "edges v1-v2 v2-v3");
  EXPECT_EQ(graph("(0, 0) (0, 1) {}\n(0, 1) (1, 1) {}\n"), "edges (0, 0)-(0, 1) (0, 1)-(1, 1)");
  EXPECT_THAT(graph("1 2\n1.23457e+06 2\n"), refused("g:2", "rounded"));
}

TEST_F(Graphs, Weights) {
  for (const char* content :
       {"1 2 0.5\n2 3 1\n", "1;2;0,5\n2;3;1\n", "1\t2\t5e-1\r\n2\t3\t1.0\r\n", "1 2 {'weight': 0.5}\n2 3 {}\n",
        "1 2 {'a': [1, 2], 'weight': np.float64(0.5)}\n2 3 {'weight': 1}\n", "% sym posweighted\n1 2 .5 99\n2 3\n"}) {
    EXPECT_EQ(graph(content), "edges 1-2:0.5 2-3:1") << content;
    EXPECT_EQ(graph(content, kIgnore), "edges 1-2 2-3") << content;
  }
  EXPECT_EQ(graph("Our graph\t\t\n\t\t\n1\t2\t3\n"), "edges 1-2:3");
  EXPECT_EQ(graph("% sym positive\n1 2\n2 3\n3 4\n"), "edges 1-2 2-3 3-4");
  EXPECT_EQ(graph("% sym positive\n1 2\n2 3\n3 4 5\n"), "edges 1-2:1 2-3:1 3-4:5");
  EXPECT_EQ(graph("% asym unweighted\n1 2 1 1300000000\n"), "edges 1-2");
  for (const std::string weight : {"-1", "inf", "nan", "1e999", "1x"}) {
    EXPECT_THAT(graph("1 2 1\n2 3 " + weight + "\n"), refused("g:2", "--weights ignore")) << weight;
  }
  EXPECT_THAT(graph("1 2 1\n2 3 1\n3 4\n"), refused("g:3", "no weight"));
  EXPECT_THAT(graph("0 2\n2 3\n3 4 5\n"), refused("g:3", "--weights"));
  EXPECT_THAT(graph("1 2 1300000000\n2 3 1300000001\n"), refused("g:1", "timestamps"));
  EXPECT_EQ(graph("1 2 1300000000\n", kUse), "edges 1-2:1300000000");
}

TEST_F(Graphs, WeightsAreRoundedCorrectly) {
  std::string content;
  std::string expected = "edges";
  for (u64 seed = 0; seed < 2000; ++seed) {
    std::string weight = std::to_string(mix(seed)).substr(0, 1 + seed % 9);
    if (const size_t point = 1 + seed / 9 % 10; point <= weight.size()) weight.insert(point, ".");
    content += "0 1 " + weight + "\n";
    expected += fmt::format(" 0-1:{}", std::stod(weight));
  }
  EXPECT_EQ(graph(content), expected);
  EXPECT_THAT(graph("0 1 1\n0 1 1.2.3\n"), refused("g:2", "not a number"));
}

TEST_F(Graphs, AFirstRowOfCountsIsNoEdge) {
  EXPECT_EQ(graph("4 4\n0 1\n1 2\n2 3\n3 0\n"), "edges 0-1 1-2 2-3 3-0");
  EXPECT_EQ(graph("3 2\n10 11 5\n11 12 6\n"), "edges 10-11:5 11-12:6");
  EXPECT_EQ(graph("3 2\n1 2\n1 3\n"), "edges 3-2 1-2 1-3");
}

TEST_F(Graphs, RowsThatAreNoEdges) {
  EXPECT_THAT(graph("0 1\n1 2\n2\n3 4\n5\n"), refused("g:3", "two nodes"));
  EXPECT_THAT(graph("0 1 1 0\n1 0 0 1\n"), refused("g:1", "adjacency"));
  EXPECT_EQ(graph("0 1 1 0\n1 2 3 1\n", {"edges"}), "edges 0-1:1 1-2:3");
  EXPECT_THAT(graph("% bip unweighted\n1 1\n"), refused("g:1", "bip"));
  EXPECT_THAT(graph("0,1\n1,2\n2,3\n3,\n"), refused("g:4", "two nodes"));
  EXPECT_THAT(graph("Network 1\n0 1\n1 2\n2 3\n3 4\n"), refused("g:1", "title"));
  EXPECT_THAT(graph("0,1\n#REF!,2\n"), refused("g:2", "spreadsheet"));
  EXPECT_THAT(graph("# nothing\n"), refused("g", "no edges"));
  EXPECT_THAT(graph("0 1\r1 2\r"), refused("g:1", "CR"));
  EXPECT_THAT(graph("{\"nodes\": [], \"links\": []}"), refused("g:1", "JSON"));
  EXPECT_THAT(graph("# 0\n1 4\n2 5\n", {}, "g.lgl"), refused("g.lgl:2", "LGL"));
  EXPECT_THAT(graph("0,1\na,b\nb,c\n"), refused("g:1", "pandas"));
  EXPECT_THAT(graph("a 2\nb {}\nc {}\nb 0\n"), refused("g:1", "multiline adjacency"));
  EXPECT_THAT(graph("a -- b\nc -- d\ne -- f\n"), refused("g:1", "'--' stands between"));
}

TEST_F(Graphs, Tables) {
  for (const char* content : {"source,target\n1,2\n2,3\n", "Friends of 2020\n\nFROM;TO\n1;2\n2;3\n",
                              ",0,1\n0,1,2\n1,2,3\n", "who whom\n1 2\n2 3\n", "Target,Id,Source\n2,0,1\n3,1,2\n",
                              ",a,b\n0,1,2\n1,2,3\n", "\"from\" \"to\"\n\"1\" 1 2\n\"2\" 2 3\n"}) {
    EXPECT_EQ(graph(content), "table 1-2 2-3") << content;
  }
  EXPECT_EQ(graph("Source,Target,Type,Id,Label,timeset,Weight\na,b,Undirected,0,,,2.5\n"), "table a-b:2.5");
  EXPECT_EQ(graph("source;target;weight\na;b;1,5\n"), "table a-b:1.5");
  EXPECT_THAT(graph("source,target\n1,2\nsource,target\n2,3\n"), refused("g:3", "header"));
  EXPECT_THAT(graph(",a,b,c\na,0,1,1\nb,1,0,0\nc,1,0,0\n"), refused("g:1", "adjacency matrix"));
}

TEST_F(Graphs, MatrixMarket) {
  const std::string banner = "%%MatrixMarket matrix coordinate ";
  EXPECT_EQ(graph(banner + "pattern symmetric\n% c\n4 4 2\n2 1\n3 2\n"), "matrix-market 2-1 3-2 [1 2 3 4]");
  EXPECT_EQ(graph(banner + "real general\n2 2 1\n2 1 2.5\n"), "matrix-market 2-1:2.5 [1 2]");
  EXPECT_THAT(graph(banner + "pattern general\n3 3 2\n2 1\n"), refused("g:2", "truncated"));
  EXPECT_THAT(graph(banner + "pattern general\n3 3 1\n4 1\n"), refused("g:3", "from 1 to 3"));
  EXPECT_THAT(graph(banner + "pattern general\n3 4 1\n2 1\n"), refused("g:2", "3 by 4"));
}

TEST_F(Graphs, Metis) {
  const auto metis = [&](std::string_view content) { return graph(content, {}, "g.graph"); };
  EXPECT_EQ(metis("% c\n4 2\n3 4\n\n1\n% c\n1\n\n\n"), "metis 1-3 1-4 [1 2 3 4]");
  EXPECT_EQ(metis("3 3\r\n2 3 \r\n1 3 \r\n1 2 \r\n"), "metis 1-2 1-3 2-3 [1 2 3]");
  EXPECT_EQ(metis("2 1 011 2\n7 7 2 5\n8 8 1 5\n"), "metis 1-2:5 [1 2]");
  EXPECT_EQ(metis("1 2\n2 3\n3 4\n"), "edges 1-2 2-3 3-4");
  EXPECT_THAT(metis("4 3\n2 3 4\n1\n1\n"), refused("g.graph:1", "3 edges"));
  EXPECT_THAT(metis("4 2\n2\n3\n4\n1\n"), refused("g.graph:1", "both its nodes"));
}

TEST_F(Graphs, Pajek) {
  EXPECT_EQ(graph("*Vertices 3\n2 \"Bo *\"\n1 \"Ana Ruiz\" 0.1 0.2\n*Arcs\n1 2 2.5 c Red\n*Edges\n2 3\n"),
            "pajek 1-2:2.5 2-3:1 [1=Ana Ruiz 2=Bo * 3=3]");
  EXPECT_EQ(graph("*Network x\r\n*vertices 4\r\n*edgeslist\r\n1 2 3\r\n"), "pajek 1-2 1-3 [1 2 3 4]");
  EXPECT_EQ(graph("*Vertices 2\n*Edges\n1 2\n*Partition p\n*Vertices 2\n1\n1\n"), "pajek 1-2 [1 2]");
  EXPECT_EQ(graph("1 2\n", {}, "g.net"), "edges 1-2");
  EXPECT_THAT(graph("*Vertices 2\n*Edges\n1 2\n1 3\n"), refused("g:4", "from 1 to 2"));
  EXPECT_THAT(graph("*Vertices 2\n*Matrix\n0 1\n1 0\n"), refused("g:2", "matrix"));
}

TEST_F(Graphs, Gml) {
  EXPECT_EQ(
      graph("Creator \"x\"\ngraph\n[\n edge [ source 1 target 2 value 3 ]\n node [ id 1 label \"a &amp; &#233;\" ]\n"
            " node [ id 2 label \"b]\" graphics [ id 9 ] ] node [ id 0 ] ]\n"),
      "gml 1-2:3 [1=a & é 2=b] 0=0]");
  EXPECT_EQ(graph("graph [ node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 value 3 weight 4 ] ]"),
            "gml 1-2:4 [1 2]");
  EXPECT_THAT(graph("graph [\nnode [ id 1 ]\nedge [ source 1 target 2 ]\n]"), refused("g:3", "not declared"));
  EXPECT_THAT(graph("graph [\nnode [ id 1 ]\nedge [ source 1 target 1 ]\n"), refused("g:3", "truncated"));
}

TEST_F(Graphs, Graphml) {
  const std::string start =
      "<?xml version='1.0'?>\n<graphml><key id='w' for='edge' attr.name='weight'><default>2</default></key>"
      "<key id='n' for='node' attr.name='name'/><graph>\n<node id='a'><data key='n'>A &amp; B</data></node><node "
      "id='7'/>\n";
  EXPECT_EQ(
      graph(
          start +
          "<edge source='a' target='7'/><edge source='7' target='7'><data key='w'>.5</data></edge></graph></graphml>"),
      "graphml a-7:2 7-7:0.5 [a=A & B 7=7]");
  EXPECT_THAT(graph(start + "<edge source='a' target='b'/></graph></graphml>"), refused("g:4", "not declared"));
  EXPECT_THAT(graph(start + "<edge source='a' target='7'/>"), refused("g:4", "truncated"));
}

}  // namespace
}  // namespace commeval::input
