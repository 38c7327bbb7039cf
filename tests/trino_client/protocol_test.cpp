// The real program against a scripted coordinator. tests/trino has the real one.
#include <gmock/gmock.h>

#include <algorithm>
#include <csignal>
#include <deque>
#include <format>
#include <mutex>

#include "base/text.hpp"
#include "mcp/client.hpp"
#include "support/dead_port.hpp"
#include "support/http_server.hpp"
#include "tls_front.hpp"

namespace sleuth::test {
namespace {

using base::Json;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

Served page(Json body) {
  body["id"] = "q";
  return {.pieces = {body.dump()}};
}

Served rows(const Json& data, const std::string& next = {}, const std::string& type = "varchar") {
  const Json column = {{"name", "n"}, {"type", type}, {"typeSignature", {{"rawType", type}}}};
  Json body = {{"columns", Json(data.empty() ? 1 : data[0].size(), column)}, {"data", data}};
  if (!next.empty()) body["nextUri"] = next;
  return page(body);
}

Json one(const Json& value) { return Json::array({Json::array({value})}); }

class Scripted : public testing::Test {
 protected:
  Served respond(const Received& request) {
    const std::string& sql = request.body;
    if (request.method == "DELETE") return {};
    if (sql.starts_with("START"))
      return {.headers = {{"X-Trino-Started-Transaction-Id", "tx1"}}, .pieces = page({}).pieces};
    if (sql == "ROLLBACK") return page({});
    if (sql == "SHOW TABLES") return rows(one("t"));
    if (sql.contains("information_schema")) return rows(Json::array({{"t", "n", "bigint"}}));
    if (sql.contains("LIMIT 20001")) return rows(one(3));
    if (sql.starts_with("EXPLAIN")) return rows(one(R"({"inputTableColumnInfos": []})"));
    const std::scoped_lock lock(mutex);
    const Served next = script.front();
    if (script.size() > 1) script.pop_front();
    return next;
  }

  void play(std::deque<Served> replies) {
    const std::scoped_lock lock(mutex);
    script = std::move(replies);
  }

  [[nodiscard]] Words query(const Words& extra = {}) const {
    Words words{"query", "trino://ada@" + host + "/lake/shop/t", "SELECT n FROM t"};
    for (const std::string& word : extra) words.push_back(word);
    return words;
  }

  [[nodiscard]] Words paths(const std::string& method) const {
    Words found;
    for (const Received& request : server.requests()) {
      if (request.method == method) found.push_back(request.path);
    }
    return found;
  }

