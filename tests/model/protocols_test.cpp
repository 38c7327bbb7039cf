// What every client must do, whatever its protocol.
#include <future>

#include "support/asking.hpp"
#include "support/dead_port.hpp"

namespace sleuth::test {
namespace {

using End = Turn::End;

constexpr const char* secret = "sk-very-secret-0123456789";

class Protocol : public Asking, public testing::WithParamInterface<std::string> {
 protected:
  ModelServer& serve(std::vector<Turn> script) {
    server_.emplace(std::move(script));
    point_at(server_->url());
    return *server_;
  }

  void point_at(const std::string& url) {
    for (const char* variable : {"ANTHROPIC_API_KEY", "OPENAI_API_KEY", "SLEUTH_API_KEY"}) {
      workdir.environment[variable] = secret;
    }
    workdir.environment["ANTHROPIC_BASE_URL"] = workdir.environment["OLLAMA_HOST"] = url;
    workdir.environment["OPENAI_BASE_URL"] = url + "/v1/";
    const std::map<std::string, std::string> names = {
        {"anthropic", "claude-haiku-5-5"}, {"openai", "gpt-5.6-luna"}, {"compatible", "any"}, {"ollama", "ollama:any"}};
    options.model = names.at(GetParam());
    if (GetParam() == "compatible") options.base_url = url + "/v1";
  }

 private:
  std::optional<ModelServer> server_;
};

class Hosted : public Protocol {};

TEST_P(Protocol, StreamsTheReplyApartFromTheThinking) {
  const std::string reply = R"({"answer": "naïve ₹ \"yes\"\n"})";
  const ModelServer& server = serve({{.text = reply, .thinking = "Let me see, at length."}});
  std::vector<std::string> bits;
  std::string thinking;
  listener = {.on_thinking = [&](std::string_view bit) { thinking += bit; },
              .on_text = [&](std::string_view bit) { bits.emplace_back(bit); }};

  const model::Completion completion = ask();

  EXPECT_EQ(completion.text, reply);
  EXPECT_GT(bits.size(), 2);
  EXPECT_EQ(thinking, "Let me see, at length.");
  ASSERT_EQ(server.requests().size(), 1);
  EXPECT_THAT(server.everything_received(),
              AllOf(HasSubstr("Answer in JSON."), HasSubstr("Is it?"), HasSubstr("enum")));
  EXPECT_EQ(completion.usage.input_tokens, server.requests()[0].body.size() / 4);
  EXPECT_EQ(completion.usage.output_tokens, scripted_output_tokens);
  EXPECT_FALSE(choose().model->is_private());
}

TEST_P(Protocol, NeverTakesAPartForTheReply) {
  for (const auto& [end, cause] : {std::pair{End::out_of_tokens, "cut off at its limit"},
                                   {End::error, "failed: Out of order"},
                                   {End::unended, "broke off"},
                                   {End::cut, "broke in the middle"}}) {
    const ModelServer& server = serve({{.text = "{}", .end = end}});
    EXPECT_THAT(failure(), HasSubstr(cause));
    EXPECT_EQ(server.requests().size(), 1);
  }
}

