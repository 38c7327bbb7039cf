#include "engine/trino/session.hpp"

#include <algorithm>
#include <format>

#include "base/names.hpp"
#include "base/text.hpp"

namespace sleuth::engine::trino {
namespace {

using base::Error;
using base::Fault;
using base::Json;
using Clock = Coordinator::Clock;

constexpr std::chrono::seconds time_to_tidy(3);

Rejection rejection_in(const Json& error, const Limits& limits) {
  const std::string name = error.value("errorName", "");
  const std::string type = error.value("errorType", "");
  std::string message = error.value("message", name);
  // A position would be one in the statement that wraps the user's.
  if (message.starts_with("line ") && message.contains(": ")) message.erase(0, message.find(": ") + 2);
  message = base::clip(message.substr(0, message.find('\n')), 400);
  if (name == "EXCEEDED_TIME_LIMIT") return {out_of_time(limits), name};
  if (type == "INSUFFICIENT_RESOURCES" || base::is_one_of(name, {"USER_CANCELED", "ADMINISTRATIVELY_KILLED"}))
    return {{Fault::stopped, "Trino stopped the query: " + message, "ask for less, or try again later"}, name};
  if (type == "USER_ERROR") return {{Fault::bad_query, "Trino Error: " + message}, name};
  return {Error("the query failed on Trino: " + message, "try again, or ask whoever runs the cluster"), name};
}

// Behind a proxy the host in a page's address can be wrong, and it is never the server's to choose.
std::string path_in(const std::string& url) {
  const std::size_t start = url.find('/', url.contains("://") ? url.find("://") + 3 : 0);
  return start == std::string::npos ? "/" : url.substr(start);
}

}  // namespace

Session::Session(const Coordinator& coordinator, const Limits& limits)
    : coordinator_(coordinator), limits_(limits), deadline_(limits.deadline()) {}

void Session::read(const std::string& sql, const PageSink& take) {
  if (transaction_.empty()) execute("START TRANSACTION READ ONLY", "", {});
  if (transaction_.empty()) {
    throw Error(coordinator_.name() + " did not start a read-only transaction",
                "a proxy in between must pass on the X-Trino-Started-Transaction-Id header");
  }
  // Cancelling a statement aborts its transaction.
  if (!execute(sql, "", take)) end_transaction();
}

std::string Session::explain(const std::string& statement, std::string_view properties) {
  std::string text;
  execute(statement, properties, [&](const Json& /*columns*/, const Json& rows) {
    for (const Json& row : rows) text += row.at(0).is_string() ? row[0].get<std::string>() : "";
    return true;
  });
  return text;
}

bool Session::execute(const std::string& sql, std::string_view properties, const PageSink& take) {
  const auto left = std::max(1L, std::chrono::ceil<std::chrono::milliseconds>(deadline_ - Clock::now()).count());
  const http::Request submission{
      .url = "/v1/statement",
      .headers = {"X-Trino-Source: sleuth", "X-Trino-Catalog: " + coordinator_.address.catalog,
                  "X-Trino-Schema: " + coordinator_.address.schema, "X-Trino-Time-Zone: UTC", "X-Trino-Language: en-US",
                  "X-Trino-Client-Capabilities: PARAMETRIC_DATETIME",  // Or timestamps come cut to milliseconds.
                  "X-Trino-Transaction-Id: " + (transaction_.empty() ? "NONE" : transaction_),
                  std::format("X-Trino-Session: query_max_run_time={}ms{}{}", left, properties.empty() ? "" : ",",
                              properties)},
      .body = sql,
      .type = "text/plain; charset=utf-8"};
  const Json no_rows = Json::array();
  std::string next;
  try {
    for (Json page = exchange(submission);; page = exchange({.method = "GET", .url = next})) {
      next = page.contains("nextUri") ? path_in(page["nextUri"]) : "";
      if (page.contains("error")) throw rejection_in(page["error"], limits_);
      const bool wants_more =
          !take || !page.contains("columns") || take(page["columns"], page.contains("data") ? page["data"] : no_rows);
      if (next.empty()) return true;
      if (!wants_more) break;
      if (Clock::now() >= deadline_) throw out_of_time(limits_);
    }
  } catch (const Json::exception&) {
    cancel(next);
    throw Error(std::format("the reply from {} is not in Trino's protocol", coordinator_.name()),
                "check that the host and the port are a Trino coordinator's");
  } catch (...) {
    cancel(next);
    throw;
  }
  cancel(next);
  return false;
}

Json Session::exchange(const http::Request& request) {
  const http::Response response = coordinator_.send(request, deadline_, limits_.stop);
  if (const auto id = response.headers.find("x-trino-started-transaction-id"); id != response.headers.end())
    transaction_ = base::printable(id->second);
  Json page = Json::parse(response.body);
  static_cast<void>(page.at("id"));
  return page;
}

void Session::cancel(const std::string& path) const noexcept try {
  if (!path.empty()) static_cast<void>(coordinator_.send({.method = "DELETE", .url = path}, Clock::now(), {}));
} catch (const Error&) {
  return;  // The query's own time limit ends it.
}

void Session::end_transaction() noexcept {
  if (transaction_.empty()) return;
  // This is done even after a stop or a time-out.
  const auto stop = std::exchange(limits_.stop, {});
  const auto deadline = std::exchange(deadline_, Clock::now() + time_to_tidy);
  try {
    execute("ROLLBACK", "", {});
    transaction_.clear();
  } catch (const Error&) {
    transaction_.clear();  // The server drops an idle transaction by itself.
  }
  limits_.stop = stop;
  deadline_ = deadline;
}

}  // namespace sleuth::engine::trino
