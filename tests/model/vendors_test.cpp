// Where the services differ.
#include <chrono>
#include <format>

#include "model/clients/ollama.hpp"
#include "model/clients/openai.hpp"
#include "model/clients/retry.hpp"
#include "model/prices.hpp"
#include "support/asking.hpp"

namespace sleuth::test {
namespace {

using namespace std::chrono_literals;
using Vendors = Asking;

model::Request long_request(int words) {
  std::string question;
  for (int i = 0; i < words; ++i) question += "word ";
  return request_for(question);
}

Turn answer_with_usage(const std::string& usage) {
  return {.raw = Served{.pieces = {R"(data: {"choices": [{"delta": {"content": "{}"}, "finish_reason": "end_turn"}],)",
                                   "\ndata: \"usage\": " + usage + "}\n\n"}}};
}

TEST_F(Vendors, AnthropicGetsItsKeyAndACacheableSystemPrompt) {
  const ModelServer server({{.text = "{}"}});
  server.serve_as_anthropic(workdir);
  workdir.environment["ANTHROPIC_AUTH_TOKEN"] = "passed-over";
  options.effort = "none";
  const model::Usage usage = ask().usage;

  const Received request = server.requests().at(0);
  EXPECT_EQ(request.header("x-api-key"), "a-test-key");
  EXPECT_EQ(request.json()["system"][0]["cache_control"]["type"], "ephemeral");
  EXPECT_EQ(request.json()["output_config"]["effort"], "low");
  EXPECT_GT(request.json()["max_tokens"], 1000);
  EXPECT_EQ(usage.cached_tokens, scripted_cached_tokens);
  EXPECT_GT(usage.dollars.value_or(0), 0);

  workdir.environment.erase("ANTHROPIC_API_KEY");
  ask();
  EXPECT_EQ(server.requests().at(1).header("authorization"), "Bearer passed-over");
}

TEST_F(Vendors, AnthropicModelsWithoutEffortGetNone) {
  const ModelServer server(
      {{.text = "{}"}, failing(400, "This model does not support the effort parameter."), {.text = "{}"}});
  server.serve_as_anthropic(workdir);
  options.model = "claude-haiku-4-5";
  EXPECT_EQ(ask().usage.dollars, std::nullopt);
  options.model = "claude-older";
  EXPECT_EQ(ask().text, "{}");
  EXPECT_FALSE(server.requests().at(2).json()["output_config"].contains("effort"));
}

TEST_F(Vendors, ABaseUrlGetsItsOwnKeyAndNoOther) {
  const ModelServer server({{.text = "{}"}});
  for (const char* variable : {"ANTHROPIC_API_KEY", "OPENAI_API_KEY", "XAI_API_KEY"})
    workdir.environment[variable] = "other";
  options = {.model = "claude-haiku-5-5", .base_url = server.url() + "/v1/?api-version=1"};
  EXPECT_EQ(ask().usage.dollars, std::nullopt);
  workdir.environment["SLEUTH_API_KEY"] = "own";
  ask();

  const auto requests = server.requests();
  EXPECT_EQ(requests.at(0).path, "/v1/chat/completions?api-version=1");
  EXPECT_EQ(requests.at(0).header("authorization") + requests.at(0).header("x-api-key"), "");
  EXPECT_EQ(requests.at(1).header("authorization"), "Bearer own");
}

TEST_F(Vendors, APasswordInTheAddressIsNotShown) {
  const ModelServer server({failing(404, "no")});
  options = {.model = "any", .base_url = "http://me:hidden@" + server.address() + "/v1?key=hidden"};
  EXPECT_THAT(failure(), AllOf(HasSubstr(server.address()), Not(HasSubstr("hidden"))));
}

TEST_F(Vendors, OptionsThatAServerRejectsAreGivenUpOnce) {
  const ModelServer server({failing(400, "\"any\" does not support thinking"),
                            failing(400, "no 'temperature'"),
                            failing(422, "'max_tokens' is not supported"),
                            {.text = "{}"}});
  options = {.model = "any", .base_url = server.url() + "/v1"};
  const Inside inside(workdir);
  const auto chosen = model::choose(options).model;
  chosen->complete(request_for("One?"), {}, {});
  chosen->complete(request_for("Two?"), {}, {});

  ASSERT_EQ(server.requests().size(), 5);
  const base::Json body = server.requests().back().json();
  EXPECT_EQ(body["max_completion_tokens"], 100);
  EXPECT_FALSE(body.contains("reasoning_effort") || body.contains("temperature"));
}

TEST_F(Vendors, APromptThatTheServerCutShortIsAnError) {
  const ModelServer server({answer_with_usage(R"({"prompt_tokens": 4096})")});
  options = {.model = "any", .base_url = server.url() + "/v1"};
  EXPECT_EQ(ask(long_request(3000)).text, "{}");
  for (const int words : {6000, 20000}) {
    EXPECT_THAT(error_from([&] { ask(long_request(words)); }), HasSubstr("read only 4,096 tokens"));
  }
}

TEST_F(Vendors, XaiCountsReasoningApartAndStatesTheCost) {
  const ModelServer server({answer_with_usage(R"({"prompt_tokens": 9, "completion_tokens": 5,)"
                                              R"("completion_tokens_details": {"reasoning_tokens": 70},)"
                                              R"("cost_in_usd_ticks": 50000000000})")});
  const Inside inside(workdir);
  const auto grok =
      model::openai_model("grok-4.7", {.vendor = model::Vendor::xai, .base_url = server.url() + "/v1"}, "low");
  const model::Usage usage = grok->complete(request_for("Is it?"), {}, {}).usage;
  EXPECT_EQ(usage.output_tokens, 75);
  EXPECT_EQ(usage.dollars, 5.0);
  EXPECT_EQ(server.requests().at(0).json()["max_completion_tokens"], 100);
}

TEST_F(Vendors, OllamasContextGrowsWithThePrompt) {
  const Turn overflow = failing(400, "the input length exceeds the context length");
  const ModelServer server({{.text = "{}"}, overflow, {.text = "{}"}, overflow});
  server.serve_as_ollama(workdir);
  options.model = "ollama:any";
  ask();
  ask(long_request(9000));
  EXPECT_THAT(failure(), HasSubstr("longer context"));

  std::vector<int> contexts;
  for (const Received& request : server.requests()) contexts.push_back(request.json()["options"]["num_ctx"]);
  EXPECT_THAT(contexts, testing::ElementsAre(8192, 16384, 32768, 8192, 16384));
}

TEST_F(Vendors, AMissingOllamaModelSaysHowToGetIt) {
  const ModelServer server({failing(404, "model 'qwen3:4b' not found")});
  server.serve_as_ollama(workdir);
  options.model = "ollama:qwen3:4b";
  EXPECT_THAT(failure(), HasSubstr("ollama pull qwen3:4b"));
}

TEST_F(Vendors, OllamaHostIsCompletedAsOllamaDoes) {
  for (const auto& [host, url] : {std::pair{"", "http://127.0.0.1:11434"},
                                  {"box", "http://box:11434"},
                                  {":8000", "http://127.0.0.1:8000"},
                                  {"box:80/llm", "http://box:80/llm"},
                                  {"::1", "http://[::1]:11434"},
                                  {"[::1]:9", "http://[::1]:9"},
                                  {"https://box", "https://box"}}) {
    workdir.environment["OLLAMA_HOST"] = host;
    const Inside inside(workdir);
    EXPECT_EQ(model::users_ollama_url(), url);
  }
}

TEST(Retry, WaitsAsAskedForUpToAMinute) {
  const auto delay = [](const std::string& name, const std::string& value, int earlier = 0) {
    return model::retry_delay({.status = 429, .headers = {{name, value}}}, earlier);
  };
  const auto between = [](auto least, auto most) { return AllOf(testing::Ge(least), testing::Le(most)); };
  EXPECT_EQ(delay("retry-after", "2"), 2s);
  EXPECT_EQ(delay("retry-after-ms", "250"), 250ms);
  const auto soon = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()) + 40s;
  EXPECT_THAT(delay("retry-after", std::format("{:%a, %d %b %Y %T} GMT", soon)), between(20s, 41s));
  for (const char* unusable : {"61", "-1", "nan", "soon"})
    EXPECT_THAT(delay("retry-after", unusable), between(375ms, 500ms));
  EXPECT_THAT(delay("other", "", 1), between(750ms, 1s));
}

TEST(Prices, FollowTheCacheAndTheTier) {
  const model::Usage usage{.input_tokens = 10'000, .cached_tokens = 5000, .output_tokens = 1000};
  EXPECT_DOUBLE_EQ(*model::dollars_for("claude-haiku-5-5", usage, 4000),
                   (1000 * 0.1 + 5000 * 0.01 + 4000 * 0.125 + 500) / 1e6);
  EXPECT_DOUBLE_EQ(*model::dollars_for("claude-haiku-5-5", {.input_tokens = 200'000}, 0), 0.1);
  EXPECT_EQ(model::dollars_for("unknown", usage, 0), std::nullopt);
}

}  // namespace
}  // namespace sleuth::test
