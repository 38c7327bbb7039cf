#include <gtest/gtest.h>

#include <csignal>
#include <thread>

#include "base/tokens.hpp"
#include "mcp/client.hpp"

namespace sleuth::test {
namespace {

using base::Json;

Json stateless(Json params = Json::object(), const std::string& version = "2026-07-28") {
  params["_meta"] = {{"io.modelcontextprotocol/protocolVersion", version},
                     {"io.modelcontextprotocol/clientCapabilities", Json::object()}};
  return params;
}

class Mcp : public testing::Test {
 protected:
  Mcp() { dir.write("t.csv", "a,b\n1,x\n2,y\n"); }

  int start_endless_query() {
    return client.send(
        "tools/call",
        {{"name", "query"},
         {"arguments", {{"path", "t.csv"}, {"sql", "SELECT sum(hash(i)) FROM range(1000000000000000) r(i)"}}}});
  }
  Json count() { return client.call("count", {{"path", "t.csv"}, {"where", "a > 0"}})["structuredContent"]["count"]; }

  Workdir dir;
  McpClient client{dir};
};

TEST_F(Mcp, InitializeEchoesAKnownVersionAndOtherwiseOffersItsLatest) {
  EXPECT_EQ(client.initialize("2025-06-18")["protocolVersion"], "2025-06-18");
  EXPECT_EQ(client.initialize("1999-01-01")["protocolVersion"], "2025-11-25");
  EXPECT_EQ(client.request("ping")["result"], Json::object());
}

TEST_F(Mcp, TheStatelessStyleNeedsNoOpening) {
  Json discovered = client.request("server/discover", stateless())["result"];
  EXPECT_EQ(discovered["supportedVersions"][0], "2026-07-28");
  EXPECT_TRUE(discovered.contains("ttlMs"));
  Json result =
      client.request("tools/call", stateless({{"name", "count"}, {"arguments", {{"path", "t.csv"}}}}))["result"];
  EXPECT_EQ(result["resultType"], "complete");
  EXPECT_EQ(result["_meta"]["io.modelcontextprotocol/serverInfo"]["name"], "sleuth");
  EXPECT_EQ(Json::parse(result["content"][0]["text"].get<std::string>()), result["structuredContent"]);
  EXPECT_EQ(client.request("tools/list")["error"]["code"], -32602);
  EXPECT_EQ(client.request("tools/list", stateless(Json::object(), "2030-01-01"))["error"]["data"]["requested"],
            "2030-01-01");
  EXPECT_EQ(client.initialize()["serverInfo"]["name"], "sleuth");
}

TEST_F(Mcp, TheToolListIsSmallAndReadOnly) {
  client.initialize();
  const Json tools = client.request("tools/list")["result"]["tools"];
  EXPECT_EQ(tools.size(), 9);
  for (const Json& tool : tools) EXPECT_EQ(tool["annotations"]["readOnlyHint"], true);
  EXPECT_LT(base::estimate_tokens(base::dump(tools)), 1400);
}

TEST_F(Mcp, FailuresAreResultsAndMalformedCallsAreErrors) {
  client.initialize();
  for (const Json& arguments : {Json{{"path", "t.csv"}, {"where", "nope = 1"}}, Json{{"path", 3}},
                                Json{{"path", "t.csv"}, {"export", "x.csv"}}}) {
    Json result = client.call("count", arguments);
    EXPECT_EQ(result["isError"], true);
    EXPECT_EQ(result["structuredContent"]["op"], "count");
  }
  EXPECT_EQ(client.request("tools/call", {{"name", "drop"}})["error"]["code"], -32602);
  EXPECT_EQ(client.request("tools/call", {{"name", "count"}, {"arguments", 7}})["error"]["code"], -32602);
  EXPECT_EQ(client.request("resources/list")["error"]["code"], -32601);
}

TEST_F(Mcp, NoLineEndsTheServer) {
  client.initialize();
  for (const std::string& line :
       Words{"{oops", "\xff\xfe", "7", "[]", R"({"id":null,"method":"ping"})", R"({"jsonrpc":"2.0","id":1,"method":3})",
             std::string(100'000, '[') + std::string(100'000, ']'), '"' + std::string(5 << 20, 'x') + '"'}) {
    client.send_line(line);
    EXPECT_TRUE(client.next_message().contains("error")) << line.substr(0, 40);
  }
  client.send_line(R"({"jsonrpc":"2.0","method":"notifications/cancelled","params":[1]})");
  EXPECT_EQ(count(), 2);
}

TEST_F(Mcp, ABatchGetsOneResponse) {
  client.send_line(
      R"([{"jsonrpc":"2.0","id":"a","method":"ping"},{"jsonrpc":"2.0","method":"notifications/initialized"}])");
  EXPECT_EQ(client.next_message(), Json::parse(R"([{"jsonrpc":"2.0","id":"a","result":{}}])"));
}

TEST_F(Mcp, ACancelledCallStopsAndIsNeverAnswered) {
  client.initialize();
  const int id = start_endless_query();
  const pid_t engine = engine_of(client.server->process().id());
  EXPECT_EQ(count(), 2);
  client.send_line(
      base::dump({{"jsonrpc", "2.0"}, {"method", "notifications/cancelled"}, {"params", {{"requestId", id}}}}));
  EXPECT_TRUE(eventually([&] { return !is_running(engine); }));
  const Outcome outcome = client.close();
  EXPECT_EQ(outcome.status, 0);
  EXPECT_FALSE(outcome.out.contains("\"id\":" + std::to_string(id)));
}

TEST_F(Mcp, ACrashCostsOneCall) {
  client.initialize();
  start_endless_query();
  ::kill(engine_of(client.server->process().id()), SIGABRT);
  EXPECT_EQ(client.next_message()["result"]["isError"], true);
  EXPECT_EQ(count(), 2);
}

TEST_F(Mcp, ProgressComesBeforeTheResult) {
  client.initialize();
  Json first = client.request(
      "tools/call", {{"name", "count"}, {"arguments", {{"path", "t.csv"}}}, {"_meta", {{"progressToken", "p"}}}});
  EXPECT_EQ(first["params"]["progressToken"], "p");
  EXPECT_GT(first["params"]["progress"], 0);
}

TEST_F(Mcp, TablesStayWarm) {
  client.initialize();
  // A file that has only just changed is not trusted to stay as it is.
  std::this_thread::sleep_for(std::chrono::milliseconds(50));
  EXPECT_EQ(count(), 2);
  const pid_t engine = engine_of(client.server->process().id());
  EXPECT_EQ(count(), 2);
  EXPECT_EQ(children_of(client.server->process().id()), std::vector{engine});
}

TEST_F(Mcp, TablesAreNeverStale) {
  client.initialize();
  const auto first_written = std::filesystem::last_write_time(dir.path() / "t.csv");
  for (int value = 1; value <= 6; ++value) {
    std::filesystem::last_write_time(dir.write("t.csv", "a\n" + std::to_string(value) + "\n"), first_written);
    std::this_thread::sleep_for(std::chrono::milliseconds(value % 2 * 40));
    EXPECT_EQ(client.call("sample", {{"path", "t.csv"}})["structuredContent"]["rows"][0][0], value);
  }
  EXPECT_EQ(client.call("count", {{"path", "t.csv"}, {"options", {{"no_header", true}}}})["structuredContent"]["count"],
            2);
  EXPECT_EQ(client.call("count", {{"path", "*.csv"}})["structuredContent"]["count"], 1);
  dir.write("u.csv", "a\n7\n");
  EXPECT_EQ(client.call("count", {{"path", "*.csv"}})["structuredContent"]["count"], 2);
}

}  // namespace
}  // namespace sleuth::test
