// Each kind of installation is moved, and then used while the checkout and its environment are out of reach.
#include <gmock/gmock.h>

#include "installing.hpp"
#include "mcp/client.hpp"
#include "serve/client.hpp"
#include "support/http_server.hpp"
#include "support/terminal.hpp"

namespace sleuth::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

struct Kind {
  std::string name;
  void (*install)(const fs::path& prefix);
  bool is_package = true;
};

std::ostream& operator<<(std::ostream& out, const Kind& kind) { return out << kind.name; }

class Installed : public testing::TestWithParam<Kind> {
 protected:
  Installed() {
    GetParam().install(root.path() / "first");
    fs::rename(root.path() / "first", prefix);
    fs::copy(prefix / "share/sleuth/examples/customers.csv", dir.path());
    dir.program = prefix / "bin/sleuth";
    dir.environment["TERM"] = "xterm-kitty";
    hide({dependencies, source_path(""), "/etc/ssl/certs"});
  }

  void has_no_library_that_names_the_environment() {
    const Words search{"grep", "-rlF", dependencies, prefix / "lib"};
    EXPECT_EQ(Running({.command = search}, "").finish().out, "");
  }

  void answers() {
    EXPECT_EQ(dir.run({"customers.csv", "how many customers are there?", "--json"}).json()["result"]["rows"][0][0], 60);
    dir.write("old.csv", "town\nM\xFCnchen\n");
    EXPECT_EQ(dir.run({"sample", "old.csv", "--encoding", "cp1252"}).json()["rows"][0][0], "München");
  }

  void knows_time_zones() {
    const std::string sql = "SELECT hour(timezone('Asia/Tokyo', TIMESTAMPTZ '2024-01-01 00:00:00+00'))";
    EXPECT_EQ(dir.run({"query", "customers.csv", sql}).json()["rows"][0][0], 9);
  }

  void edits_lines() {
    Terminal terminal(dir, {"shell", "customers.csv"});
    // Ctrl-L clears the screen by this sequence only if the editor found the terminal's description.
    terminal.on("sleuth> ", "xSELECT count(*) * 7 FROM custo\ts\x01\x04\x0c");
    terminal.on("\x1b[H\x1b[2J", "\n");
    terminal.on("420");
  }

  void serves_the_page() {
    const NotebookClient client(dir, {"customers.csv", "--port", "0", "--no-open"});
    EXPECT_THAT(reply_on(client.send("GET /", "")).body, HasSubstr("page.js"));
    EXPECT_EQ(reply_on(client.send("GET /page.js", "")).status, 200);
    EXPECT_EQ(client.call("ask", {{"sql", "SELECT count(*) FROM customers"}}).event("result")["cells"][0][0], "60");
  }

  void speaks_mcp() {
    McpClient client(dir);
    EXPECT_EQ(client.initialize()["serverInfo"]["name"], "sleuth");
    EXPECT_EQ(client.call("count", {{"path", "customers.csv"}})["structuredContent"]["count"], 60);
  }

  void trusts_the_systems_certificates() {
    const fs::path key = root.path() / "key.pem";
    const fs::path certificate = root.path() / "certificate.pem";
    run_tool({"openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=test", "-addext",
              "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate});
    // It prints what it receives, for as long as its input stays open.
    const base::Fd silence(::posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC));
    const Running server(
        {.command = {"openssl", "s_server", "-accept", "127.0.0.1:0", "-key", key, "-cert", certificate},
         .descriptors = {{0, silence.get()}}},
        "");
    ASSERT_TRUE(eventually([&] { return server.so_far().out.contains("ACCEPT "); })) << server.so_far().err;
    const std::string said = server.so_far().out;
    const std::string url = "https://" + std::string(base::trim(said.substr(said.find("127.0.0.1")))) + "/v1";
    const Words question{"customers.csv", "anything odd?", "--model", "any", "--base-url", url};

    EXPECT_THAT(dir.run(question).err, HasSubstr("certificate"));
    EXPECT_THAT(server.so_far().out, Not(HasSubstr("POST")));
    fs::copy(certificate, "/etc/ssl/certs/ca-certificates.crt");
    const auto asking = dir.start(question);
    EXPECT_TRUE(eventually([&] { return server.so_far().out.contains("POST /v1/"); })) << asking->so_far().err;
  }

  void starts_its_ollama_or_asks_for_one() {
    const HttpServer registry([](const Received&) { return Served{.status = 404}; });
    const Words pull{"model", "pull", registry.address() + "/test/absent:1"};
    dir.environment["PATH"] = "";
    const Outcome outcome = dir.run(pull);
    EXPECT_EQ(dir.run({"model", "stop"}).status, 0);
    ASSERT_FALSE(registry.requests().empty()) << outcome.err;
    EXPECT_THAT(registry.requests().back().header("user-agent"), HasSubstr("ollama"));

    fs::remove(prefix / "lib/sleuth/bin/ollama");
    EXPECT_THAT(dir.run(pull).err, HasSubstr("install Ollama"));
  }

  void carries_licences() {
    const fs::path licenses = prefix / "share/doc/sleuth/licenses";
    for (const std::string name : {"duckdb", "ollama", "libcurl", "libiconv", "libstdcxx", "nlohmann_json", "preact"}) {
      EXPECT_THAT(base::read_file(licenses / "README.md"), HasSubstr("| " + name + " |"));
      EXPECT_FALSE(fs::is_empty(licenses / name)) << name;
    }
  }

  base::TempFolder root;
  fs::path prefix = root.path() / "moved here";
  fs::path dependencies = fs::canonical(source_path(".deps"));
  Workdir dir;
};

// One test for each kind, because installing takes longer than all of the checks.
TEST_P(Installed, WorksWithoutTheCheckout) {
  has_no_library_that_names_the_environment();
  answers();
  knows_time_zones();
  edits_lines();
  serves_the_page();
  speaks_mcp();
  trusts_the_systems_certificates();
  starts_its_ollama_or_asks_for_one();
  if (GetParam().is_package) carries_licences();
}

INSTANTIATE_TEST_SUITE_P(From, Installed,
                         testing::Values(Kind{"Build", install_from_build, false},
                                         Kind{"Archive", install_from_archive}, Kind{"Conda", install_from_conda}),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace sleuth::test
