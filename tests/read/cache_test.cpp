// The column cache, through the real program. It must never serve a stale or torn table.
#include <gtest/gtest.h>

#include <csignal>
#include <format>
#include <fstream>
#include <thread>

#include "base/text.hpp"
#include "mcp/client.hpp"
#include "support/processes.hpp"
#include "support/workdir.hpp"

namespace sleuth::test {
namespace {

namespace fs = std::filesystem;

constexpr int row_count = 20'000;

/// Just large enough to be cached.
std::string large_csv(int amount) {
  std::string text = "id,day,amount,remark\n";
  for (int row = 0; row < row_count; ++row) text += std::format("{},03/04/2025,{},{:x<400}\n", row, amount, row % 7);
  return text;
}

class ColumnCache : public testing::Test {
 protected:
  ColumnCache() { work.environment["SLEUTH_CACHE"] = folder; }

  [[nodiscard]] static Words summing(const Words& more = {}) {
    Words words{"aggregate", "big.csv", "--metrics", "amount:sum"};
    for (const std::string& word : more) words.push_back(word);
    return words;
  }
  [[nodiscard]] static int amount_in(const Outcome& outcome) {
    return outcome.json().at("rows").at(0).at(0).get<int>() / row_count;
  }
  [[nodiscard]] int amount(const Words& more = {}) const { return amount_in(work.run(summing(more))); }

  [[nodiscard]] std::vector<fs::path> entries() const {
    std::error_code absent;
    const fs::directory_iterator listing(folder / "columns", absent);
    return {begin(listing), end(listing)};
  }
  /// Changes when the entry is written again.
  [[nodiscard]] fs::file_time_type written() const { return fs::last_write_time(entries().at(0) / "key"); }

  static void overwrite(const fs::path& file, std::uintmax_t at, std::string_view bytes) {
    std::fstream(file, std::ios::in | std::ios::out | std::ios::binary).seekp(static_cast<std::streamoff>(at)) << bytes;
  }

  void lose_values_without_a_trace() const {
    const fs::path values = entries().at(0) / "0";
    const auto modified = fs::last_write_time(values);
    overwrite(values, 4096, std::string(4096, '\0'));
    fs::last_write_time(values, modified);
  }

  Workdir work;
  fs::path folder = work.path() / "cache";
  fs::path source = work.write("big.csv", large_csv(1));
};

TEST_F(ColumnCache, ALaterCallSaysTheSameWithoutReadingAgain) {
  const Outcome first = work.run({"profile", "big.csv"});
  const auto stamp = written();
  EXPECT_EQ(work.run({"profile", "big.csv"}).out, first.out);
  EXPECT_TRUE(first.json().contains("notes"));
  EXPECT_EQ(amount(), 1);
  EXPECT_EQ(work.run({"describe", source}).json().at("path"), source.string());
  EXPECT_EQ(entries().size(), 1);
  EXPECT_EQ(written(), stamp);
}

TEST_F(ColumnCache, HoldsAllOfANarrowFileFromTheFirstCall) {
  ASSERT_EQ(amount(), 1);
  const auto stamp = written();
  EXPECT_EQ(work.run({"count", "big.csv", "--where", "id < 5"}).json().at("count"), 5);
  EXPECT_EQ(written(), stamp);
}

class WideColumnCache : public ColumnCache {
 protected:
  WideColumnCache() {
    std::string wide = "id,amount,remark";
    for (int column = 0; column < 19; ++column) wide += std::format(",n{}", column);
    for (int row = 0; row < row_count; ++row) {
      wide += std::format("\n{},1,{:x<900}", row, row % 7);
      for (int column = 0; column < 19; ++column) wide += std::format(",{}", 1000 + (row * 31 + column * 17) % 9000);
    }
    work.write("big.csv", wide);
  }

  [[nodiscard]] bool is_whole() const { return work.run({"cache", "--json"}).json().at("size_bytes") > 20 * row_count; }

