#include <fcntl.h>
#include <gtest/gtest.h>
#include <pty.h>
#include <unistd.h>

#include <array>

#include "base/environment.hpp"
#include "base/text.hpp"
#include "support/workdir.hpp"

namespace sleuth::test {
namespace {

/// What the program shows on a terminal; small enough for the terminal's buffer.
std::string on_terminal(const Workdir& dir, const Words& arguments) {
  int ours = -1;
  int theirs = -1;
  EXPECT_EQ(::openpty(&ours, &theirs, nullptr, nullptr, nullptr), 0);
  const base::Fd screen(ours);
  {
    const base::Fd terminal(theirs);
    base::Launch launch = dir.launch(arguments);
    launch.descriptors = {{1, theirs}, {2, theirs}};
    base::Process(launch).wait();
  }
  std::string shown;
  for (char c = 0; ::read(ours, &c, 1) == 1;) shown += c;
  return base::replace_all(shown, "\r\n", "\n");
}

TEST(Frame, Version) { EXPECT_EQ(Workdir().run({"--version"}).out, "sleuth " + std::string(base::version()) + "\n"); }

TEST(Frame, WrongUsageExitsWithTwoAndOffersTheNearest) {
  const Workdir dir;
  const std::vector<std::pair<Words, std::string>> cases{{{}, "--help"},
                                                         {{"descibe", "t.csv"}, "did you mean describe?"},
                                                         {{"count", "t.csv", "--wehre", "x"}, "did you mean --where?"},
                                                         {{"sample", "t.csv", "--n", "-3"}, "--n takes a whole number"},
                                                         {{"distinct", "t.csv"}, "--column is required"},
                                                         {{"query", "t.csv"}, "then the SQL"},
                                                         {{"filter", "t.csv", "--export", "x.doc"}, ".parquet"}};
  for (const auto& [arguments, message] : cases) {
    const Outcome outcome = dir.run(arguments);
    EXPECT_EQ(outcome.status, 2) << message;
    EXPECT_TRUE((outcome.out + outcome.err).contains(message)) << outcome.out << outcome.err;
  }
}

TEST(Frame, ATerminalGetsATableWithControlCharactersSpelledOut) {
  Workdir dir;
  dir.write("t.csv", "name,n\n\"a\x1b]0;x\a\",1500\n抹茶,7\n");
  EXPECT_TRUE(on_terminal(dir, {"sample", "t.csv"}).starts_with("\x1b[1m"));
  dir.environment["NO_COLOR"] = "1";
  EXPECT_EQ(on_terminal(dir, {"sample", "t.csv"}),
            "name              n\n"
            "─────────────  ────\n"
            "a\\x1b]0;x\\x07  1500\n"
            "抹茶              7\n"
            "2 rows\n");
}

TEST(Frame, AClosedPipeEndsQuietly) {
  const Workdir dir;
  dir.write("t.csv", "a\n1\n");
  std::array<int, 2> ends{};
  ASSERT_EQ(::pipe2(ends.data(), O_CLOEXEC), 0);
  ::close(ends[0]);
  const base::Fd unread(ends[1]);
  base::Launch launch = dir.launch({"sample", "t.csv"});
  launch.descriptors[1] = unread.get();
  const Outcome outcome = Running(launch, "").finish();
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, "");
}

TEST(Frame, NoLibraryIsLoadedFromTheWorkingFolder) {
  const Workdir dir;
  dir.write("libstdc++.so.6", "not a library");
  EXPECT_EQ(dir.run({"--version"}).status, 0);
}

TEST(Cache, ClearRemovesSleuthsOwnFilesAlone) {
  Workdir dir;
  dir.environment["SLEUTH_CACHE"] = dir.path();
  dir.write("replies/one", "12345");
  dir.write("mine.txt", "kept");
  EXPECT_EQ(dir.run({"cache", "--json"}).json()["size_bytes"], 5);
  EXPECT_EQ(dir.run({"cache", "clear"}).status, 0);
  EXPECT_EQ(dir.run({"cache", "--json"}).json()["replies"], 0);
  EXPECT_EQ(dir.read("mine.txt"), "kept");
}

TEST(Generated, TheReferenceIsCurrent) {
  const Outcome outcome = Running({.command = {build_path("tools/sleuth-reference")}}, "").finish();
  EXPECT_EQ(outcome.out, base::read_file(source_path("docs/reference.md"))) << "run make docs";
}

TEST(Generated, TheExamplesAreCurrent) {
  const Workdir dir;
  ASSERT_EQ(Running({.command = {build_path("tools/sleuth-examples"), dir.path()}}, "").finish().status, 0);
  for (const std::string name : {"sales.csv", "customers.csv", "expenses.csv", "subscriptions.csv"}) {
    EXPECT_TRUE(dir.read(name) == base::read_file(source_path("examples/" + name))) << name << ": run make examples";
  }
}

}  // namespace
}  // namespace sleuth::test
