#include <csignal>
#include <fstream>
#include <thread>

#include "cli/sandbox.hpp"

namespace commeval::test {
namespace {

using namespace std::chrono_literals;

class Rerun : public Sandbox {
 protected:
  /// A job that lasts long enough to be interrupted: a few files, each named many times.
  void write_long_job() const {
    constexpr size_t kLarger = 3000;
    folder.write("graph.txt", graph(0, kLarger));
    folder.write("truth.txt", partition(0, kLarger));
    std::string manifest = "path,run\n";
    for (unsigned run = 0; run < kLongRuns; ++run) {
      const std::string name = std::to_string(run % 7) + ".tsv";
      if (run < 7) folder.write(name, partition(run + 1, kLarger));
      manifest += name + "," + std::to_string(run) + "\n";
    }
    folder.write("runs.csv", manifest);
  }
  static constexpr unsigned kLongRuns = 250;

  static Words long_job(const std::string& output = "out.h5") {
    return score({"runs.csv", "--communities", "--bins=5"}, output);
  }

  /// The rows that `show` reports as scored.
  [[nodiscard]] size_t finished() const {
    const Outcome shown = folder.commeval({"show", "out.h5", "--filter=status=ok", "--columns=run", "--format=csv"});
    return parse_csv(shown.out).size();
  }

