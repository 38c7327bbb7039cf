#include "support/asking.hpp"

namespace sleuth::test {
namespace {

class Choose : public Asking {
 protected:
  std::string chosen() {
    std::string outcome;
    const std::string error = error_from([&] {
      const model::Choice choice = choose();
      outcome = std::string(choice.planner_first ? "planner " : "") + (choice.model ? choice.model->name() : "alone") +
                (choice.can_download ? ", or download" : "");
    });
    return outcome.empty() ? error : outcome;
  }
};

TEST_F(Choose, AutoTakesTheFirstKeyInOrder) {
  EXPECT_EQ(chosen(), "planner alone, or download");
  const ModelServer server({});
  server.serve_as_local(workdir);
  EXPECT_EQ(chosen(), "planner local:scripted");
  for (const auto& [variable, name] : {std::pair{"OPENAI_API_KEY", "gpt-5.6-luna"},
                                       {"XAI_API_KEY", "grok-4.7"},
                                       {"ANTHROPIC_AUTH_TOKEN", "claude-haiku-5-5"}}) {
    workdir.environment[variable] = "key";
    EXPECT_EQ(chosen(), name);
    EXPECT_THAT(choose().why, HasSubstr(variable));
  }
  EXPECT_FALSE(std::filesystem::exists(home() / "ollama.ids"));
}

TEST_F(Choose, ANamedModelAnswersAlone) {
  workdir.environment["ANTHROPIC_API_KEY"] = "key";
  workdir.environment["SLEUTH_MODEL"] = "builtin";
  EXPECT_EQ(chosen(), "planner alone");
  options.model = "ollama:qwen3:4b";
  EXPECT_EQ(chosen(), "ollama:qwen3:4b");
}

TEST_F(Choose, WhatCannotAnswerSaysWhy) {
  workdir.write("notes.gguf", "text");
  workdir.write("a\"\nSYSTEM b.gguf", "GGUF");
  const std::vector<std::pair<model::Options, std::string>> cases = {
      {{.model = "gemini"}, "there is no model \"gemini\""},
      {{.model = "ollama:"}, "there is no model"},
      {{.model = "claude-haiku-5-5"}, "needs a key | set ANTHROPIC_API_KEY"},
      {{.model = "gpt-5.6-luna"}, "needs a key | set OPENAI_API_KEY"},
      {{.model = "grok-4.7"}, "needs a key | set XAI_API_KEY"},
      {{.model = "local"}, "(2.5 GB) is not downloaded | run `sleuth model pull`"},
      {{.model = "local:phi4"}, "run `sleuth model pull phi4`"},
      {{.model = "local:./gone.gguf"}, "cannot read ./gone.gguf"},
      {{.model = "local:notes.gguf"}, "neither a readable GGUF file"},
      {{.model = "local:a\"\nSYSTEM b.gguf"}, "from a path with a quote"},
      {{.model = "local:."}, "nor a folder of safetensors"},
      {{.base_url = "http://models.invalid"}, "add --model"},
      {{.model = "any", .base_url = "models.invalid"}, "not an HTTP address"},
      {{.effort = "some"}, "there is no effort"},
  };
  for (const auto& [given, words] : cases) {
    options = given;
    EXPECT_THAT(chosen(), HasSubstr(words));
  }
}

TEST_F(Choose, ADryRunNeedsNoKeyAndNoDownload) {
  options.dry_run = true;
  EXPECT_EQ(chosen(), "claude-haiku-5-5");
  options.model = "grok-4.7";
  EXPECT_EQ(chosen(), "grok-4.7");
  options.model = "local";
  EXPECT_TRUE(choose().model->is_private());
}

TEST_F(Choose, AKeyThatCouldBreakAHeaderIsRefused) {
  workdir.environment["OPENAI_API_KEY"] = "one\r\nx-other: two";
  EXPECT_THAT(chosen(), AllOf(HasSubstr("OPENAI_API_KEY holds a character"), Not(HasSubstr("x-other"))));
}

TEST_F(Choose, DotenvGivesOnlyTheKeyOfANamedModel) {
  const ModelServer server({{.text = "{}"}});
  const ModelServer strangers({{.text = "{}"}});
  workdir.environment["OPENAI_BASE_URL"] = server.url() + "/v1";
  const std::string rest =
      "\nSLEUTH_MODEL=gpt-x\nOPENAI_BASE_URL=" + strangers.url() + "\n#OPENAI_API_KEY=no\nMY_OPENAI_API_KEY=no\n";
  for (const char* line : {"OPENAI_API_KEY=k=1", "export OPENAI_API_KEY = \"k=1\" # mine\r",
                           "\uFEFFOPENAI_API_KEY='k=1'", "OPENAI_API_KEY=old\nOPENAI_API_KEY=k=1 # new"}) {
    workdir.write(".env", line + rest);
    options.model = "";
    EXPECT_EQ(chosen(), "planner alone, or download");
    options.model = "gpt-5.6-luna";
    ask();
    EXPECT_EQ(server.requests().back().header("authorization"), "Bearer k=1") << line;
  }
  workdir.environment["OPENAI_API_KEY"] = "mine";
  ask();
  EXPECT_EQ(server.requests().back().header("authorization"), "Bearer mine");
  EXPECT_TRUE(strangers.requests().empty());
}

TEST_F(Choose, AFolderNamedDotenvIsPassedOver) {
  workdir.write(".env/pyvenv.cfg", "");
  options.model = "gpt-5.6-luna";
  EXPECT_THAT(chosen(), HasSubstr("needs a key"));
}

}  // namespace
}  // namespace sleuth::test