TEST_P(Protocol, NamesWhatIsNotAReply) {
  const std::string deep = "data: {\"a\":" + std::string(300'000, '[') + std::string(300'000, ']') + ",\"b\":1}\n\n";
  const std::vector<std::pair<Served, std::string>> cases = {
      {{.pieces = {"<html>\nWelcome\n</html>"}}, "did not answer as a model server does"},
      {{.pieces = {}}, "did not answer as a model server does"},
      {{.pieces = {deep}}, "did not answer as a model server does"},
      {{.pieces = {"data: {}\n\n", "data: {\"half\n\n"}}, "damaged reply"},
      {{.pieces = {R"({"type": 1, "choices": "x", "message": [], "done": "yes", "usage": 3})"}}, "broke off"},
      {{.pieces = {std::string(65536, 'x')}, .then = Served::Then::repeat}, "does not end"},
      {{.pieces = {":" + std::string(65536, 'x') + "\n"}, .then = Served::Then::repeat}, "does not end"},
      {{.status = 404, .pieces = {"\x1b[2Jnothing here"}}, "answered 404 |"},
  };
  for (const auto& [served, cause] : cases) {
    serve({{.raw = served}});
    EXPECT_THAT(failure(), HasSubstr(cause));
  }
  serve({{.text = " "}});
  EXPECT_THAT(failure(), HasSubstr("empty reply"));
}

TEST_P(Protocol, NamesAServerThatIsDown) {
  const DeadPort port;
  point_at("http://" + port.address);
  EXPECT_THAT(failure(), HasSubstr("cannot reach " + port.address));
}

TEST_P(Protocol, GivesUpOnSilence) {
  const ModelServer& server = serve({{.text = "{", .end = End::hang}});
  workdir.environment["SLEUTH_MODEL_TIMEOUT"] = "1";
  EXPECT_THAT(failure(), HasSubstr("sent nothing for 1 s"));
  EXPECT_TRUE(server.wait_for_disconnect());
}

TEST_P(Protocol, HangsUpWhenStopped) {
  const ModelServer& server = serve({{.text = "{", .end = End::hang}});
  std::stop_source source;
  auto outcome = std::async([&] { return error_from([&] { ask(request_for("Is it?"), source.get_token()); }); });
  EXPECT_TRUE(server.wait_until_hanging());
  source.request_stop();
  EXPECT_EQ(outcome.get(), "cancelled | ");
  EXPECT_TRUE(server.wait_for_disconnect());
}

TEST_P(Protocol, FollowsNoRedirect) {
  const ModelServer elsewhere({{.text = "{}"}});
  serve({{.raw = Served{.status = 307, .headers = {{"location", elsewhere.url() + "/api/chat"}}}}});
  EXPECT_THAT(failure(), HasSubstr("follows no redirect"));
  EXPECT_TRUE(elsewhere.requests().empty());
}

TEST_P(Protocol, ReachesLoopbackWithoutTheProxy) {
  const ModelServer proxy({failing(502, "a proxy")});
  serve({{.text = "{}"}});
  workdir.environment["http_proxy"] = workdir.environment["ALL_PROXY"] = proxy.url();
  EXPECT_EQ(ask().text, "{}");
  EXPECT_TRUE(proxy.requests().empty());
}

TEST_P(Protocol, ReachesOtherHostsThroughTheProxy) {
  const HttpServer proxy([](const Received&) { return Served{.status = 403}; });
  point_at("http://models.invalid");
  workdir.environment["http_proxy"] = proxy.url();
  EXPECT_THAT(failure(), HasSubstr("models.invalid answered 403"));
  EXPECT_EQ(proxy.requests().at(0).header("host"), "models.invalid");
}

TEST_P(Hosted, ReportsARefusal) {
  serve({{.end = End::refusal}});
  EXPECT_THAT(failure(), HasSubstr("refused to answer: Not that"));
}

TEST_P(Hosted, RetriesWhatMayPass) {
  for (const int status : {408, 409, 429, 500, 504, 529}) {
    const ModelServer& server = serve({failing(status, "later"), failing(status, "later"), {.text = "{}"}});
    int notices = 0;
    listener.on_status = [&](std::string_view status_line) { notices += status_line.contains("trying again") ? 1 : 0; };
    EXPECT_EQ(ask().text, "{}") << status;
    EXPECT_EQ(server.requests().size(), 3);
    EXPECT_EQ(notices, 2);
  }
}

TEST_P(Hosted, RetriesTwiceAtMost) {
  const ModelServer& server = serve({failing(529, "Overloaded")});
  EXPECT_THAT(failure(), HasSubstr("answered 529: Overloaded"));
  EXPECT_EQ(server.requests().size(), 3);
}

TEST_P(Hosted, RetriesNothingThatWouldFailAgain) {
  const std::vector<std::pair<Served, std::string>> cases = {
      {{.status = 400, .pieces = {R"({"error": {"message": "prompt is too long"}})"}}, "longer context"},
      {{.status = 400, .pieces = {R"({"error": "Incorrect API key provided: sk-ve***89"})"}}, "did not accept"},
      {{.status = 402}, "add credit"},
      {{.status = 403}, "may use this model"},
      {{.status = 404}, "model's name"},
      {{.status = 413}, "fewer files"},
      {{.status = 429, .pieces = {R"({"error": {"details": {"error_code": "enforced_spend_limit_reached"}}})"}},
       "credit"},
      {{.status = 429, .pieces = {R"({"error": {"code": "insufficient_quota"}})"}}, "credit"},
      {{.status = 500, .headers = {{"x-should-retry", "false"}}}, "answered 500"},
  };
  for (const auto& [served, words] : cases) {
    const ModelServer& server = serve({{.raw = served}});
    EXPECT_THAT(failure(), HasSubstr(words));
    EXPECT_EQ(server.requests().size(), 1) << words;
  }
}

TEST_P(Hosted, StopsWaitingToRetry) {
  serve({{.raw = Served{.status = 429, .headers = {{"retry-after", "60"}}}}});
  std::stop_source source;
  listener.on_status = [&](std::string_view line) {
    EXPECT_EQ(line, "rate limited; trying again in 60 s");
    source.request_stop();
  };
  EXPECT_EQ(error_from([&] { ask(request_for("Is it?"), source.get_token()); }), "cancelled | ");
}

TEST_P(Hosted, NeverShowsTheKey) {
  serve({failing(401, "Incorrect key: sk-very***6789")});
  EXPECT_THAT(failure(), AllOf(HasSubstr("did not accept"), HasSubstr("_API_KEY"), Not(HasSubstr("sk-"))));
  serve({failing(403, std::string("no\n\x1b[2J ") + secret)});
  EXPECT_THAT(failure(), HasSubstr(R"(no\n\x1b[2J [key])"));
  serve({{.raw = Served{.pieces = {std::string(R"({"error": ")") + secret + "\"}"}}}});
  EXPECT_THAT(failure(), HasSubstr("failed: [key]"));
}

const auto by_name = [](const auto& test) { return test.param; };
INSTANTIATE_TEST_SUITE_P(Of, Protocol, testing::Values("anthropic", "openai", "compatible", "ollama"), by_name);
INSTANTIATE_TEST_SUITE_P(Of, Hosted, testing::Values("anthropic", "openai", "compatible"), by_name);

}  // namespace
}  // namespace sleuth::test
