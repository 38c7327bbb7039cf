#include "support/model_server.hpp"

#include <fstream>

#include "base/text.hpp"

namespace sleuth::test {
namespace {

namespace fs = std::filesystem;
using base::Json;
using End = Turn::End;
using Pieces = std::vector<std::string>;

Pieces in_bits(const std::string& text) {
  constexpr std::size_t letters = 7;
  const std::u32string points = base::code_points(text);
  Pieces bits;
  for (std::size_t i = 0; i < points.size(); i += letters) bits.push_back(base::utf8(points.substr(i, letters)));
  return bits;
}

bool ends_properly(const Turn& turn) {
  return turn.end == End::whole || turn.end == End::out_of_tokens || turn.end == End::refusal;
}

Pieces anthropic_stream(const Turn& turn, std::size_t prompt_tokens) {
  Pieces pieces;
  const auto send = [&](const std::string& type, Json event = Json::object()) {
    event["type"] = type;
    pieces.push_back("event: " + type + "\ndata: " + event.dump() + "\n\n");
  };
  const auto send_block = [&](int index, const std::string& kind, const std::string& text) {
    send("content_block_start", {{"index", index}, {"content_block", {{"type", kind}, {kind, ""}}}});
    for (const std::string& bit : in_bits(text)) {
      send("content_block_delta", {{"index", index}, {"delta", {{"type", kind + "_delta"}, {kind, bit}}}});
    }
    send("content_block_stop", {{"index", index}});
  };
  const Json usage = {{"input_tokens", prompt_tokens - scripted_cached_tokens},
                      {"cache_creation_input_tokens", nullptr},
                      {"cache_read_input_tokens", scripted_cached_tokens},
                      {"output_tokens", 1}};
  send("message_start", {{"message", {{"usage", usage}}}});
  send("ping");
  send_block(0, "thinking", turn.thinking);
  send("an_event_of_the_future");
  send_block(1, "text", turn.text);
  if (turn.end == End::error) send("error", {{"error", {{"type", "overloaded_error"}, {"message", "Out of order"}}}});
  if (!ends_properly(turn)) return pieces;
  Json delta = {{"stop_reason", turn.end == End::whole ? "end_turn" : "max_tokens"}, {"stop_details", nullptr}};
  if (turn.end == End::refusal) delta = {{"stop_reason", "refusal"}, {"stop_details", {{"explanation", "Not that"}}}};
  send("message_delta", {{"delta", delta}, {"usage", {{"output_tokens", scripted_output_tokens}}}});
  send("message_stop");
  return pieces;
}

Pieces chat_completions_stream(const Turn& turn, std::size_t prompt_tokens) {
  Pieces pieces = {": a comment\r\n\r\n"};
  const auto send = [&](const Json& event) { pieces.push_back("data: " + event.dump() + "\r\n\r\n"); };
  const auto send_delta = [&](const Json& delta, const Json& finish_reason = nullptr) {
    send({{"choices", Json::array({{{"delta", delta}, {"finish_reason", finish_reason}}})}, {"usage", nullptr}});
  };
  send_delta({{"role", "assistant"}, {"content", nullptr}, {"refusal", nullptr}});
  for (const std::string& bit : in_bits(turn.thinking)) send_delta({{"reasoning_content", bit}});
  for (const std::string& bit : in_bits(turn.text)) send_delta({{"content", bit}});
  if (turn.end == End::error) send({{"error", {{"message", "Out of order"}}}});
  if (turn.end == End::refusal) send_delta({{"refusal", "Not that"}});
  if (!ends_properly(turn)) return pieces;
  send_delta(Json::object(), turn.end == End::out_of_tokens ? "length" : "stop");
  send({{"choices", Json::array()},
        {"usage",
         {{"prompt_tokens", prompt_tokens},
          {"completion_tokens", scripted_output_tokens},
          {"prompt_tokens_details", {{"cached_tokens", scripted_cached_tokens}}}}}});
  pieces.emplace_back("data: [DONE]\r\n\r\n");
  return pieces;
}

Pieces ollama_stream(const Turn& turn, std::size_t prompt_tokens) {
  Pieces pieces;
  const auto send = [&](const Json& event) { pieces.push_back(event.dump() + "\n"); };
  for (const std::string& bit : in_bits(turn.thinking)) send({{"message", {{"thinking", bit}}}, {"done", false}});
  send({{"message", {{"content", ""}}}, {"done", false}});
  for (const std::string& bit : in_bits(turn.text)) send({{"message", {{"content", bit}}}, {"done", false}});
  if (turn.end == End::error) send({{"error", "Out of order"}});
  if (!ends_properly(turn)) return pieces;
  send({{"done", true},
        {"done_reason", turn.end == End::out_of_tokens ? "length" : "stop"},
        {"prompt_eval_count", prompt_tokens},
        {"eval_count", scripted_output_tokens}});
  return pieces;
}

Served failure(int status, const std::string& message) {
  return {.status = status, .pieces = {Json{{"error", {{"message", message}}}}.dump()}};
}

struct Player {
  std::vector<Turn> script;
  std::size_t next = 0;

