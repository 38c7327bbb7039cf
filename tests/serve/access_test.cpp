#include <gmock/gmock.h>
#include <unistd.h>

#include <format>

#include "base/text.hpp"
#include "serve/client.hpp"
#include "support/processes.hpp"

namespace sleuth::test {
namespace {

using testing::HasSubstr;

int status_with(const NotebookClient& client, const Headers& headers, const std::string& request = "POST /api/state") {
  return reply_on(client.send(request, request.starts_with("GET") ? "" : "{}", headers)).status;
}

TEST(NotebookAccess, EveryCallNeedsThisRunsToken) {
  const Workdir dir;
  const NotebookClient client(dir);
  const NotebookClient other(dir);
  EXPECT_EQ(status_with(client, {}), 200);
  for (const std::string name : {"state", "upload", "files", "ask", "preview", "suggestions", "sorted", "csv", "report",
                                 "share", "clear", "pull"}) {
    for (const std::string& given : Words{"", "Bearer", "Bearer " + other.token, "Bearer " + client.token.substr(1)}) {
      EXPECT_EQ(status_with(client, {{"Authorization", given}}, "POST /api/" + name), 401) << name << given;
    }
    EXPECT_EQ(status_with(client, {}, "GET /api/" + name), 404);
  }
}

TEST(NotebookAccess, AnotherHostOrOriginIsRefusedEvenWithTheToken) {
  const Workdir dir;
  const NotebookClient client(dir);
  const std::string port = std::format(":{}", client.port);
  for (const std::string& host : Words{"rebound.example" + port, "127.0.0.1.example" + port, "localhost.example", ""}) {
    EXPECT_EQ(status_with(client, {{"Host", host}}), 403) << host;
    EXPECT_EQ(status_with(client, {{"Host", host}}, "GET /"), 403) << host;
  }
  for (const std::string& origin :
       Words{"http://site.example", "null", "http://127.0.0.1:1", "https://127.0.0.1" + port}) {
    EXPECT_EQ(status_with(client, {{"Origin", origin}}), 403) << origin;
  }
  EXPECT_EQ(status_with(client, {{"Host", "localhost:9000"}, {"Origin", "http://localhost:9000"}}), 200) << "a tunnel";
}

TEST(NotebookAccess, ListensOnLoopbackAloneAndSharesNoPort) {
  const Workdir dir;
  const NotebookClient client(dir);
  EXPECT_THAT(base::read_file("/proc/net/tcp"),
              HasSubstr(std::format("0100007F:{:04X} 00000000:0000 0A", client.port)));
  const Outcome second = dir.run({"serve", "--no-open", "--port", std::to_string(client.port)});
  EXPECT_EQ(second.status, 1);
  EXPECT_THAT(second.err, HasSubstr("--port"));
  EXPECT_NE(NotebookClient(dir, {"--no-open"}).port, 0);
}

TEST(NotebookAccess, ThePageHasAStrictPolicyAndNoSecret) {
  const Workdir dir;
  const NotebookClient client(dir);
  const Reply page = reply_on(client.send("GET /", "", {{"Authorization", ""}}));
  EXPECT_EQ(page.status, 200);
  EXPECT_THAT(page.head, HasSubstr("Content-Security-Policy: default-src 'none'; script-src 'self';"));
  EXPECT_FALSE(page.head.contains("unsafe") || page.head.contains("Access-Control"));
  EXPECT_FALSE((page.head + page.body).contains(client.token));
  EXPECT_EQ(status_with(client, {}, "GET /../work/sales.csv"), 404);
}

TEST(NotebookAccess, TheSecretOnTheBrowsersCommandLineServesNoOtherUser) {
  Workdir dir;
  const auto opener = dir.write("bin/xdg-open", "#!/bin/sh\necho \"$1\" >opening && mv opening opened\n");
  std::filesystem::permissions(opener, std::filesystem::perms::owner_all);
  dir.environment["PATH"].insert(0, opener.parent_path().string() + ":");
  const NotebookClient client(dir, {"--port", "0"});
  ASSERT_TRUE(eventually([&] { return std::filesystem::exists(dir.path() / "opened"); }));
  const std::string secret = base::split(base::trim(dir.read("opened")), '#').at(1);
  EXPECT_NE(secret, client.token);
  const Headers launched{{"Authorization", "Bearer " + secret}};
  EXPECT_EQ(status_with(client, launched), 200);

  if (::geteuid() != 0) GTEST_SKIP() << "only root can act as another user";
  constexpr uid_t nobody = 65534;
  ASSERT_EQ(::seteuid(nobody), 0);
  const base::Fd strangers = client.send("POST /api/state", "{}", launched);
  ASSERT_EQ(::seteuid(0), 0);
  EXPECT_EQ(reply_on(strangers).status, 401);
}

TEST(NotebookAccess, AMalformedCallIsAnErrorAndNoMore) {
  const Workdir dir;
  const NotebookClient client(dir);
  for (const std::string& body :
       Words{"", "{", "[]", R"({"table": 1})", R"({"table": "none"})", std::string(100'000, '[')}) {
    const Reply reply = reply_on(client.send("POST /api/preview", body));
    EXPECT_EQ(reply.status, 400);
    EXPECT_EQ(reply.json()["type"], "error");
  }
  EXPECT_THAT(client.call("ask", {{"question", std::string(1'000'001, 'a')}}).body, HasSubstr("over 1 MB"));
  EXPECT_EQ(client.call("ask", {{"question", "how many?"}}).event("error")["error"], "there is no file to ask about");
}

TEST(NotebookAccess, AWrongStartEndsAtOnce) {
  const Workdir dir;
  EXPECT_THAT(dir.run({"serve", "--no-open", "missing.csv"}).err, HasSubstr("missing.csv"));
  EXPECT_THAT(dir.run({"serve", "--no-open", "--model", "nonesuch"}).err, HasSubstr("nonesuch"));
  EXPECT_EQ(dir.run({"serve", "--no-open", "--port", "70000"}).status, 2);
  EXPECT_EQ(dir.run({"serve", "--no-open", "-"}).status, 2);
}

}  // namespace
}  // namespace sleuth::test
