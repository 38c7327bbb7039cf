#include <gtest/gtest.h>

#include "support/workdir.hpp"

namespace sleuth::test {
namespace {

TEST(Install, NoLibraryIsLoadedFromTheWorkingFolder) {
  const Workdir dir;
  dir.write("libstdc++.so.6", "not a library");
  EXPECT_EQ(dir.run({"--version"}).status, 0);
}

TEST(Install, AMovedPrefixAnswersAndLoadsNothingFromTheCheckout) {
  Workdir dir;
  const base::Launch install{.command = {CMAKE_PROGRAM, "--install", build_path(""), "--prefix", dir.path() / "first"},
                             .environment = base::current_environment()};
  const Outcome installed = Running(install, "").finish();
  ASSERT_EQ(installed.status, 0) << installed.err;
  std::filesystem::rename(dir.path() / "first", dir.path() / "moved");

  base::Launch launch =
      dir.launch({"moved/share/sleuth/examples/customers.csv", "how many customers are there?", "--json"});
  launch.command[0] = dir.path() / "moved/bin/sleuth";
  EXPECT_EQ(Running(launch, "").finish().json()["result"]["rows"][0][0], 60);

  for (const char* program :
       {"bin/sleuth", "libexec/sleuth/sleuth-engine", "libexec/sleuth/sleuth-supervisor", "libexec/sleuth/ollama"}) {
    const Outcome libraries =
        Running({.command = {dir.path() / "moved" / program}, .environment = {"LD_TRACE_LOADED_OBJECTS=1"}}, "")
            .finish();
    EXPECT_TRUE(libraries.out.contains("/moved/")) << program << libraries.out;
    EXPECT_FALSE(libraries.out.contains("/.deps/") || libraries.out.contains("not found")) << libraries.out;
  }
}

}  // namespace
}  // namespace sleuth::test
