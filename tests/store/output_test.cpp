#include <sys/resource.h>

#include <csignal>

#include "commeval/core/parallel.hpp"
#include "store/hdf5.hpp"
#include "store/in_folder.hpp"

namespace commeval::store {
namespace {

namespace fs = std::filesystem;
using sample::refuses;
using sample::texts;

using Storing = InFolder;
using Restart = InFolder;
using Refusal = InFolder;

/// Reads through HDF5's own filter, not the store's.
std::vector<u64> read_plainly(const std::string& path, const char* name) {
  const h5::Id file = h5::open_file(path);
  const h5::Id dataset = h5::open_object(file, name);
  std::vector<u64> values(static_cast<size_t>(H5Sget_simple_extent_npoints(h5::Id(H5Dget_space(dataset)))));
  h5::call(H5Dread, dataset, H5T_NATIVE_UINT64, H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data());
  return values;
}

/// Makes writes past `bytes` of any file fail, as on a full disk.
class FileSizeLimit {
 public:
  explicit FileSizeLimit(rlim_t bytes) {
    std::signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit{bytes, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  FileSizeLimit(const FileSizeLimit&) = delete;
  FileSizeLimit& operator=(const FileSizeLimit&) = delete;
  ~FileSizeLimit() { setrlimit(RLIMIT_FSIZE, &before_); }

 private:
  rlimit before_{};
};

TEST_F(Storing, KeepsEveryValueInThePlansOrder) {
  for (const size_t entries : {1U, 12U, 9000U}) {
    const Plan plan = sample::plan(entries);
    sample::run(path, plan, 3, entries, true);
    const Reader reader(path);
    const Table scores = reader.scores();
    std::vector<u64> plane, line, sizes, offsets{0};
    size_t row = 0;
    for (const Entry& entry : plan.entries) {
      for (u32 index = 0; index < sample::levels(entry.key); ++index, ++row) {
        const Result result = sample::result(entry.key, index);
        ASSERT_EQ(scores.at("candidate").text(row), entry.candidate);
        ASSERT_EQ(scores.at("level").integers()[row], index + 1);
        ASSERT_EQ(scores.at("algorithm").text(row), entry.parameters[1]);
        ASSERT_EQ(scores.at("modularity").reals()[row], result.values[2]);
        plane.insert(plane.end(), result.precision_recall.begin(), result.precision_recall.end());
        line.insert(line.end(), result.f1.begin(), result.f1.end());
        for (const CommunityRow& community : result.communities.rows) sizes.push_back(community.size);
        offsets.push_back(sizes.size());
      }
    }
    EXPECT_EQ(scores.rows(), row);
    EXPECT_EQ(read_plainly(path, "histograms/precision_recall"), plane);
    EXPECT_EQ(read_plainly(path, "histograms/f1"), line);
    EXPECT_EQ(read_plainly(path, "communities/size"), sizes);
    EXPECT_EQ(read_plainly(path, "communities/offset"), offsets);
    EXPECT_EQ(reader.sources().at("warnings").text(0), "one\ntwo");
    EXPECT_EQ(reader.datasets().at("graph").text(1), "second.txt");
    EXPECT_FALSE(fs::exists(path + ".journal"));
  }
}

TEST_F(Storing, StreamsCandidatesWithManyBlocksOfCommunities) {
  const Plan plan = sample::plan(2);
  Result large = sample::result(100, 0, 300'000);
  large.communities.labels.back().assign(60'000, 'x');  // Padding all labels to this would take gigabytes.
  ASSERT_GT(large.communities.rows.size(), 70'000U);
  {
    Output output(path, false);
    Journal journal(path, output.begin(plan), 0);
    sample::append_datasets(journal, plan);
    journal.append(sample::row(100), large);
    sample::append_entry(journal, 101);
    journal.close();
    sample::finish(output);
  }
  sample::run(path, sample::plan(3));  // Copies them from the first file.
  Table rows;
  Reader(path).read_communities(0, [&](const Table& block) { rows.extend(block); });
  EXPECT_EQ(texts(rows, "label"), large.communities.labels);
  EXPECT_EQ(texts(rows, "match"), large.communities.matches);
  EXPECT_LT(fs::file_size(path), 10U << 20);
  EXPECT_EQ(rows.at("f1").reals().back(), large.communities.rows.back().f1);
}

TEST_F(Storing, TakesAppendsFromManyThreads) {
  const Plan plan = sample::plan(200);
  {
    Output output(path, false);
    Journal journal(path, output.begin(plan), 0);
    sample::append_datasets(journal, plan);
    parallel_for(plan.entries.size(), [&](size_t i) { sample::append_entry(journal, plan.entries[i].key); });
    journal.sync();
    journal.close();
    sample::finish(output);
  }
  sample::run(folder / "plain.h5", plan);
  expect_same_results("results.h5", "plain.h5");
}

TEST_F(Storing, LeavesOutPartitionMeasuresWithoutSuchATruth) {
  Plan plan = sample::plan(2);
  plan.schema.measures.back().needs_partition_truth = true;
  sample::run(path, plan);
  EXPECT_EQ(Reader(path).scores().find("mdensity"), nullptr);
  EXPECT_EQ(sample::run(path, plan), 0U);
}

TEST(Parameters, AreNumericOnlyIfNothingIsLost) {
  const auto type_of = [](const Words& words) {
    Texts values;
    for (const std::string& word : words) values.push_back(word);
    return parameter_column("p", values).values.index();
  };
  EXPECT_EQ(type_of({"1", "-7", "007", "9007199254740993"}), Values(Integers{}).index());
  for (const Words& words : {Words{"1", "0.5", "1e-3"}, Words{"1", ""}})
    EXPECT_EQ(type_of(words), Values(Reals{}).index());
  for (const char* other : {"a", "nan", "inf", "1 ", "0x1", "18446744073709551615"}) {
    EXPECT_EQ(type_of({"1", other}), Values(Texts{}).index()) << other;
  }
}

TEST_F(Restart, ScoresOnlyWhatIsMissingAndEqualsAnUnbrokenRun) {
  sample::run(path, sample::plan(8));
  const Plan plan = sample::plan(30);
  EXPECT_EQ(sample::run(path, plan, 2, 5), 5U);
  EXPECT_TRUE(Reader(path).is_unfinished());
  EXPECT_EQ(std::ranges::count(texts(Reader(path).scores(), "status"), "pending"), 17);
  EXPECT_EQ(sample::run(path, plan, 7, 10), 10U);
  EXPECT_EQ(sample::run(path, plan, 3), 7U);
  sample::run(folder / "plain.h5", plan);
  expect_same_results("results.h5", "plain.h5");
}

TEST_F(Restart, KeepsWhatPrecedesATornOrDamagedByte) {
  const Plan plan = sample::plan(6);
  sample::run(path, plan, 1, 5);
  const std::string name = journal_file(".log");
  const std::string whole = folder.read(name);
  const auto rows_kept = [&](const std::string& bytes) {
    folder.write(name, bytes);
    const Earlier earlier(path);
    size_t rows = 0;
    for (const Entry& entry : plan.entries) rows += earlier.progress(entry.key).scored.size();
    return rows;
  };
  EXPECT_EQ(rows_kept(whole + std::string(100, '\0')), 7U);
  size_t before = 0;
  for (size_t size = 0; size < whole.size(); size += 5) {
    const size_t kept = rows_kept(whole.substr(0, size));
    ASSERT_TRUE(kept == before || kept == before + 1) << size;
    std::string damaged = whole;
    damaged[size] ^= 0x40;
    ASSERT_EQ(rows_kept(damaged), kept) << size;
    before = kept;
  }
  EXPECT_EQ(before, 6U);
  sample::run(path, plan);
  sample::run(folder / "plain.h5", plan);
  expect_same_results("results.h5", "plain.h5");
}

TEST_F(Restart, IgnoresJournalsThatTheResultsFileAlreadyHolds) {
  sample::run(path, sample::plan(6), 1, 5);
  fs::copy(path + ".journal", folder / "copy");
  sample::run(path, sample::plan(6));
  fs::rename(folder / "copy", path + ".journal");
  EXPECT_FALSE(Reader(path).is_unfinished());
  EXPECT_EQ(sample::run(path, sample::plan(6)), 0U);
  EXPECT_FALSE(fs::exists(path + ".journal"));
}

TEST_F(Restart, ContinuesAnInterruptedOverwriteWithoutTheOldRows) {
  Plan plan = sample::plan(6);
  sample::run(path, plan);
  const std::string old = folder.read("results.h5");
  plan.schema.settings[0].value = "none";
  sample::run(path, plan, 1, 2, true);
  EXPECT_EQ(folder.read("results.h5"), old);
  EXPECT_EQ(sample::run(path, plan), 4U);
}

TEST_F(Restart, ReplacesFailedRowsAndThoseOfAChangedFile) {
  const Plan plan = sample::plan(5);
  sample::run(path, plan);
  const auto rerun = [&](const std::vector<RowRecord>& rows) {
    Output output(path, false);
    Journal journal(path, output.begin(plan), 0);
    sample::append_datasets(journal, plan);
    for (const RowRecord& row : rows) journal.append(row, row.error.empty() ? sample::result(row.key) : Result{});
    journal.close();
    return sample::finish(output);
  };
  RowRecord failed;
  failed.key = 104;
  failed.error = "runs/4.clu:3: bad";
  const Table scores = rerun({failed});
  EXPECT_EQ(texts(scores, "status"), (Words{"ok", "ok", "ok", "ok", "failed"}));
  EXPECT_EQ(texts(scores, "modularity").back(), "");
  EXPECT_FALSE(Earlier(path).progress(104).complete);

  EXPECT_EQ(rerun({sample::row(104, 2), sample::row(104, 0), sample::row(104, 1)}).rows(), 7U);
  EXPECT_TRUE(Earlier(path).progress(104).complete);

  RowRecord changed = sample::row(104, 0);
  changed.stamp = 8;
  EXPECT_TRUE(refuses([&] { rerun({changed}); }, "the journals lack 1"));
  EXPECT_EQ(Earlier(path).progress(104).scored, std::vector<u32>{0});
  EXPECT_EQ(Earlier(path).rows_outside(sample::plan(3)), 2U);
}

TEST_F(Restart, SaysWhichSettingsDiffer) {
  sample::run(path, sample::plan(3));
  const auto check = [&](const std::function<void(Plan&)>& change, std::string_view words) {
    Plan plan = sample::plan(3);
    change(plan);
    EXPECT_TRUE(refuses([&] { sample::run(path, plan); }, words));
  };
  check([](Plan& plan) { plan.schema.bins = 9; }, "--bins is 9, not 7");
  check([](Plan& plan) { plan.schema.communities = false; }, "--communities is off, not on");
  check([](Plan& plan) { plan.schema.settings.clear(); }, "--weights is unset, not auto");
  check([](Plan& plan) { plan.schema.measures[3].name = "ami"; }, "include ami; the measures lack mdensity");
  check([](Plan& plan) { plan.shard = {1, 2}; }, "--shard is 1/2, not 0/1");
  EXPECT_FALSE(fs::exists(path + ".journal"));
}

TEST_F(Restart, NeverMixesRowsOfTwoGraphs) {
  sample::run(path, sample::plan(2));
  Output output(path, false);
  Journal journal(path, output.begin(sample::plan(3)), 0);
  journal.append(sample::dataset("first", 2));
  sample::append_entry(journal, 102);
  journal.close();
  EXPECT_TRUE(refuses([&] { sample::finish(output); }, "the graph first.txt has changed"));
}

TEST_F(Refusal, ASecondRunOnTheSameOutput) {
  fs::create_directory_symlink(folder.path(), folder / "alias");
  const Output first(path, false);
  EXPECT_TRUE(
      refuses([&] { const Output second(folder / "alias/results.h5", true); }, "another run is writing it (process"));
}

TEST_F(Refusal, FilesThatAreNotOurs) {
  folder.write("notes.txt", "1 2\n");
  h5::create_file(folder / "other.h5").close();
  sample::run(path, sample::plan(2));
  folder.write("cut.h5", folder.read("results.h5").substr(0, 5000));
  const auto check = [&](const std::string& name, std::string_view words) {
    EXPECT_TRUE(refuses([&] { const Output output(folder / name, true); }, words));
    EXPECT_TRUE(refuses([&] { const Reader reader(folder / name); }, words));
    EXPECT_FALSE(fs::exists(folder / (name + ".journal")));
  };
  check("notes.txt", "is not a commeval results file");
  check("other.h5", "is HDF5, but not");
  check("cut.h5", "is damaged");
  check(".", "is a folder");
  EXPECT_TRUE(refuses([&] { const Output output(folder / "notes.txt/results.h5", false); }, "cannot write in"));
}

TEST_F(Refusal, AParameterThatHdf5CannotNameBeforeAnyWork) {
  Plan plan = sample::plan(1);
  plan.parameters[0] = "edges/s";
  EXPECT_TRUE(refuses([&] { Earlier(path).check(plan); }, "'edges/s' cannot name a column"));
}

TEST_F(Refusal, JournalsBesideAnotherRunsFile) {
  Plan other = sample::plan(2);
  other.schema.settings.clear();
  sample::run(folder / "other.h5", other);
  sample::run(path, sample::plan(2));
  sample::run(path, sample::plan(4), 1, 1);
  fs::rename(folder / "other.h5", path);
  EXPECT_TRUE(refuses([&] { const Earlier earlier(path); }, "does not belong with the journals"));
}

TEST_F(Refusal, ALaterFormat) {
  sample::run(path, sample::plan(2));
  {
    const h5::Id file(H5Fopen(path.c_str(), H5F_ACC_RDWR, H5P_DEFAULT));
    h5::call(H5Adelete, file, "format_version");
    h5::write_attribute(file, "format_version", u64{2});
  }
  EXPECT_TRUE(refuses([&] { const Reader reader(path); }, "has format version 2"));
}

TEST_F(Refusal, AFullDiskLosesNothing) {
  sample::run(path, sample::plan(3));
  const std::string old = folder.read("results.h5");
  const Plan plan = sample::plan(60);
  for (const rlim_t bytes : {100U, 10'000U, 30'000U, 50'000U, 70'000U}) {
    const FileSizeLimit limit(bytes);
    EXPECT_TRUE(refuses([&] { sample::run(path, plan); }, "cannot write: File too large")) << bytes;
  }
  EXPECT_EQ(folder.read("results.h5"), old);
  EXPECT_EQ(sample::run(path, plan), 0U);
  sample::run(folder / "plain.h5", plan);
  expect_same_results("results.h5", "plain.h5");
}

TEST_F(Storing, ReadsAndContinuesARepackedFile) {
  sample::run(folder / "plain.h5", sample::plan(300));
  ASSERT_EQ(folder.run({"h5repack", "-f", "SHUF", "-f", "GZIP=6", "plain.h5", "results.h5"}).status, 0);
  EXPECT_EQ(sample::run(path, sample::plan(300)), 0U);
  expect_same_results("results.h5", "plain.h5");
}

TEST_F(Storing, KeepsAComparisonApartFromScores) {
  Texts names;
  for (const char* name : {"a", "b"}) names.push_back(name);
  const std::vector<double> values{1, 0.25, 0.5, 1};
  write_comparison(path, {{{{"candidate", "path", names}}}, {{{"f1a", "F1"}, values}}, {}}, {});
  EXPECT_EQ(Reader(path).matrix("").values, values);
  EXPECT_TRUE(refuses([&] { std::ignore = Reader(path).matrix("nmi"); }, "only f1a"));
  EXPECT_TRUE(refuses([&] { sample::run(path, sample::plan(1)); }, "holds a comparison"));
  sample::run(path, sample::plan(1), 1, 1, true);
  EXPECT_TRUE(refuses([&] { check_replaceable(path); }, "holds scores"));
}

}  // namespace
}  // namespace commeval::store