  std::mutex mutex;
  std::deque<Served> script{rows(one("a"))};  // For the user's own statement; the last one repeats.
  HttpServer server{[this](const Received& request) { return respond(request); }};
  std::string host = server.address();
  std::string next = server.url() + "/v1/statement/q/1";
  Workdir dir;
};

TEST_F(Scripted, PagesAreFollowedInAReadOnlyTransactionWithLimits) {
  play({page({{"nextUri", next}}), rows(one("a"), next), page({{"nextUri", next}}), rows(one("b"))});
  EXPECT_EQ(dir.run(query()).json()["rows"], Json::parse(R"([["a"],["b"]])"));
  auto sent = server.requests();
  std::erase_if(sent, [](const Received& request) { return request.method != "POST"; });
  const Received& statement = sent.end()[-2];
  EXPECT_EQ(sent.end()[-3].body, "START TRANSACTION READ ONLY");
  EXPECT_EQ(statement.body, "SELECT n FROM t\nLIMIT 1001");
  EXPECT_EQ(statement.header("x-trino-transaction-id"), "tx1");
  EXPECT_EQ(statement.header("x-trino-user"), "ada");
  EXPECT_EQ(statement.header("x-trino-time-zone"), "UTC");
  EXPECT_THAT(statement.header("x-trino-session"), testing::StartsWith("query_max_run_time="));
  EXPECT_EQ(sent.back().body, "ROLLBACK");
}

TEST_F(Scripted, WhatIsTemporaryIsTriedAgain) {
  play({{.status = 503},
        page({{"nextUri", next}}),
        {.status = 502},
        {.status = 429, .headers = {{"Retry-After", "0"}}},
        {.pieces = {"{"}, .then = Served::Then::cut},
        rows(one("a"))});
  EXPECT_EQ(dir.run(query()).json()["rows"], one("a"));
}

TEST_F(Scripted, AFailureAfterSomeRowsGivesNoRowsAndNoFile) {
  const Served failure = page({{"error", {{"message", "line 1:8: Division by zero"}, {"errorType", "USER_ERROR"}}}});
  for (const auto& [ending, message] : std::vector<std::pair<Served, std::string>>{
           {failure, "Trino Error: Division by zero"},
           {{.status = 500}, "HTTP 500"},
           {{.status = 429, .headers = {{"Retry-After", "3600"}}}, "HTTP 429"},
           {{.pieces = {"<html>"}}, "not in Trino's protocol"},
           {{.pieces = {"{}"}}, "not in Trino's protocol"},
           {{.pieces = {"{"}, .then = Served::Then::cut}, "cannot reach Trino at " + host}}) {
    play({rows(one("a"), next), ending});
    const Outcome outcome = dir.run(query({"--export", "out.csv"}));
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.json().value("error", ""), HasSubstr(message));
    EXPECT_FALSE(std::filesystem::exists(dir.path() / "out.csv"));
  }
}

TEST_F(Scripted, AQueryIsCancelledAtItsTimeLimit) {
  play({page({{"nextUri", next}})});
  EXPECT_THAT(dir.run(query({"--timeout", "1"})).out, HasSubstr("time limit"));
  EXPECT_EQ(paths("DELETE"), Words{"/v1/statement/q/1"});
}

TEST_F(Scripted, AQueryIsCancelledByCtrlC) {
  play({page({{"nextUri", next}}), {.then = Served::Then::hang}});
  const auto running = dir.start(query());
  ASSERT_TRUE(server.wait_until_hanging());
  running->process().signal(SIGINT);
  EXPECT_EQ(running->finish().status, 130);
  EXPECT_EQ(paths("DELETE"), Words{"/v1/statement/q/1"});
}

TEST_F(Scripted, ADeadClusterIsNamed) {
  const DeadPort dead;
  host = dead.address;
  const Json failure = dir.run(query()).json();
  EXPECT_THAT(failure.value("error", ""), HasSubstr("cannot reach Trino at " + host));
  EXPECT_THAT(failure.value("hint", ""), HasSubstr("running"));
}

TEST_F(Scripted, CredentialsGoOverTlsToTheNamedServerAlone) {
  const HttpServer other([](const Received&) { return Served{}; });
  const TlsFront front(server.port(), dir.path() / "ca.pem");
  host = front.address();
  dir.environment["TRINO_PASSWORD"] = "sesame";
  EXPECT_THAT(dir.run(query()).out, HasSubstr("not trusted"));
  EXPECT_TRUE(server.requests().empty());

  dir.environment["SSL_CERT_FILE"] = dir.path() / "ca.pem";
  play({rows(one("a"), other.url() + "/v1/statement/q/1"), rows(one("b"))});
  EXPECT_EQ(dir.run(query()).json()["total"], 2);
  for (const Received& request : server.requests())
    EXPECT_EQ(request.header("authorization"), "Basic YWRhOnNlc2FtZQ==");

  dir.environment["TRINO_TOKEN"] = "ticket";
  play({{.status = 307, .headers = {{"Location", other.url()}}, .pieces = {"Bearer ticket"}}});
  EXPECT_THAT(dir.run(query()).out, AllOf(HasSubstr("redirects are not followed"), Not(HasSubstr("ticket"))));
  EXPECT_EQ(server.requests().back().header("authorization"), "Bearer ticket");
  EXPECT_TRUE(other.requests().empty());
}

TEST_F(Scripted, NoPasswordGoesToAServerWithoutTls) {
  dir.environment["TRINO_PASSWORD"] = "sesame";
  EXPECT_THAT(dir.run(query({"--timeout", "1"})).out, AllOf(HasSubstr("only over TLS"), Not(HasSubstr("sesame"))));
  EXPECT_TRUE(server.requests().empty());
}

TEST_F(Scripted, ABadAddressIsRefusedWithoutBeingRepeated) {
  for (const std::string& address :
       {"ada:sesame@" + host + "/a/b", "ada:se/same@" + host + "/a/b", host + "/a/b?password=sesame", host + "/a",
        host + "/a/b/c/d", host + "/a%0D%0Asesame/b", host + "x/a/b"}) {
    const Outcome outcome = dir.run({"describe", "trino://" + address});
    EXPECT_EQ(outcome.status, 2) << address;
    EXPECT_THAT(outcome.out + outcome.err, Not(HasSubstr("same")));
  }
  dir.write("t.csv", "a\n1\n");
  EXPECT_EQ(dir.run({"describe", query()[1], "t.csv"}).status, 2);
  EXPECT_TRUE(server.requests().empty());
}

TEST_F(Scripted, ASavedAnswerCannotChooseWhoGetsThePassword) {
  Json saved = Json::parse(base::read_file(source_path("tests/ask/saved_version_1.json")));
  saved["inputs"] = Json::array({query()[1]});
  dir.write("saved.json", saved.dump());
  dir.environment["TRINO_PASSWORD"] = "sesame";
  EXPECT_THAT(dir.run({"rerun", "saved.json"}).err, HasSubstr("would send your Trino credentials to 127.0.0.1"));
}

TEST_F(Scripted, McpReachesOnlyTheAddressesThatItWasStartedWith) {
  const std::string table = query()[1];
  const auto refuses = [](McpClient& client, const std::string& path) {
    return client.call("count", {{"path", path}})["isError"] == true;
  };
  McpClient for_files(dir, {"mcp", "--root", "."});
  for_files.initialize();
  EXPECT_TRUE(refuses(for_files, table));

  const HttpServer other([](const Received&) { return Served{}; });
  McpClient for_table(dir, {"mcp", "--root", table});
  for_table.initialize();
  for (const auto& [from, to] : std::map<std::string, std::string>{
           {host, other.address()}, {"ada@", "root@"}, {"/shop/", "/payroll/"}, {"shop/t", "shop"}})
    EXPECT_TRUE(refuses(for_table, base::replace_all(table, from, to))) << to;
  EXPECT_TRUE(server.requests().empty() && other.requests().empty());
  EXPECT_FALSE(refuses(for_table, table));
}

}  // namespace
}  // namespace sleuth::test
