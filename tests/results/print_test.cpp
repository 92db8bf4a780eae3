#include <bit>
#include <cmath>
#include <nlohmann/json.hpp>

#include "commeval/core/escape.hpp"
#include "commeval/results/finish.hpp"
#include "results/cells.hpp"
#include "results/tables.hpp"

namespace commeval::results {
namespace {

using Format = RecordPrinter::Format;

std::string records(Format format, const std::vector<Table>& tables) {
  std::string text;
  RecordPrinter printer(format, [&](std::string_view piece) { text += piece; });
  for (const Table& table : tables) printer.print(table);
  printer.finish();
  return text;
}

std::string aligned(const Table& table, const Query& query, size_t width) {
  std::string text;
  print_aligned(select(table, query), width, [&](std::string_view piece) { text += piece; });
  return text;
}

bool contains(const std::string& text, std::string_view piece) { return text.find(piece) != std::string::npos; }

TEST(Records, NumbersReadBackExactly) {
  std::mt19937_64 random(1);
  Reals values{0.1, 1.0 / 3, 5e-324, 1e300, 1e6, -3, 0x1p53};
  while (values.size() < 40'000) {
    if (const auto value = std::bit_cast<double>(random()); std::isfinite(value)) values.push_back(value);
  }
  const Table table{{{"x", "", values}}};
  const test::Rows csv = test::parse_csv(records(Format::kCsv, {table}));
  const auto json = nlohmann::json::parse(records(Format::kJson, {table.take({}), table, table}));
  ASSERT_EQ(csv.size(), values.size());
  ASSERT_EQ(json.size(), 2 * values.size());
  EXPECT_EQ(csv[4].at("x"), "1000000");
  for (size_t i = 0; i < values.size(); ++i) {
    ASSERT_EQ(std::strtod(csv[i].at("x").c_str(), nullptr), values[i]);
    ASSERT_EQ(json[i]["x"].get<double>(), values[i]);
  }
}

TEST(Records, UndefinedValuesAndEmptyTablesStayWellFormed) {
  const Table table{{{"x", "", Reals{kUndefined}}}};
  EXPECT_EQ(records(Format::kCsv, {table, table}), "x\n\"\"\n\"\"\n");
  EXPECT_EQ(records(Format::kJson, {table}), "[\n  {\"x\": null}\n]\n");
  EXPECT_EQ(records(Format::kCsv, {table.take({})}), "x\n");
  EXPECT_EQ(records(Format::kJson, {table.take({})}), "[]\n");
}

TEST(Records, TextStaysTextInASpreadsheet) {
  const Words cells{"=1+1", "@sum", "+a", "-a", " =b", "\tc", "-1", "-2.5e3", "-1+1", "a,\"b\"", "x;=y", "a-b"};
  EXPECT_EQ(records(Format::kCsv, {{{text_column("=h", cells)}}}),
            "'=h\n'=1+1\n'@sum\n'+a\n'-a\n' =b\n\"'\tc\"\n-1\n-2.5e3\n'-1+1\n\"a,\"\"b\"\"\"\n\"x;=y\"\na-b\n");
}

TEST(Records, JsonIsValidForAnyBytes) {
  const auto round_trip = [](const std::string& text) {
    std::string json;
    append_json_string(json, text);
    return nlohmann::json::parse(json).get<std::string>();
  };
  const std::string valid = std::string("a\"\\\n\x7F é 群 \xF0\x9F\x98\x80 \xC2\x9B") + '\0';
  EXPECT_EQ(round_trip(valid), valid);
  EXPECT_EQ(round_trip("caf\xE9"), "caf\xEF\xBF\xBD");
  std::mt19937_64 random(2);
  for (int trial = 0; trial < 20'000; ++trial) {
    std::string bytes(4, '\0');
    for (char& byte : bytes) byte = static_cast<char>(random() | (random() % 4 == 0 ? 0 : 0x80));
    ASSERT_NO_THROW(round_trip(bytes));
  }
}

Table wide_scores() {
  return scores_from(R"(candidate communities nodes unknown_nodes nf1 f1_mean modularity mdensity nmi ari
    /home/someone/studies/2015/lfr/results/louvain/seed1.clu 4 34 0 0.5 0.75 0.41979 0.0123456 1 0.00000012
    /home/someone/studies/2015/lfr/results/群群/seed1.clu 1200 34 3 0.25 - -0.05 0.002 0 0.5)");
}

TEST(Aligned, ShowsTheMainColumnsRounded) {
  EXPECT_EQ(aligned(wide_scores(), {}, 80),
            "candidate              unknown_nodes  communities     nf1  f1_mean  modularity\n"
            ".../louvain/seed1.clu              0            4  0.5000   0.7500      0.4198\n"
            ".../群群/seed1.clu                 3         1200  0.2500        -     -0.0500\n");
  const std::string unlimited = aligned(wide_scores(), {}, 0);
  for (const char* piece : {"/home/someone", "0.4198", "0.01235", "1.0000", "1.2e-07"}) {
    EXPECT_TRUE(contains(unlimited, piece)) << piece << " in\n" << unlimited;
  }
}

TEST(Aligned, FitsAnyWidthAndDropsNoColumnThatWasAskedFor) {
  for (size_t width = 30; width < 160; width += 3) {
    const std::string text = aligned(wide_scores(), {{}, {}, Words{}, {}, {}, {}, {"all"}}, width);
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) ASSERT_LE(display_width(line), width) << text;
    for (const Column& column : wide_scores().columns) ASSERT_TRUE(contains(text, column.name)) << text;
  }
}

TEST(Aligned, PrefersParametersToAMutilatedPath) {
  const Table scores = scores_from(R"(candidate @algorithm @seed communities nodes nf1
    louvain/with-a-very-long-name-for-its-folder/seed1.clu louvain 1 4 34 0.5
    infomap/with-a-very-long-name-for-its-folder/seed1.clu infomap 1 5 34 0.25)");
  EXPECT_EQ(aligned(scores, {}, 50),
            "algorithm  communities     nf1  seed\n"
            "louvain              4  0.5000     1\n"
            "infomap              5  0.2500     1\n");
}

TEST(Aligned, ShowsMeansWithTheirDeviationAndAShortCount) {
  const Table scores = scores_from("@algorithm communities nodes nf1\na 2 9 0.25\na 2 9 0.75\na 2 9 -\nb 3 9 0.5");
  EXPECT_EQ(aligned(scores, {{}, {"algorithm"}, {}, {}, {}, {}, {}}, 0),
            "algorithm  runs  missing  communities                 nf1\n"
            "a             3        0         2 ±0  0.5000 ±0.3536 (2)\n"
            "b             1        2         3     0.5000\n");
}

TEST(Aligned, SpellsOutControlCharacters) {
  EXPECT_EQ(aligned({{text_column("candidate", {"a\x1b[2J\nb"})}}, {}, 0), "candidate\na\\x1b[2J\\x0ab\n");
}

TEST(Closing, ShowsTheBestTheFrontierAndMisfitNodes) {
  Table scores =
      scores_from(R"(candidate communities unassigned_nodes unknown_nodes f1_mean truth_coverage nf1 modularity mdensity
    a 2 0 0 0.5 1 0.25 0.5 0.125
    b 4 3 0 0.75 1 0.5 0.25 0.375
    c 9 0 0 - - - 0.125 0.125)");
  add_frontiers(scores);
  EXPECT_EQ(closing_summary(scores, 0),
            "Best by nf1:\n"
            "candidate  communities     nf1  f1_mean  truth_coverage  unassigned_nodes  modularity\n"
            "b                    4  0.5000   0.7500          1.0000                 3      0.2500\n"
            "a                    2  0.2500   0.5000          1.0000                 0      0.5000\n"
            "\n"
            "Modularity/MDensity frontier:\n"
            "candidate  communities  modularity  mdensity  alpha_min  alpha_max  unassigned_nodes     nf1\n"
            "a                    2      0.5000    0.1250     0.5000     1.0000                 0  0.2500\n"
            "b                    4      0.2500    0.3750     0.0000     0.5000                 3  0.5000\n"
            "\n"
            "Graph nodes left out: 3 in 1 of 3 candidates\n"
            "Nodes that neither graph nor truth has: none\n");
}

}  // namespace
}  // namespace commeval::results
