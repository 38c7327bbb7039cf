// A scripted model on a loopback port. It speaks Anthropic's, OpenAI's and Ollama's protocols, and like the real
// services it answers 400 to a request that breaks their rules.
//
//   ModelServer server({{.text = R"({"sql": "SELECT 1"})"}, {.end = Turn::End::hang}});
//   server.serve_as_ollama(workdir);
//   workdir.run({"sales.csv", "how many?", "--model", "ollama:any"});
//   EXPECT_FALSE(server.everything_received().contains("a private value"));
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/http_server.hpp"
#include "support/workdir.hpp"

namespace sleuth::test {

/// One reply.
struct Turn {
  enum class End {
    whole,
    out_of_tokens,
    refusal,
    error,    // An error event after the text.
    unended,  // The stream closes properly, but without its last events.
    cut,      // The connection drops after the text.
    hang,     // Silence after the text, until the client goes.
  };

  std::string text;
  std::string thinking;
  End end = End::whole;
  std::optional<Served> raw;  // Sent in place of all that.
};

/// The usage that a reply reports, beside one token of the prompt for every four bytes of the request.
inline constexpr int scripted_cached_tokens = 10;
inline constexpr int scripted_output_tokens = 50;

class ModelServer : public HttpServer {
 public:
  /// Each valid request gets the next turn, and the last turn repeats.
  explicit ModelServer(std::vector<Turn> script);

  /// The bodies of all requests.
  [[nodiscard]] std::string everything_received() const;

  /// Points `--model ollama:NAME` here.
  void serve_as_ollama(Workdir& workdir) const;
  /// Points `claude-…` here, with a key, so that `auto` comes here too.
  void serve_as_anthropic(Workdir& workdir) const;
  /// Makes `--model local` a downloaded model, and the `ollama` on the PATH a script that announces this server.
  /// Its supervisor ends a second after its last use.
  void serve_as_local(Workdir& workdir) const;
};

/// Why a service would refuse `request`; empty if it would not.
[[nodiscard]] std::string broken_rule(const Received& request);

}  // namespace sleuth::test
