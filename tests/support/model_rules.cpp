// The rules that model services publish for requests.
#include <set>

#include "support/model_server.hpp"

namespace sleuth::test {
namespace {

using base::Json;

struct Broken {
  std::string rule;
};

void require(bool holds, const std::string& rule) {
  if (!holds) throw Broken{rule};
}

/// What both Anthropic's structured output and OpenAI's strict mode accept.
void check_schema(const Json& schema) {
  for (const char* keyword :
       {"oneOf", "allOf", "not", "if", "minimum", "maximum", "minLength", "maxLength", "maxItems"}) {
    require(!schema.contains(keyword), std::string("schemas may not use ") + keyword);
  }
  require(schema.value("minItems", 0) <= 1, "minItems may be 0 or 1");
  require(!schema.contains("anyOf") || !(schema.contains("type") || schema.contains("properties")),
          "anyOf stands alone");
  if (schema.contains("properties")) {
    require(schema.at("additionalProperties") == false, "objects need additionalProperties: false");
    const std::set<std::string> required = schema.at("required");
    for (const auto& [name, property] : schema.at("properties").items()) {
      require(required.contains(name), name + " is not required");
      check_schema(property);
    }
  }
  if (schema.contains("items")) check_schema(schema.at("items"));
  for (const Json& option : schema.value("anyOf", Json::array())) check_schema(option);
}

void check_anthropic(const Received& request, const Json& body) {
  const std::string version = request.header("anthropic-version");
  require(version == "2026-10-21" || version == "2023-06-01", "anthropic-version is missing or unknown");
  require(request.header("x-api-key").empty() != request.header("authorization").empty(), "send one credential");
  require(body.at("max_tokens") > 0, "max_tokens must be positive");
  for (const char* sampling : {"temperature", "top_p", "top_k"}) require(!body.contains(sampling), "sampling is fixed");
  require(!body.value("thinking", Json::object()).contains("budget_tokens"), "thinking takes no budget");
  for (const Json& message : body.at("messages")) {
    require(message.at("role") != "system", "system is a top-level field");
    require(!message.at("content").get<std::string>().empty(), "a message may not be empty");
  }
  const Json& config = body.at("output_config");
  const std::set<std::string> efforts = {"low", "medium", "high", "xhigh", "max"};
  require(efforts.contains(config.value("effort", "low")), "unknown level of reasoning");
  require(body.at("model") != "claude-haiku-4-5" || !config.contains("effort"), "this model takes no such setting");
  require(config.at("format").at("type") == "json_schema", "format.type must be json_schema");
  check_schema(config.at("format").at("schema"));
}

void check_chat_completions(const Json& body) {
  if (body.at("model").get<std::string>().starts_with("gpt-")) {
    require(!body.contains("max_tokens"), "'max_tokens' is not supported with this model; use 'max_completion_tokens'");
    require(!body.contains("temperature"), "'temperature' supports only its default value with this model");
  }
  require(body.contains("max_tokens") != body.contains("max_completion_tokens"), "send one cap");
  require(body.at("stream_options").at("include_usage") == true, "no usage was asked for");
  require(body.at("response_format").at("type") == "json_schema", "response_format.type must be json_schema");
  const Json& format = body.at("response_format").at("json_schema");
  require(format.at("strict") == true && format.at("name").is_string(), "json_schema needs a name, and strict");
  require(format.at("schema").at("type") == "object", "the schema's root must be an object");
  check_schema(format.at("schema"));
}

// Ollama would accept these, and then cut the prompt short or ignore the schema.
void check_ollama(const Json& body) {
  require(body.at("truncate") == false && body.at("shift") == false, "the prompt could be cut in silence");
  require(body.at("think") == false, "thinking would put off the schema");
  require(body.at("options").at("num_ctx") > 0 && body.at("format").is_object(), "num_ctx and format are needed");
}

}  // namespace

std::string broken_rule(const Received& request) try {
  const Json body = request.json();
  require(request.header("content-type") == "application/json", "content-type must be application/json");
  require(body.at("stream") == true && body.at("model").is_string(), "model and stream are needed");
  require(!body.at("messages").empty() && body.at("messages").back().at("role") == "user", "the user speaks last");
  if (request.path.contains("/v1/messages")) check_anthropic(request, body);
  if (request.path.contains("/chat/completions")) check_chat_completions(body);
  if (request.path.contains("/api/chat")) check_ollama(body);
  return {};
} catch (const Broken& broken) {
  return broken.rule;
} catch (const Json::exception& error) {
  return error.what();
}

}  // namespace sleuth::test
