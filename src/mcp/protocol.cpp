#include "mcp/protocol.hpp"

#include <algorithm>
#include <array>
#include <chrono>

#include "base/environment.hpp"
#include "base/text.hpp"

namespace sleuth::mcp {
namespace {

using base::Json;

// Newest first. All but the first open with `initialize`.
constexpr std::array<std::string_view, 5> versions{"2026-07-28", "2025-11-25", "2025-06-18", "2025-03-26",
                                                   "2024-11-05"};
constexpr const char* version_key = "io.modelcontextprotocol/protocolVersion";
constexpr const char* capabilities_key = "io.modelcontextprotocol/clientCapabilities";

struct Rejection {
  Code code;
  std::string message;
  Json data;
};

Json member(const Json& object, const char* key) { return object.is_object() ? object.value(key, Json()) : Json(); }

Json server_info() { return {{"name", "sleuth"}, {"version", base::version()}}; }

Json capabilities() { return {{"tools", Json::object()}}; }

void require_per_request_fields(const Json& meta) {
  const Json version = member(meta, version_key);
  if (version.is_string() && !std::ranges::contains(versions, version.get<std::string>())) {
    throw Rejection{
        Code::unsupported_version, "unsupported protocol version", {{"supported", versions}, {"requested", version}}};
  }
  if (!version.is_string() || !member(meta, capabilities_key).is_object()) {
    throw Rejection{Code::invalid_params, std::string("send initialize first, or put ") + version_key + " and " +
                                              capabilities_key + " in params._meta"};
  }
}

/// Reports the bytes read so far, over all of a call's files.
class Progress {
 public:
  Progress(Json token, const std::function<void(const Json&)>& notify) : token_(std::move(token)), notify_(notify) {}

  void operator()(std::string_view path, std::uint64_t done, std::uint64_t total) {
    // A count that falls is another file's, or another pass over this one.
    if (done < last_done_) earlier_ += last_done_;
    last_done_ = done;
    const auto now = std::chrono::steady_clock::now();
    if (earlier_ + done <= reported_ || now < next_report_) return;
    reported_ = earlier_ + done;
    next_report_ = now + std::chrono::milliseconds(100);
    Json params = {{"progressToken", token_}, {"progress", reported_}, {"message", "reading " + std::string(path)}};
    if (total >= done) params["total"] = earlier_ + total;
    notify_({{"jsonrpc", "2.0"}, {"method", "notifications/progress"}, {"params", std::move(params)}});
  }

 private:
  Json token_;
  const std::function<void(const Json&)>& notify_;
  std::uint64_t earlier_ = 0;
  std::uint64_t last_done_ = 0;
  std::uint64_t reported_ = 0;
  std::chrono::steady_clock::time_point next_report_;
};

}  // namespace

Json error_response(const Json& id, Code code, const std::string& message) {
  return {{"jsonrpc", "2.0"}, {"id", id}, {"error", {{"code", code}, {"message", message}}}};
}

std::optional<Json> Protocol::respond(const Json& message, const std::stop_token& stop) {
  const Json id = member(message, "id");
  const Json method = member(message, "method");
  const bool is_response = method.is_null() && (message.contains("result") || message.contains("error"));
  if (is_response || (method.is_string() && !message.contains("id"))) return std::nullopt;
  const bool has_id = id.is_string() || id.is_number_integer();
  if (!has_id || !method.is_string() || member(message, "jsonrpc") != "2.0") {
    return error_response(has_id ? id : Json(), Code::invalid_request, "not a JSON-RPC 2.0 request");
  }
  try {
    return Json{{"jsonrpc", "2.0"}, {"id", id}, {"result", result_of(method, member(message, "params"), stop)}};
  } catch (const Rejection& rejection) {
    Json response = error_response(id, rejection.code, rejection.message);
    if (!rejection.data.is_null()) response["error"]["data"] = rejection.data;
    return response;
  }
}

Json Protocol::result_of(const std::string& method, const Json& params, const std::stop_token& stop) {
  if (method == "initialize") return initialize(params);
  const Json meta = member(params, "_meta");
  const bool names_version = meta.contains(version_key);
  if (method == "ping" && !names_version) return Json::object();
  if (method != "server/discover" && method != "tools/list" && method != "tools/call") {
    throw Rejection{Code::unknown_method, "there is no method " + base::clip(method, 80)};
  }
  const bool is_stateless = names_version || !initialized_ || method == "server/discover";
  if (is_stateless) require_per_request_fields(meta);

  Json result;
  if (method == "tools/call") {
    result = call_tool(params, stop);
  } else if (method == "tools/list") {
    result = {{"tools", Tools::list()}};
  } else {
    result = {
        {"supportedVersions", versions}, {"capabilities", capabilities()}, {"instructions", tools_.instructions()}};
  }
  if (!is_stateless) return result;
  if (method != "tools/call") result.update({{"ttlMs", 3'600'000}, {"cacheScope", "private"}});
  result.update({{"resultType", "complete"}, {"_meta", {{"io.modelcontextprotocol/serverInfo", server_info()}}}});
  return result;
}

Json Protocol::initialize(const Json& params) {
  initialized_ = true;
  const Json asked = member(params, "protocolVersion");
  const bool is_known =
      asked.is_string() && std::ranges::contains(versions.begin() + 1, versions.end(), asked.get<std::string>());
  return {{"protocolVersion", is_known ? asked : Json(versions[1])},
          {"capabilities", capabilities()},
          {"serverInfo", server_info()},
          {"instructions", tools_.instructions()}};
}

Json Protocol::call_tool(const Json& params, const std::stop_token& stop) {
  const Json name = member(params, "name");
  const auto& all = ops::operations();
  const auto operation = std::ranges::find(all, name.is_string() ? name.get<std::string>() : "", &ops::Operation::name);
  if (operation == all.end())
    throw Rejection{Code::invalid_params, "there is no tool " + base::clip(base::dump(name), 80)};
  Json arguments = member(params, "arguments");
  if (arguments.is_null()) arguments = Json::object();
  if (!arguments.is_object()) throw Rejection{Code::invalid_params, "arguments must be an object"};

  read::Watch watch{.stop = stop};
  const Json token = member(member(params, "_meta"), "progressToken");
  Progress progress(token, notify_);
  if (token.is_string() || token.is_number_integer()) watch.progress = std::ref(progress);
  return tools_.call(*operation, std::move(arguments), std::move(watch));
}

}  // namespace sleuth::mcp
