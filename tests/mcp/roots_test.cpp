#include <gtest/gtest.h>
#include <sys/stat.h>

#include "mcp/client.hpp"

namespace sleuth::test {
namespace {

namespace fs = std::filesystem;

class Roots : public testing::Test {
 protected:
  Roots() {
    for (const char* name : {"outside/secret.csv", "data/.hidden.csv", "data/.git/secret.csv", "data-too/secret.csv"})
      dir.write(name, "word\nswordfish\n");
    dir.write("data/open.csv", "word\nhello\n");
    fs::create_symlink("../outside/secret.csv", dir.path() / "data/link.csv");
    fs::create_symlink(".hidden.csv", dir.path() / "data/unhidden.csv");
    fs::create_directory_symlink("../outside", dir.path() / "data/door");
    ::mkfifo((dir.path() / "data/pipe.csv").c_str(), 0600);
  }

  Workdir dir;
};

TEST_F(Roots, NothingOutsideOrHiddenIsRead) {
  McpClient client(dir, {"mcp", "--root", "data"});
  client.initialize();
  for (const std::string& path :
       Words{"../outside/secret.csv", dir.path() / "outside/secret.csv", "../data-too/secret.csv", "link.csv",
             "door/secret.csv", "door", "door/*.csv", "*/secret.csv", "../*/secret.csv", "*/../../outside/*.csv",
             ".hidden.csv", ".*.csv", "unhidden.csv", ".git/secret.csv", ".git", "pipe.csv", "-", "/dev/stdin", ".."}) {
    base::Json result = client.call("sample", {{"path", path}});
    EXPECT_EQ(result["isError"], true) << path;
    EXPECT_FALSE(result.dump().contains("swordfish")) << path;
  }
}

TEST_F(Roots, GlobsAndFoldersPassOverWhatTheyMayNotRead) {
  McpClient client(dir, {"mcp", "--root", "data"});
  client.initialize();
  for (const char* path : {"*.csv", ".", "open.csv", "./open.csv"}) {
    EXPECT_EQ(client.call("sample", {{"path", path}})["structuredContent"]["rows"], base::Json::parse(R"([["hello"]])"))
        << path;
  }
}

TEST_F(Roots, AnErrorDoesNotTellWhetherAFileOutsideExists) {
  McpClient client(dir, {"mcp", "--root", "data"});
  client.initialize();
  const auto error_for = [&](const std::string& name) {
    return base::replace_all(client.call("count", {{"path", "door/" + name}}).dump(), name, "");
  };
  EXPECT_EQ(error_for("secret.csv"), error_for("absent.csv"));
}

TEST_F(Roots, ARelativePathIsSoughtInEachRoot) {
  McpClient client(dir, {"mcp", "--root", "data", "--root", "outside"});
  client.initialize();
  EXPECT_EQ(client.call("describe", {{"path", {"open.csv", "secret.csv"}}})["structuredContent"]["tables"].size(), 2);
}

TEST_F(Roots, TheHomeFolderIsServedOnlyOnRequest) {
  for (const fs::path& home : {dir.path(), dir.path() / "data"}) {
    dir.environment["HOME"] = home;
    const Outcome outcome = dir.run({"mcp"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_TRUE(outcome.err.contains("--root"));
    EXPECT_EQ(dir.run({"mcp", "--root", "."}).status, 0);
  }
}

}  // namespace
}  // namespace sleuth::test
