// The local server's life, with a script in Ollama's place. tests/ollama has the real one.
#include <algorithm>
#include <array>
#include <csignal>
#include <fstream>
#include <future>
#include <iterator>
#include <thread>

#include "model/local.hpp"
#include "model/local/room.hpp"
#include "model/local/server.hpp"
#include "support/asking.hpp"
#include "support/processes.hpp"

namespace sleuth::test {
namespace {

class Local : public Asking {
 protected:
  ~Local() override {
    const Inside inside(workdir);
    model::stop_local_server({});
  }

  ModelServer& serve(std::vector<Turn> script) {
    server_.emplace(std::move(script)).serve_as_local(workdir);
    workdir.environment["SLEUTH_LOCAL_IDLE"] = "600";
    options.model = "local";
    return *server_;
  }

  /// The supervisor, the server and its runner, for each start.
  [[nodiscard]] std::vector<pid_t> processes() const {
    std::ifstream ids(home() / "ollama.ids");
    return {std::istream_iterator<pid_t>(ids), {}};
  }

  [[nodiscard]] bool all_gone() const { return std::ranges::none_of(processes(), is_running); }

  std::string pull_failure(const model::LocalModel& wanted = {.name = "wanted"}) {
    const Inside inside(workdir);
    return error_from([&] { model::pull_local_model(wanted, {}, {}); });
  }

 private:
  std::optional<ModelServer> server_;
};

TEST_F(Local, IsStartedOnceForAllAndStopped) {
  serve({{.text = "{}"}});
  const Inside inside(workdir);
  std::array<std::future<std::string>, 6> replies;
  for (auto& reply : replies) {
    reply = std::async([&] { return model::choose(options).model->complete(request_for("Is it?"), {}, {}).text; });
  }
  for (auto& reply : replies) EXPECT_EQ(reply.get(), "{}");
  EXPECT_EQ(processes().size(), 3);

  EXPECT_TRUE(model::is_local_server_running());
  EXPECT_TRUE(model::stop_local_server({}));
  EXPECT_FALSE(is_running(processes().at(1)) || is_running(processes().at(2)));
  EXPECT_FALSE(model::stop_local_server({}));
}

TEST_F(Local, EndsWhenIdleButNotInUse) {
  serve({{.text = "{}"}});
  workdir.environment["SLEUTH_LOCAL_IDLE"] = "1";
  {
    const Inside inside(workdir);
    const model::ServerLease lease({});
    std::this_thread::sleep_for(std::chrono::milliseconds(1500));
    EXPECT_TRUE(std::ranges::all_of(processes(), is_running));
  }
  EXPECT_TRUE(eventually([&] { return all_gone(); }));
  EXPECT_EQ(ask().text, "{}");
}

TEST_F(Local, LeavesNoProcessWhicheverIsKilled) {
  serve({{.text = "{}"}});
  for (const std::vector<int>& victims : std::vector<std::vector<int>>{{0}, {1}, {1, 0}}) {
    EXPECT_EQ(ask().text, "{}");
    const std::vector<pid_t> ids = processes();
    for (const int victim : victims) ::kill(ids.at(ids.size() - 3 + victim), SIGKILL);
    EXPECT_TRUE(eventually([&] { return all_gone(); }));
  }
}

TEST_F(Local, GetsNoKeyAndCannotBeOpenedToOthers) {
  serve({{.text = "{}"}});
  for (const char* variable : {"OPENAI_API_KEY", "OLLAMA_HOST", "OLLAMA_ORIGINS", "OLLAMA_DEBUG", "OLLAMA_NO_CLOUD"}) {
    workdir.environment[variable] = "unwanted";
  }
  workdir.environment["CUDA_VISIBLE_DEVICES"] = "1";
  ask();
  EXPECT_THAT(base::read_file(home() / "ollama.env"),
              AllOf(Not(HasSubstr("unwanted")), HasSubstr("OLLAMA_HOST=127.0.0.1:0\n"), HasSubstr("OLLAMA_NO_CLOUD=1"),
                    HasSubstr("OLLAMA_NOPRUNE=1"), HasSubstr("CUDA_VISIBLE_DEVICES=1")));
}

TEST_F(Local, AnOllamaThatDoesNotStartIsQuoted) {
  serve({});
  std::ofstream(home() / "bin/ollama") << "#!/bin/sh\necho starting\necho 'Error: no such luck' >&2\n";
  EXPECT_THAT(failure(), HasSubstr("Ollama did not start: no such luck | see "));
}

TEST_F(Local, AnOllamaInTheWorkingFolderIsNotRun) {
  serve({{.text = "{}"}});
  std::filesystem::permissions(workdir.write("ollama", "#!/bin/sh\nexit 1\n"), std::filesystem::perms::owner_all);
  workdir.environment["PATH"].insert(0, ".::");
  EXPECT_EQ(ask().text, "{}");
}

TEST_F(Local, AModelIsDownloadedOnlyIfItsWeightsAreThere) {
  serve({});
  const Inside inside(workdir);
  EXPECT_TRUE(model::find_local_model("Scripted:LATEST").is_downloaded);
  EXPECT_FALSE(model::find_local_model("scripted:cloud").is_downloaded);
  std::filesystem::remove(home() / ".ollama/models/blobs/sha256-00");
  EXPECT_FALSE(model::find_local_model().is_downloaded);
}

TEST_F(Local, APullChecksForRoomFirst) {
  const ModelServer& server = serve({{.raw = Served{.pieces = {R"({"digest": "sha256:01", "total": 9e16})"
                                                               "\n"},
                                                    .then = Served::Then::hang}}});
  EXPECT_THAT(pull_failure({.name = "wanted", .bytes = 90'000'000'000'000'000}), HasSubstr("more on the disk"));
  EXPECT_THAT(pull_failure({.name = "../wanted"}), HasSubstr("not the name of a model"));
  EXPECT_TRUE(processes().empty());

  EXPECT_THAT(pull_failure(), HasSubstr("more on the disk"));
  EXPECT_TRUE(server.wait_for_disconnect());
  EXPECT_EQ(server.requests().at(0).json()["insecure"], false);
  EXPECT_THAT(error_from([] { model::check_memory("wanted", 90'000'000'000'000'000); }), HasSubstr("of memory"));
}

TEST_F(Local, APullThatEndsWithoutWeightsIsAFailure) {
  serve({{.raw = Served{.pieces = {R"({"status": "pulling manifest"})"}}},
         {.raw = Served{.pieces = {R"({"status": "success"})"}}}});
  EXPECT_THAT(pull_failure(), HasSubstr("broke off | pull again"));
  EXPECT_THAT(pull_failure(), HasSubstr("has no weights"));
}

}  // namespace
}  // namespace sleuth::test