  /// Reads one column while the cache is too small for the file, so that nothing is left running.
  Outcome cache_one_column() {
    work.environment["SLEUTH_CACHE_MB"] = "10";
    const Outcome outcome = work.run(summing());
    work.environment.erase("SLEUTH_CACHE_MB");
    return outcome;
  }
};

TEST_F(WideColumnCache, IsCompletedInTheBackgroundWithTheSameOptions) {
  const Words options{"--type", "n1=text", "--type", "n2=text", "--header-row", "1", "--keep-totals"};
  ASSERT_EQ(amount(options), 1);
  ASSERT_TRUE(eventually([&] { return is_whole(); }));
  const auto stamp = written();
  Words describing{"describe", "big.csv"};
  describing.append_range(options);
  EXPECT_EQ(work.run(describing).json().at("schema").at(5).at("type"), "VARCHAR");
  EXPECT_EQ(entries().size(), 1);
  EXPECT_EQ(written(), stamp);
}

TEST_F(WideColumnCache, GainsTheColumnsThatACallWants) {
  const Outcome first = cache_one_column();
  work.environment["SLEUTH_CACHE_MB"] = "10";
  const Words counting{"count", "big.csv", "--where", "id < 5"};
  EXPECT_EQ(work.run(counting).json().at("count"), 5);
  EXPECT_FALSE(is_whole());
  const auto stamp = written();
  EXPECT_EQ(work.run(summing()).out, first.out);
  EXPECT_EQ(work.run(counting).json().at("count"), 5);
  EXPECT_EQ(written(), stamp);
}

TEST_F(WideColumnCache, IsCompletedByACallThatWantsEveryColumn) {
  const Outcome first = cache_one_column();
  EXPECT_FALSE(is_whole());
  EXPECT_EQ(work.run({"sample", "big.csv"}).json().at("schema").size(), 22);
  EXPECT_TRUE(is_whole());
  const auto stamp = written();
  EXPECT_EQ(work.run({"describe", "big.csv"}).json().at("schema").size(), 22);
  EXPECT_EQ(work.run(summing()).out, first.out);
  EXPECT_EQ(written(), stamp);
}

TEST_F(WideColumnCache, IsNotFilledAgainOnceCleared) {
  for (int wait = 0; wait < 100; wait = 3 * wait + 2) {
    cache_one_column();
    const auto completing = work.start({"cache", "complete", "big.csv"});
    std::this_thread::sleep_for(std::chrono::milliseconds(wait));
    work.run({"cache", "clear"});
    completing->finish();
    EXPECT_FALSE(is_whole()) << wait;
  }
}

TEST_F(ColumnCache, ChangesNoEnvelope) {
  ASSERT_EQ(work.run({"describe", "big.csv"}).status, 0);
  for (Words call : std::vector<Words>{{"count"},
                                       {"distinct", "--column", "day"},
                                       {"profile", "--column", "id", "--type", "amount=text"},
                                       {"aggregate", "--metrics", "amuont:sum"},
                                       {"count", "--where", "remrak = ''"},
                                       {"count", "--where", "big::VARCHAR LIKE '%3xx%'"},
                                       {"filter", "--columns", "id", "--where", "remark LIKE '3%'", "--limit", "2"},
                                       {"find-duplicates", "--columns", ","}}) {
    call.insert(call.begin() + 1, "big.csv");
    const std::string cached = work.run(call).out;
    call.emplace_back("--no-cache");
    EXPECT_EQ(work.run(call).out, cached);
  }
}

TEST_F(ColumnCache, LeavesLongTextsInTheirFile) {
  const auto text_of = [](int row) { return std::format("{0} said \"{0:x<4000}\"", row); };
  std::string text = "id,remark\n";
  for (int row = 0; row < 8200; ++row)
    text += std::format("{},\"{}\"\n", row, base::replace_all(text_of(row), "\"", "\"\""));
  work.write("prose.csv", text);
  for (const int row : {3, 8199}) {
    const std::string sql = std::format("SELECT id FROM prose WHERE remark = '{}'", text_of(row));
    EXPECT_EQ(work.run({"query", "prose.csv", sql}).json().at("rows").dump(), std::format("[[{}]]", row));
  }
  EXPECT_LT(work.run({"cache", "--json"}).json().at("size_bytes"), 1'000'000);
}

TEST_F(ColumnCache, IsReadButNeverWrittenByTheMcpServer) {
  const auto remarks = [&] {
    McpClient client(work);
    client.initialize();
    return client.call("distinct", {{"path", "big.csv"}, {"column", "remark"}}).at("structuredContent");
  };
  EXPECT_EQ(remarks().at("total_distinct"), 7);
  EXPECT_FALSE(fs::exists(folder));

  work.run({"describe", "big.csv"});
  const auto used = fs::last_write_time(entries().at(0));
  EXPECT_EQ(remarks().at("total_distinct"), 7);
  EXPECT_EQ(fs::last_write_time(entries().at(0)), used);
  lose_values_without_a_trace();
  EXPECT_EQ(remarks().at("error"), "a cached table is damaged");
}

TEST_F(ColumnCache, KeepsTheStatisticsOfParquet) {
  for (const int amount : {1, 2}) {
    const std::string sql = std::format("SELECT {} AS amount, md5(range::VARCHAR) AS code FROM range(60000)", amount);
    ASSERT_EQ(work.run({"query", "-", sql, "--export", "big.parquet"}, "a\n1\n").status, 0);
    const Outcome first = work.run({"profile", "big.parquet"});
    const auto stamp = written();
    EXPECT_EQ(first.json().at("columns").at(0).at("max"), amount);
    EXPECT_EQ(work.run({"profile", "big.parquet"}).out, first.out);
    EXPECT_EQ(written(), stamp);
  }
}

TEST_F(ColumnCache, IsPrivate) {
  ASSERT_EQ(amount(), 1);
  for (const auto& entry : fs::recursive_directory_iterator(folder))
    EXPECT_EQ(entry.status().permissions() & ~fs::perms::owner_all, fs::perms::none) << entry.path();
}

TEST_F(ColumnCache, SeesARewriteOfTheSameSizeAndTime) {
  for (int value = 2; value < 5; ++value) {
    const auto modified = fs::last_write_time(source);
    work.write("big.csv", large_csv(value));
    fs::last_write_time(source, modified);
    EXPECT_EQ(amount(), value);
    EXPECT_EQ(entries().size(), 1);
  }
}

TEST_F(ColumnCache, KeepsReadingOptionsApart) {
  for (int round = 0; round < 2; ++round) {
    for (const auto& [order, day] : {std::pair{"dmy", "2025-04-03"}, {"mdy", "2025-03-04"}}) {
      const Outcome outcome = work.run({"profile", "big.csv", "--column", "day", "--date-order", order});
      EXPECT_EQ(outcome.json().at("min"), day);
    }
  }
  EXPECT_EQ(entries().size(), 2);
}

TEST_F(ColumnCache, LeavesOutSmallFilesPipesAndCallsThatAskSo) {
  work.write("small.csv", "a,b\n1,2\n");
  EXPECT_EQ(work.run({"describe", "small.csv"}).status, 0);
  EXPECT_EQ(work.run({"describe", "-"}, large_csv(1)).status, 0);
  EXPECT_EQ(amount({"--no-cache"}), 1);
  EXPECT_FALSE(fs::exists(folder));
}

TEST_F(ColumnCache, DropsAnEntryOnceItsSourceIsGone) {
  ASSERT_EQ(amount(), 1);
  fs::remove(source);
  work.write("small.csv", "a,b\n1,2\n");
  work.run({"describe", "small.csv"});
  EXPECT_TRUE(entries().empty());
}

TEST_F(ColumnCache, DropsTheLeastRecentlyUsedBeyondItsLimit) {
  std::string text = "id,remark\n";
  for (int row = 0; row < row_count; ++row) text += std::format("{0},{0:x<450}\n", row);
  work.environment["SLEUTH_CACHE_MB"] = "20";
  for (const char* name : {"a.csv", "b.csv", "c.csv"}) work.write(name, text);
  for (const char* name : {"a.csv", "b.csv", "a.csv", "c.csv"}) work.run({"describe", name});
  const base::Json kept = work.run({"cache", "--json"}).json().at("columns");
  ASSERT_EQ(kept.size(), 2);
  EXPECT_EQ(kept[0].at("files").at(0), (work.path() / "c.csv").string());
  EXPECT_EQ(kept[1].at("files").at(0), (work.path() / "a.csv").string());
}

TEST_F(ColumnCache, ClearRemovesOnlyItsOwn) {
  ASSERT_EQ(amount(), 1);
  const fs::path foreign = work.write("cache/columns/notes.txt", "mine");
  EXPECT_TRUE(work.run({"cache"}).out.contains(source.string()));
  EXPECT_TRUE(work.run({"cache", "clear"}).out.starts_with("Removed 1 cached input"));
  EXPECT_EQ(entries(), std::vector{foreign});
}

TEST_F(ColumnCache, SurvivesAKillAtAnyMoment) {
  for (int wait = 1; wait < 400; wait *= 2) {
    fs::remove_all(folder);
    const auto running = work.start({"describe", "big.csv"});
    std::this_thread::sleep_for(std::chrono::milliseconds(wait));
    running->process().signal(SIGKILL);
    running->finish();
    EXPECT_EQ(amount(), 1) << wait;
  }
}

TEST_F(ColumnCache, SweepsAwayADraftThatAKillLeft) {
  const fs::path draft = work.write("cache/columns/draft-abcdef/0", "values").parent_path();
  fs::last_write_time(draft, fs::last_write_time(draft) - std::chrono::hours(1));
  EXPECT_EQ(amount(), 1);
  EXPECT_FALSE(fs::exists(draft));
}

TEST_F(ColumnCache, ServesManyProcessesAtOnce) {
  std::vector<std::unique_ptr<Running>> all(6);
  for (auto& running : all) running = work.start(summing());
  work.run({"cache", "clear"});
  for (const auto& running : all) EXPECT_EQ(amount_in(running->finish()), 1);
  EXPECT_EQ(amount(), 1);
  EXPECT_EQ(entries().size(), 1);
}

TEST_F(ColumnCache, ReadsAgainPastADamagedFile) {
  ASSERT_EQ(amount(), 1);
  for (const char* name : {"0", "tables", "key", "sources"}) {
    const fs::path file = entries().at(0) / name;
    overwrite(file, fs::file_size(file) / 2, std::string(40, '\x7F'));
    EXPECT_EQ(amount(), 1) << name;
    fs::resize_file(file, fs::file_size(file) / 2);
    EXPECT_EQ(amount(), 1) << name;
    fs::remove(file);
    EXPECT_EQ(amount(), 1) << name;
  }
}

TEST_F(ColumnCache, SaysSoWhenValuesAreLostWithoutATrace) {
  work.run({"describe", "big.csv"});
  lose_values_without_a_trace();
  const Outcome outcome = work.run({"query", "big.csv", "SELECT max(COLUMNS(*)) FROM big"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.json().at("error"), "a cached table is damaged");
  EXPECT_EQ(outcome.json().at("hint"), "run `sleuth cache clear`");
}

// Permissions would not stop root.
TEST_F(ColumnCache, PassesOverAFolderThatCannotBeWritten) {
  for (const fs::path& unwritable : {source / "cache", fs::path("/proc/self")}) {
    work.environment["SLEUTH_CACHE"] = unwritable;
    EXPECT_EQ(amount(), 1);
  }
}

TEST_F(ColumnCache, PassesOverAFullDisk) {
  fs::create_directory(folder);
  base::Launch launch = work.launch(summing());
  const Words on_a_tiny_disk{
      "unshare",
      "--mount",
      "--map-root-user",
      "sh",
      "-c",
      R"(mount -t tmpfs -o size=16k tmpfs "$SLEUTH_CACHE" && echo mounted >&2 && exec "$0" "$@")"};
  launch.command.insert_range(launch.command.begin(), on_a_tiny_disk);
  const Outcome outcome = Running(launch, "").finish();
  if (!outcome.err.starts_with("mounted")) GTEST_SKIP() << "this machine lets no user mount a disk";
  EXPECT_EQ(amount_in(outcome), 1);
}

}  // namespace
}  // namespace sleuth::test
