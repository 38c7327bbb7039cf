// Runs the examples of the README, the manual and the skill against the real program.
#include "examples.hpp"

#include <gtest/gtest.h>

#include <format>

#include "base/error.hpp"
#include "base/text.hpp"
#include "support/workdir.hpp"

namespace sleuth::test {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> pages() {
  std::vector<std::string> found{"README.md", "skills/sleuth/SKILL.md"};
  for (const fs::path& file : fs::directory_iterator(source_path("docs"))) {
    if (file.extension() == ".md") found.push_back("docs" / file.filename());
  }
  return found;
}

/// The most that can be checked of an example that is not run.
void expect_known_options(const Example& example) {
  const std::string reference = base::read_file(source_path("docs/reference.md")) + "`--help` `--version`";
  for (const std::string& line : base::split(base::replace_all(example.script, "\\\n", ""), '\n')) {
    if (!line.starts_with("sleuth ")) continue;
    for (const std::string& word : base::split(line, ' ')) {
      if (!word.starts_with("--")) continue;
      EXPECT_TRUE(reference.contains("`" + word + " ") || reference.contains("`" + word + "`")) << word;
    }
  }
}

void expect_to_run(const Example& example, const Workdir& shell) {
  // A session may show a failure, so there the output alone is judged.
  const Outcome outcome = shell.run({"120", "bash", "-eo", "pipefail", "-c", "exec 2>&1\n" + example.script});
  if (example.shown) {
    EXPECT_TRUE(is_shown_by(outcome.out, *example.shown)) << "It printed:\n" << outcome.out;
  } else {
    EXPECT_EQ(outcome.status, 0) << outcome.out;
  }
}

class Page : public testing::TestWithParam<std::string> {};

TEST_P(Page, ExamplesRun) {
  Workdir shell;
  shell.environment["PATH"].insert(0, build_path("bin:").string());
  shell.program = "timeout";
  fs::copy(source_path("examples"), shell.path() / "examples", fs::copy_options::recursive);
  for (const Example& example : examples_in(base::read_file(source_path(GetParam())))) {
    SCOPED_TRACE(std::format("{}:{}: {}", GetParam(), example.line, example.script));
    example.is_run ? expect_to_run(example, shell) : expect_known_options(example);
  }
}

INSTANTIATE_TEST_SUITE_P(Docs, Page, testing::ValuesIn(pages()),
                         [](const auto& page) { return base::snake_case(page.param); });

TEST(Docs, EachKindOfBlockIsFound) {
  const auto found = examples_in(
      "```sh\na\nb\n```\n```json\n{}\n```\n<!-- not run: slow -->\n```sh\nc\n```\n"
      "  ```console\n  $ d \\\n  e\n  out\n  $ f\n  ```\n");
  ASSERT_EQ(found.size(), 4U);
  EXPECT_TRUE(found[0].script == "a\nb" && found[0].is_run && !found[0].shown);
  EXPECT_FALSE(found[1].is_run);
  EXPECT_TRUE(found[2].script == "d \\\ne" && found[2].shown == "out\n" && found[2].is_run);
  EXPECT_EQ(found[3].shown, "");
  EXPECT_THROW((void)examples_in("```\nsleuth\n```\n"), base::Error);
}

TEST(Docs, OnlyAnEllipsisStandsForOtherText) {
  EXPECT_TRUE(is_shown_by("[1] a  \nb\nc\n", "[1] a\n…"));
  EXPECT_FALSE(is_shown_by("12", "1*"));
  EXPECT_FALSE(is_shown_by("a\nb", "a"));
}

}  // namespace
}  // namespace sleuth::test
