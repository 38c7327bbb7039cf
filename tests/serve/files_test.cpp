#include <gmock/gmock.h>

#include <csignal>
#include <filesystem>

#include "serve/client.hpp"
#include "support/processes.hpp"

namespace sleuth::test {
namespace {

namespace fs = std::filesystem;
using base::Json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class NotebookFiles : public testing::Test {
 protected:
  /// The names of all files in the working, home and temporary folders.
  [[nodiscard]] Words on_disk() const {
    Words names;
    std::error_code vanished;
    for (fs::recursive_directory_iterator at(dir.path().parent_path(), vanished), end; at != end;
         at.increment(vanished)) {
      if (at->is_regular_file(vanished)) names.push_back(at->path().filename());
    }
    return names;
  }
  [[nodiscard]] Json tables() const { return client.call("state").json()["tables"]; }

  Workdir dir;
  NotebookClient client{dir};
};

TEST_F(NotebookFiles, ANameIsNeverAPathOrAGlob) {
  const std::vector<std::pair<std::string, std::string>> names{
      {"..%2F..%2F..%2Fwork%2Fout.csv", "out.csv"},
      {"C:%5Cdata%5Cq1.csv", "q1.csv"},
      {"..", "upload"},
      {".hidden.csv", "hidden.csv"},
      {"a*[1]%00%0A.csv", "a__1___.csv"},
      {std::string(300, 'x') + ".csv", std::string(196, 'x') + ".csv"}};
  for (const auto& [sent, kept] : names) {
    client.add(sent, "a,b\n1,2\n");
    EXPECT_THAT(on_disk(), ElementsAre(kept));
    EXPECT_TRUE(fs::is_empty(dir.path()));
    client.call("files", {{"remove", tables().at(0)["file"]}});
    EXPECT_THAT(on_disk(), IsEmpty());
  }
}

TEST_F(NotebookFiles, OnePastTheCapIsRefusedUnread) {
  const Reply reply =
      reply_on(client.send("POST /api/upload?name=big.csv", "a,b\n", {{"Content-Length", "4000000001"}}));
  EXPECT_EQ(reply.json()["error"], "big.csv is over the limit of 4 GB for a dropped file");
  EXPECT_THAT(on_disk(), IsEmpty());
}

TEST_F(NotebookFiles, OneThatIsCutShortOrUnreadableIsNotKept) {
  base::Fd sending = client.send("POST /api/upload?name=half.csv", "a,b\n", {{"Content-Length", "100"}});
  ASSERT_TRUE(eventually([&] { return !on_disk().empty(); }));
  sending = {};
  EXPECT_TRUE(eventually([&] { return on_disk().empty(); }));
  EXPECT_EQ(client.add("empty.csv", "").event("refused")["error"], "empty.csv is empty");
  EXPECT_THAT(on_disk(), IsEmpty());
}

TEST_F(NotebookFiles, AllGoAtExitEvenWithOneStalled) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    const NotebookClient ending(dir);
    ending.add("whole.csv", "a,b\n1,2\n");
    const base::Fd stalled = ending.send("POST /api/upload?name=half.csv", "a,b\n", {{"Content-Length", "100"}});
    ASSERT_TRUE(eventually([&] { return on_disk().size() == 2; }));
    ending.server->process().signal(signal);
    ending.server->finish();
    EXPECT_THAT(on_disk(), IsEmpty());
  }
}

TEST_F(NotebookFiles, ALargeOneLeavesNoCopyInTheCache) {
  std::string content = "id,note\n";
  while (content.size() < 80'000'000) content += "1," + std::string(1000, 'x') + "\n";
  EXPECT_TRUE(client.add("large.csv", content).event("error").is_null());
  EXPECT_EQ(tables().size(), 1);
  client.server->process().signal(SIGINT);
  EXPECT_EQ(client.server->finish().status, 130);
  EXPECT_THAT(on_disk(), IsEmpty());
}

TEST_F(NotebookFiles, AnOldAnswerIsNotDownloadedFromANewFile) {
  client.add("sums.csv", "a,b\n1,2\n");
  const Json id = client.call("ask", {{"sql", "SELECT a FROM sums"}}).event("asked")["id"];
  client.add("more.csv", "c,d\n3,4\n");
  EXPECT_EQ(client.call("csv", {{"entry", id}, {"step", 1}}).body, "a\n1\n");
  client.add("sums.csv", "a,b\n5,6\n");
  EXPECT_EQ(tables().size(), 2);
  EXPECT_THAT(client.call("csv", {{"entry", id}, {"step", 1}}).body, HasSubstr("since this answer"));
}

TEST_F(NotebookFiles, APreviewCountsEveryRowOfEveryKind) {
  client.add("kinds.jsonl", R"({"n": 1, "day": "2024-01-01", "tags": ["a"], "ok": true, "same": 7, "none": null}
{"n": 2, "day": "2024-01-02", "tags": [], "ok": true, "same": 7, "none": null}
{"n": 10, "day": null, "tags": ["b"], "ok": false, "same": 7, "none": null}
)");
  const Json preview = client.call("preview", {{"table", "kinds"}}).json();
  Words seen;
  for (const Json& column : preview.at("columns")) {
    std::string& line = seen.emplace_back(column["kind"].get<std::string>() + " " + column["missing"].dump() + ":");
    for (const Json& bar : column["bars"]) line += " " + bar["label"].get<std::string>() + bar["count"].dump();
  }
  EXPECT_THAT(seen, ElementsAre("number 0: 2 0 1", "date 1: 1 1", testing::StartsWith("list 0:"), "yes/no 0: yes2 no1",
                                "number 0: 73", "text 3:"));
}

TEST_F(NotebookFiles, AParquetUploadIsPreviewed) {
  ASSERT_EQ(dir.run({"query", source_path("examples/sales.csv"), "FROM {file}", "--export", "s.parquet"}).status, 0);
  client.add("sales.parquet", dir.read("s.parquet"));
  EXPECT_EQ(client.call("preview", {{"table", "sales"}}).json()["columns"][5]["summary"], "1 to 12");
}

}  // namespace
}  // namespace sleuth::test
