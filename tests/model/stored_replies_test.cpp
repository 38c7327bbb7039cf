// Replay and the reply cache.
#include <fstream>

#include "model/reply_cache.hpp"
#include "support/asking.hpp"

namespace sleuth::test {
namespace {

namespace fs = std::filesystem;
using Replay = Asking;

/// The user and the model in turn.
model::Request conversation(const Words& turns) {
  model::Request request;
  for (const std::string& text : turns) {
    const bool is_users = request.messages.size() % 2 == 0;
    request.messages.push_back({is_users ? model::Message::Role::user : model::Message::Role::assistant, text});
  }
  return request;
}

TEST_F(Replay, AnswersTheLastQuestionTurnByTurn) {
  options.fixtures = workdir.write("r.json", R"([{"question": "total", "replies": [{"n": 1}, "second"]},
                                                {"question": "the grand total", "replies": ["grand"]},
                                                {"question": "total by region", "replies": ["regions"]}])");
  EXPECT_EQ(choose().model->name(), "replay of r.json");
  EXPECT_EQ(ask(conversation({"Question: TOTAL?"})).text, R"({"n":1})");
  EXPECT_EQ(ask(conversation({"total", "…", "That failed."})).text, "second");
  EXPECT_EQ(ask(conversation({"total by region"})).text, "regions");
  EXPECT_EQ(ask(conversation({"total", "…", "Before: total by region. Now: the grand total"})).text, "grand");
  for (const Words& turns : {Words{"other"}, Words{"total", "…", "again", "…", "again"}}) {
    EXPECT_THAT(error_from([&] { ask(conversation(turns)); }), HasSubstr("r.json has no recorded reply"));
  }
  ask(conversation({"total"})).keep();
  EXPECT_FALSE(ask(conversation({"total"})).from_cache);
}

TEST_F(Replay, RefusesAFileOfAnotherForm) {
  for (const char* content : {"", "{}", "[1]", R"([{"question": "q"}])", R"([{"question": " ", "replies": [1]}])"}) {
    options.fixtures = workdir.write("r.json", content);
    EXPECT_THAT(failure(), HasSubstr("is not a list of recorded replies")) << content;
  }
}

class ReplyCache : public Asking {
 protected:
  ReplyCache() {
    server.serve_as_anthropic(workdir);
    workdir.environment["SLEUTH_CACHE"] = workdir.path() / "cache";
  }

  ModelServer server{{{.text = "first"}, {.text = "later"}}};
  fs::path folder = workdir.path() / "cache/replies";
};

TEST_F(ReplyCache, HoldsOnlyWhatWasKept) {
  EXPECT_EQ(ask().text, "first");
  ask().keep();
  const model::Completion again = ask();
  EXPECT_TRUE(again.from_cache);
  EXPECT_EQ(again.text, "later");
  EXPECT_EQ(again.usage.input_tokens, 0);
  EXPECT_EQ(server.requests().size(), 2);
}

TEST_F(ReplyCache, MissesWhenAnythingDiffers) {
  ask().keep();
  model::Request request = request_for("Is it?");
  request.system += " Other tables.";
  EXPECT_FALSE(ask(request).from_cache);
  EXPECT_FALSE(ask(request_for("Is it not?")).from_cache);
  for (const model::Options& other :
       {model::Options{.effort = "high"}, {.model = "claude-opus-5"}, {.use_cache = false}}) {
    options = other;
    EXPECT_FALSE(ask().from_cache);
  }
}

TEST_F(ReplyCache, IsPrivateAndNotWrittenWhenOff) {
  options.use_cache = false;
  ask().keep();
  EXPECT_FALSE(fs::exists(folder));
  options.use_cache = true;
  ask().keep();
  EXPECT_EQ(fs::status(folder).permissions(), fs::perms::owner_all);
  const fs::path entry = *fs::directory_iterator(folder);
  EXPECT_EQ(fs::status(entry).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_THAT(base::read_file(entry), Not(HasSubstr("a-test-key")));
}

TEST_F(ReplyCache, DamageCostsOnlyARequest) {
  ask().keep();
  std::ofstream(fs::directory_iterator(folder)->path()) << "damaged";
  EXPECT_EQ(ask().text, "later");
  workdir.environment["SLEUTH_CACHE"] = workdir.write("a-file", "");
  EXPECT_NO_THROW(ask().keep());
}

TEST_F(ReplyCache, DropsTheLeastRecentlyUsed) {
  options.use_cache = false;
  const auto cached = model::with_reply_cache(choose().model, "", {.folder = folder, .most_bytes = 25'000});
  const auto was_cached = [&](char letter) {
    const Inside inside(workdir);
    const model::Completion completion = cached->complete(request_for(std::string(10'000, letter)), {}, {});
    completion.keep();
    for (const auto& entry : fs::directory_iterator(folder)) {
      fs::last_write_time(entry, fs::last_write_time(entry) - std::chrono::seconds(1));
    }
    return completion.from_cache ? 'y' : 'n';
  };
  std::string hits;
  for (const char letter : std::string("abacab")) hits += was_cached(letter);
  EXPECT_EQ(hits, "nnynyn");
}

}  // namespace
}  // namespace sleuth::test