  /// Waits until the journals hold some rows.
  void await_rows() const {
    const auto deadline = std::chrono::steady_clock::now() + 60s;
    for (; std::chrono::steady_clock::now() < deadline; std::this_thread::sleep_for(200us)) {
      std::error_code gone;
      for (const auto& entry : std::filesystem::directory_iterator(folder / "out.h5.journal", gone)) {
        if (entry.path().extension() == ".log" && entry.file_size(gone) > 200'000) return;
      }
    }
    throw std::runtime_error("no rows appeared");
  }

  /// Adds a candidate that nobody writes to, so that the run cannot end before the test lets it.
  [[nodiscard]] Words stalled_job() const {
    EXPECT_EQ(folder.run({"mkfifo", "pipe"}).status, 0);
    return score({"--manifest=runs.csv", "pipe", "--communities", "--bins=5"});
  }
};

TEST_F(Rerun, ScoresOnlyNewChangedAndFailedCandidates) {
  write_runs(4);
  folder.write("runs/seed2.tsv", "");
  const Words job = score({kRuns, "--communities"});
  expect(1, job);
  write_runs(5);
  folder.write("runs/seed3.tsv", partition(33));
  EXPECT_THAT(expect(0, job, 2).out, testing::ContainsRegex("3 scored.* 2 kept"));
  expect(0, score({kRuns, "--communities"}, "fresh.h5"));
  EXPECT_EQ(digest("out.h5"), digest("fresh.h5"));

  const std::string before = folder.read("out.h5");
  EXPECT_THAT(expect(0, job).out, testing::ContainsRegex("0 scored.* 5 kept.*Best by nf1"));
  EXPECT_TRUE(folder.read("out.h5") == before);
  EXPECT_FALSE(exists("out.h5.journal"));
}

TEST_F(Rerun, KeepsRowsOfFilesThatAreGoneUnlessTold) {
  write_runs(3);
  const Words job = score({"runs/seed1.tsv", "runs/seed2.tsv"});
  expect(0, job);
  std::filesystem::remove(folder / "runs/seed1.tsv");
  EXPECT_THAT(expect(0, job + Words{"runs/seed3.tsv"}).err, HasSubstr("can no longer be read, such as runs/seed1.tsv"));
  EXPECT_EQ(column("status"), Words(3, "ok"));
  expect_refusal(score({kRuns}), "--prune");
  expect(0, score({kRuns, "--prune"}));
  EXPECT_EQ(column("seed"), (Words{"2", "3"}));
}

TEST_F(Rerun, FollowsAFileWhoseCandidatesChangeInNumber) {
  const auto write_table = [&](unsigned columns) {
    std::string text = "node";
    for (unsigned run = 0; run < columns; ++run) text += ",run" + std::to_string(run);
    for (size_t node = 0; node < kNodes; ++node) {
      text += "\n" + std::to_string(node + 1);
      for (unsigned run = 0; run < columns; ++run) text += "," + std::to_string(labels(run)[node]);
    }
    folder.write("table.csv", text + "\n");
  };
  for (const unsigned columns : {3U, 2U, 4U}) {
    write_table(columns);
    std::string names = "run0";
    for (unsigned run = 1; run < columns; ++run) names += ",run" + std::to_string(run);
    expect(0, score({"table.csv", "--label-column", names}));
    EXPECT_EQ(column("status"), Words(columns, "ok"));
    EXPECT_EQ(column("part").back(), "run" + std::to_string(columns - 1));
  }
}

TEST_F(Rerun, SaysWhatDiffersAndLeavesTheResults) {
  write_runs(2);
  expect(0, score({kRuns}));
  const std::string before = folder.read("out.h5");
  expect_refusal(score({kRuns, "--bins=7"}), "--bins is 7, not 50");
  expect_refusal(score({kRuns, "--restrict-to-truth"}), "--restrict-to-truth");
  expect_refusal(score({kRuns, "--measures=default,ami"}), "include ami");
  folder.write("truth.txt", partition(5));
  expect_refusal(score({kRuns}), "the truth truth.txt has changed", 2);
  folder.write("graph.txt", graph(5));
  expect_refusal(score({kRuns}), "the graph graph.txt has changed");
  EXPECT_TRUE(folder.read("out.h5") == before);
  EXPECT_THAT(expect(0, score({kRuns, "--overwrite"})).out, HasSubstr("2 scored"));
}

TEST_F(Rerun, ContinuesAfterASignal) {
  write_long_job();
  expect(0, long_job("whole.h5"));
  for (const auto& [signal, ranks] : {std::pair(SIGTERM, 1U), {SIGUSR1, 3U}}) {
    std::filesystem::remove(folder / "out.h5");
    Process run(commeval_command(long_job() + Words{"--threads=1", "--group-size", std::to_string(ranks)}, ranks),
                folder.path());
    await_rows();
    ranks == 1 ? run.signal(signal) : static_cast<void>(kill(run.children().back(), signal));
    const Outcome outcome = run.wait();
    if (outcome.status != 0) {  // On a busy machine the run may end before the signal comes.
      EXPECT_EQ(outcome.status, 75) << outcome.err;
      EXPECT_GT(finished(), 0U);
    }
    expect(0, long_job());
    EXPECT_EQ(digest("out.h5"), digest("whole.h5"));
  }
}

TEST_F(Rerun, LocksOutASecondRunAndStopsEvenInTheMiddleOfAStep) {
  write_long_job();
  Process first(commeval_command(stalled_job()), folder.path());
  await_rows();
  first.signal(SIGSTOP);
  expect_refusal(long_job(), "another run is writing it");
  first.signal(SIGCONT);
  while (finished() < kLongRuns) std::this_thread::sleep_for(10ms);
  first.signal(SIGTERM);
  EXPECT_EQ(first.wait().status, 75);
  EXPECT_THAT(expect(0, long_job()).out, HasSubstr("0 scored"));
}

TEST_F(Rerun, KeepsFinishedRowsWhenTheDiskIsFull) {
  write_long_job();
  expect(0, long_job("whole.h5"));
  const Outcome full = folder.run(Words{"prlimit", "--fsize=300000"} + commeval_command(long_job()));
  EXPECT_EQ(full.status, 2);
  EXPECT_THAT(full.err, HasSubstr("File too large"));
  const size_t kept = finished();
  EXPECT_GT(kept, 0U);
  EXPECT_THAT(expect(0, long_job()).out, HasSubstr(std::to_string(kept) + " kept"));
  EXPECT_EQ(digest("out.h5"), digest("whole.h5"));
}

/// COMMEVAL_KILLS sets how many runs are killed.
TEST_F(Rerun, LosesNothingToKillsAtRandomMoments) {
  const char* wanted = std::getenv("COMMEVAL_KILLS");
  write_long_job();
  const auto start = std::chrono::steady_clock::now();
  expect(0, long_job("whole.h5"));
  const auto duration = std::chrono::steady_clock::now() - start;
  const size_t expected = digest("whole.h5");
  std::mt19937 random(1);  // NOLINT(cert-*,*-random-generator-seed)
  size_t kept = 0;
  for (int kills = wanted != nullptr ? std::stoi(wanted) : 5; kills > 0;) {
    const size_t ranks = random() % 2 == 0 ? 1 : 2 + random() % 2;
    Process run(commeval_command(long_job() + Words{"--group-size", std::to_string(1 + random() % ranks)}, ranks),
                folder.path());
    for (int tries = 0; ranks > 1 && !exists("out.h5.journal/lock") && tries < 5000; ++tries)
      std::this_thread::sleep_for(1ms);
    std::this_thread::sleep_for(duration * (random() % 100) / 100);
    std::vector<pid_t> victims = run.children();
    if (!victims.empty() && random() % 2 == 0) victims = {victims[random() % victims.size()]};
    for (const pid_t victim : victims) kill(victim, SIGKILL);
    if (victims.empty()) run.signal(SIGKILL);
    const Outcome outcome = run.wait();
    ASSERT_THAT(outcome.status, testing::AnyOf(0, 128 + SIGKILL)) << outcome.err;
    kills -= outcome.status == 0 ? 0 : 1;
    ASSERT_GE(finished(), kept);
    kept = finished();
    if (kills > 0 && kept < kLongRuns) continue;
    EXPECT_THAT(expect(0, long_job()).out, HasSubstr(" " + std::to_string(kLongRuns - kept) + " scored"));
    ASSERT_EQ(digest("out.h5"), expected);
    ASSERT_FALSE(exists("out.h5.journal"));
    std::filesystem::remove(folder / "out.h5");
    kept = 0;
  }
}

}  // namespace
}  // namespace commeval::test
