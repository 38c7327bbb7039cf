// The clients against a real server and a real, tiny model. What it answers is not judged, only its form.
#include <algorithm>
#include <csignal>
#include <format>
#include <fstream>

#include "base/text.hpp"
#include "model/local/server.hpp"
#include "model/local/weights.hpp"
#include "real_ollama.hpp"
#include "support/processes.hpp"

namespace sleuth::test {
namespace {

namespace fs = std::filesystem;

const fs::path tiny_model = source_path(".deps/models/SmolLM2-135M-Instruct");

void expect_a_reply_in_the_schema(const model::Completion& completion) {
  EXPECT_THAT(base::Json::parse(completion.text).at("answer").get<std::string>(), testing::AnyOf("yes", "no"));
  EXPECT_GT(completion.usage.input_tokens, 10);
  EXPECT_GT(completion.usage.output_tokens, 3);
}

model::Request too_long_for_the_model() {
  model::Request request = request_for("Is it?");
  const std::string filler = base::join(Words(9000, "word"), " ");
  request.messages.insert(request.messages.begin(), {{.text = filler}, {model::Message::Role::assistant, "{}"}});
  return request;
}

class Chat : public RealOllama {
 protected:
  void SetUp() override { ASSERT_TRUE(fs::exists(tiny_model)) << "`make test-model` downloads it"; }

  /// Ollama and its runners.
  [[nodiscard]] std::vector<pid_t> processes() const {
    std::vector<pid_t> ids;
    for (const auto& entry : fs::directory_iterator("/proc")) {
      std::string variables;
      std::getline(std::ifstream(entry.path() / "environ"), variables);
      if (variables.contains("OLLAMA_MODELS=" + home().string())) ids.push_back(std::stoi(entry.path().filename()));
    }
    return ids;
  }
};

TEST_F(Chat, EveryClientGetsAReplyInItsSchema) {
  workdir.environment["OLLAMA_CONTEXT_LENGTH"] = "2048";  // Binds /v1 alone.
  std::optional<Inside> inside(workdir);
  const model::ServerLease server({});
  const model::Weights weights = model::find_weights(tiny_model);
  model::import_weights(weights, server, {}, {});
  inside.reset();
  workdir.environment["OLLAMA_HOST"] = server.service().base_url;

  options.model = "ollama:" + weights.name;
  expect_a_reply_in_the_schema(ask());
  EXPECT_THAT(error_from([&] { ask(too_long_for_the_model()); }), HasSubstr("longer context"));
  model::Request short_of_tokens = request_for("Is it?");
  short_of_tokens.most_tokens = 2;
  EXPECT_THAT(error_from([&] { ask(short_of_tokens); }), HasSubstr("cut off"));
  options.model = "ollama:absent";
  EXPECT_THAT(failure(), HasSubstr("ollama pull absent"));

  options = {.model = weights.name, .base_url = server.service().base_url + "/v1"};
  expect_a_reply_in_the_schema(ask());
  EXPECT_THAT(error_from([&] { ask(too_long_for_the_model()); }), HasSubstr("read only"));
  EXPECT_THAT(error_from([&] { ask(request_for(base::join(Words(2400, "word"), " "))); }), HasSubstr("read only"));
}

TEST_F(Chat, TheLocalModelComesFromAFolderOrAFile) {
  const fs::path folder = workdir.path() / "my modèle #1";
  fs::copy(tiny_model, folder);
  int imports = 0;
  listener.on_status = [&](std::string_view status) { imports += status.starts_with("importing") ? 1 : 0; };
  options.model = "local:" + folder.filename().string();
  expect_a_reply_in_the_schema(ask());
  expect_a_reply_in_the_schema(ask());
  EXPECT_EQ(imports, 1);

  for (const auto& blob : fs::directory_iterator(home() / ".ollama/models/blobs")) {
    std::string magic(4, '\0');
    if (std::ifstream(blob.path()).read(magic.data(), 4) && magic == "GGUF")
      fs::create_hard_link(blob, home() / "tiny.gguf");
  }
  options.model = "local:~/tiny.gguf";
  EXPECT_EQ(choose().model->name(), "local:tiny.gguf");
  expect_a_reply_in_the_schema(ask());

  workdir.write("half.gguf", "GGUF and no more");
  options.model = "local:half.gguf";
  EXPECT_THAT(failure(), HasSubstr("Ollama cannot import"));
  fs::create_directory(workdir.path() / "links");
  for (const auto& file : fs::directory_iterator(folder))
    fs::create_symlink(file, workdir.path() / "links" / file.path().filename());
  options.model = "local:links";
  EXPECT_THAT(failure(), HasSubstr("follows no link out of the folder"));
}

TEST_F(Chat, KillingTheSupervisorLeavesNoRunner) {
  options.model = "local:" + tiny_model.string();
  ask();
  const std::vector<pid_t> ids = processes();
  EXPECT_GE(ids.size(), 3);
  for (const pid_t id : ids) {
    if (fs::read_symlink(std::format("/proc/{}/exe", id)).filename() == "sleuth-supervisor") ::kill(id, SIGKILL);
  }
  EXPECT_TRUE(eventually([&] { return std::ranges::none_of(ids, is_running); }));
}

}  // namespace
}  // namespace sleuth::test
