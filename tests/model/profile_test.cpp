#include <ctime>

#include "support/asking.hpp"

namespace sleuth::test {
namespace {

namespace fs = std::filesystem;
using base::Json;

const Turn answer{.text = "{}"};
const Turn new_token{.raw =
                         Served{.pieces = {R"({"access_token": "new", "refresh_token": "r2", "expires_in": 3600})"}}};

class Profile : public Asking {
 protected:
  void log_in(const ModelServer& server, std::time_t seconds_left) {
    workdir.environment["ANTHROPIC_CONFIG_DIR"] = workdir.path() / "ant";
    workdir.environment["ANTHROPIC_BASE_URL"] = server.url();
    workdir.write("ant/active_config", "work\n");
    workdir.write("ant/configs/work.json",
                  R"({"authentication": {"type": "user_oauth", "client_id": "c"}, "workspace_id": "w"})");
    const Json saved = {{"access_token", "old"},
                        {"refresh_token", "r1"},
                        {"expires_at", std::time(nullptr) + seconds_left},
                        {"scope", "s"}};
    credentials = workdir.write("ant/credentials/work.json", saved.dump());
    fs::permissions(credentials, private_file);
  }

  static constexpr fs::perms private_file = fs::perms::owner_read | fs::perms::owner_write;
  fs::path credentials;
};

TEST_F(Profile, IsUsedByAuto) {
  const ModelServer server({answer});
  log_in(server, 1000);
  ask();
  const Received request = server.requests().at(0);
  EXPECT_EQ(request.header("authorization"), "Bearer old");
  EXPECT_EQ(request.header("anthropic-beta"), "oauth-2025-04-20");
  EXPECT_EQ(request.header("anthropic-workspace-id"), "w");

  workdir.environment["ANTHROPIC_PROFILE"] = "another";
  EXPECT_TRUE(choose().planner_first);
}

TEST_F(Profile, AnExpiredTokenIsRenewedAndSaved) {
  const ModelServer server({new_token, answer});
  log_in(server, -1);
  ask();
  ask();

  const auto requests = server.requests();
  ASSERT_EQ(requests.size(), 3);
  EXPECT_EQ(requests[0].path, "/v1/oauth/token");
  EXPECT_EQ(requests[0].header("anthropic-beta"), "oauth-2025-04-20");
  EXPECT_EQ(requests[0].body, R"({"grant_type":"refresh_token","refresh_token":"r1","client_id":"c"})");
  EXPECT_EQ(requests[2].header("authorization"), "Bearer new");
  const Json saved = Json::parse(base::read_file(credentials));
  EXPECT_EQ(saved["refresh_token"], "r2");
  EXPECT_EQ(saved["scope"], "s");
  EXPECT_EQ(fs::status(credentials).permissions(), private_file);
}

TEST_F(Profile, ARejectedTokenIsRenewedOnce) {
  const ModelServer server({failing(401, "no"), new_token, failing(401, "no")});
  log_in(server, 1000);
  EXPECT_THAT(failure(), HasSubstr("did not accept the ant profile \"work\" | log in again"));
  EXPECT_EQ(server.requests().size(), 3);
}

TEST_F(Profile, ALapsedLoginLeavesTheFileAsItWas) {
  const ModelServer server({failing(400, "invalid_grant")});
  log_in(server, -1);
  const std::string before = base::read_file(credentials);
  EXPECT_THAT(failure(), HasSubstr("has lapsed | log in again"));
  EXPECT_EQ(base::read_file(credentials), before);
}

TEST_F(Profile, CredentialsThatAreNotPrivateAreRefused) {
  const ModelServer server({answer});
  log_in(server, 1000);
  fs::rename(credentials, workdir.path() / "real");
  fs::create_symlink(workdir.path() / "real", credentials);
  EXPECT_THAT(failure(), HasSubstr("is a link"));
  fs::rename(workdir.path() / "real", credentials);
  fs::permissions(credentials, fs::perms::others_read, fs::perm_options::add);
  EXPECT_THAT(failure(), HasSubstr("read by others"));
  EXPECT_TRUE(server.requests().empty());
}

}  // namespace
}  // namespace sleuth::test