  Served operator()(const Received& request) {
    const std::string path = request.path.substr(0, request.path.find('?'));
    auto* const stream = path == "/v1/messages"           ? anthropic_stream
                         : path == "/v1/chat/completions" ? chat_completions_stream
                         : path == "/api/chat"            ? ollama_stream
                                                          : nullptr;
    if (stream != nullptr) {
      if (const std::string rule = broken_rule(request); !rule.empty()) return failure(400, rule);
    }
    const Turn& turn = script.at(std::min(next++, script.size() - 1));
    if (turn.raw) return *turn.raw;
    if (stream == nullptr) return failure(404, "no such path");
    return {.pieces = stream(turn, request.body.size() / 4),
            .then = turn.end == End::cut    ? Served::Then::cut
                    : turn.end == End::hang ? Served::Then::hang
                                            : Served::Then::finish};
  }
};

void write(const fs::path& file, std::string_view content) {
  fs::create_directories(file.parent_path());
  std::ofstream(file) << content;
}

}  // namespace

ModelServer::ModelServer(std::vector<Turn> script) : HttpServer(Player{std::move(script)}) {}

std::string ModelServer::everything_received() const {
  std::string bodies;
  for (const Received& request : requests()) bodies += request.body + "\n";
  return bodies;
}

void ModelServer::serve_as_ollama(Workdir& workdir) const { workdir.environment["OLLAMA_HOST"] = address(); }

void ModelServer::serve_as_anthropic(Workdir& workdir) const {
  workdir.environment["ANTHROPIC_BASE_URL"] = url();
  workdir.environment["ANTHROPIC_API_KEY"] = "a-test-key";
}

void ModelServer::serve_as_local(Workdir& workdir) const {
  const fs::path home = workdir.environment.at("HOME");
  write(home / ".ollama/models/blobs/sha256-00", "weights");
  write(home / ".ollama/models/manifests/registry.ollama.ai/library/scripted/latest",
        R"({"layers": [{"mediaType": "application/vnd.ollama.image.model", "digest": "sha256:00", "size": 7}]})");
  // Like Ollama it has a child. It notes its variables, and the ids of its parent, itself and that child.
  write(home / "bin/ollama",
        "#!/bin/sh\nenv >~/ollama.env\nsleep 600 &\necho $PPID $$ $! >>~/ollama.ids\n"
        "echo 'msg=\"Listening on " +
            address() + " (version 0)\"' >&2\nwait\n");
  fs::permissions(home / "bin/ollama", fs::perms::owner_all);
  workdir.environment["PATH"].insert(0, (home / "bin:").string());
  workdir.environment["SLEUTH_LOCAL_MODEL"] = "scripted";
  workdir.environment["SLEUTH_LOCAL_IDLE"] = "1";
}

}  // namespace sleuth::test
