#include "cli/sandbox.hpp"

namespace commeval::test {
namespace {

using Help = Sandbox;

TEST_F(Help, AndTheManualCoverEachCommand) {
  const std::string overview = expect(0, {"--help"}).out;
  const std::string manual = expect(0, {"man"}).out;
  for (const std::string command : {"score", "show", "merge", "compare", "generate", "measures"}) {
    EXPECT_THAT(overview, HasSubstr("\n  " + command + " "));
    EXPECT_THAT(manual, HasSubstr(".SS \\&commeval " + command));
    EXPECT_THAT(expect(0, {command, "--help"}).out, testing::StartsWith("Usage: commeval " + command));
  }
  expect_refusal({"scroe"}, "no command is called 'scroe' (did you mean 'score'?)");
}

TEST_F(Help, ListsEveryMeasureThatScoreWrites) {
  const std::string listing = expect(0, {"measures"}).out;
  expect(0, score({"truth.txt", "--measures=all"}));
  const Rows rows = parse_csv(
      expect(0, {"show", "out.h5", "--format=csv", "--columns=counts,truth,graph,partitions,covers,quality"}).out);
  EXPECT_GT(rows.at(0).size(), 40U);
  for (const auto& [name, value] : rows[0]) EXPECT_THAT(listing, HasSubstr(" " + name + " "));
}

TEST_F(Help, CompletesCommandsOptionsAndValues) {
  folder.write("completion.sh", expect(0, {"completion", "bash"}).out);
  const auto offers = [&](const Words& typed) {
    const char* script =
        R"(. ./completion.sh; COMP_WORDS=("$0" "$@"); COMP_CWORD=$#; _commeval; echo "${COMPREPLY[*]}")";
    return folder.run(Words{"bash", "-c", script, "commeval"} + typed).out;
  };
  EXPECT_EQ(offers({"sc"}), "score\n");
  EXPECT_EQ(offers({"compare", "--acr"}), "--across\n");
  EXPECT_EQ(offers({"show", "--format", "j"}), "json\n");
  EXPECT_EQ(offers({"score", "--graph", "g"}), "\n");
}

}  // namespace
}  // namespace commeval::test
