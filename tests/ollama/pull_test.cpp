// Downloads from a registry on loopback.
#include <atomic>
#include <random>

#include "model/local/store.hpp"
#include "model/waiting.hpp"
#include "real_ollama.hpp"

namespace sleuth::test {
namespace {

namespace fs = std::filesystem;
using base::Json;

constexpr std::size_t weights_size = 3'000'000;

class Pull : public RealOllama {
 protected:
  Pull() {
    std::mt19937 random(1);
    for (char& byte : weights) byte = static_cast<char>(random());
    weights_digest = digest_of(weights);
    config_digest_ = digest_of(config_);
    workdir.environment["SLEUTH_LOCAL_MODEL"] = registry.address() + "/test/tiny:1";
  }

  /// The error, if any. Stops once `stop_when` holds of the bytes done.
  std::string pull(const std::function<bool(std::uint64_t)>& stop_when = {}) {
    const Inside inside(workdir);
    std::stop_source source;
    const auto on_progress = [&](std::string_view, std::uint64_t done, std::uint64_t in_all) {
      EXPECT_LE(done, in_all);
      if (stop_when && stop_when(done)) source.request_stop();
    };
    return error_from([&] { model::pull_local_model(model::find_local_model(), on_progress, source.get_token()); });
  }

  bool is_downloaded() {
    const Inside inside(workdir);
    return model::find_local_model().is_downloaded;
  }

  fs::path blob() {
    const Inside inside(workdir);
    return model::blob_path(weights_digest);
  }

  std::string weights = std::string(weights_size, '\0');
  std::string weights_digest;
  std::atomic<bool> stalls_halfway = false;
  std::atomic<bool> stalls_after_weights = false;
  std::atomic<bool> damages_weights = false;

 private:
  std::string digest_of(const std::string& bytes) {
    return "sha256:" +
           model::run_to_end({.command = {"sha256sum", workdir.write("blob", bytes)}}, {}).output.substr(0, 64);
  }

  Served manifest() {
    const Json layer = {
        {"mediaType", "application/vnd.ollama.image.model"}, {"digest", weights_digest}, {"size", weights_size}};
    const Json config = {{"digest", config_digest_}, {"size", config_.size()}};
    return {.pieces = {Json{{"schemaVersion", 2}, {"config", config}, {"layers", Json::array({layer})}}.dump()}};
  }

  Served respond(const Received& request) {
    if (request.path == "/v2/test/tiny/manifests/1") return manifest();
    const bool is_weights = request.path.ends_with(weights_digest);
    if (!is_weights && !request.path.ends_with(config_digest_)) return {.status = 404};
    std::string bytes = is_weights ? weights : config_;
    if (is_weights && damages_weights) bytes[0] ^= 1;
    const std::string range = request.header("range");
    if (range.empty()) {
      return {.headers = {{"location", registry.url() + request.path}}, .pieces = {bytes}, .states_length = true};
    }
    bytes.erase(0, std::stoul(range.substr(range.find('=') + 1)));
    const std::size_t unsent = (is_weights ? stalls_halfway : stalls_after_weights) ? bytes.size() / 2 : 0;
    return {.status = 206,
            .pieces = {bytes.substr(0, bytes.size() - unsent)},
            .then = unsent > 0 ? Served::Then::hang : Served::Then::finish,
            .states_length = true,
            .unsent = unsent};
  }

  std::string config_ = R"({"model_format": "gguf"})";
  std::string config_digest_;

 protected:
  HttpServer registry{[this](const Received& request) { return respond(request); }};
};

TEST_F(Pull, GoesOnFromWhereItWasStopped) {
  stalls_halfway = true;
  EXPECT_EQ(pull([](std::uint64_t done) { return done >= weights_size / 2; }), "cancelled | ");
  EXPECT_TRUE(registry.wait_for_disconnect());
  EXPECT_FALSE(is_downloaded());
  {
    const Inside inside(workdir);
    model::stop_local_server({});
  }

  stalls_halfway = false;
  EXPECT_EQ(pull(), "no error");
  EXPECT_TRUE(is_downloaded());
  EXPECT_TRUE(base::read_file(blob()) == weights);
  Words ranges;
  for (const Received& request : registry.requests()) {
    if (request.path.ends_with(weights_digest) && request.headers.contains("range"))
      ranges.push_back(request.header("range"));
  }
  EXPECT_THAT(ranges, testing::ElementsAre("bytes=0-2999999", "bytes=1500000-2999999"));
}

TEST_F(Pull, RefusesDamagedWeights) {
  damages_weights = true;
  EXPECT_THAT(pull(), HasSubstr("digest mismatch"));
  EXPECT_FALSE(is_downloaded());
}

TEST_F(Pull, ReplacesDamagedWeightsThatAnInterruptedPullLeftWhole) {
  damages_weights = stalls_after_weights = true;
  EXPECT_EQ(pull([](std::uint64_t done) { return done > weights_size; }), "cancelled | ");
  EXPECT_TRUE(registry.wait_for_disconnect());
  ASSERT_TRUE(fs::exists(blob()));

  damages_weights = stalls_after_weights = false;
  EXPECT_EQ(pull(), "no error");
  EXPECT_TRUE(base::read_file(blob()) == weights);
}

TEST_F(Pull, NamesAModelThatTheRegistryLacks) {
  workdir.environment["SLEUTH_LOCAL_MODEL"] = registry.address() + "/test/absent:1";
  EXPECT_THAT(pull(), HasSubstr("the registry has no model"));
}

}  // namespace
}  // namespace sleuth::test
