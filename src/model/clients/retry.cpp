#include "model/clients/retry.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <ctime>
#include <optional>

#include "model/fields.hpp"

namespace sleuth::model {
namespace {

std::string header(const http::Response& response, const std::string& name) {
  const auto found = response.headers.find(name);
  return found == response.headers.end() ? "" : found->second;
}

std::optional<double> number(const std::string& text) {
  double value = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), value).ec != std::errc()) return std::nullopt;
  return value;
}

std::optional<double> seconds_asked(const http::Response& response) {
  if (const auto milliseconds = number(header(response, "retry-after-ms"))) return *milliseconds / 1000;
  const std::string after = header(response, "retry-after");
  if (std::tm date{}; ::strptime(after.c_str(), "%a, %d %b %Y %T GMT", &date) != nullptr) {
    return std::difftime(::timegm(&date), std::time(nullptr));
  }
  return number(after);
}

}  // namespace

bool is_out_of_credit(const http::Response& response) {
  const base::Json body = parse_or_null(response.body);
  return response.status == 402 || text_at(body, "/error/details/error_code") == "enforced_spend_limit_reached" ||
         text_at(body, "/error/code") == "insufficient_quota";
}

bool is_worth_retrying(const http::Response& response) {
  if (response.status == 0 || response.status == 200) return response.ending.trouble == http::Trouble::connection;
  if (const std::string told = header(response, "x-should-retry"); told == "true" || told == "false") {
    return told == "true";
  }
  if (response.status == 429) return !is_out_of_credit(response);
  return response.status == 408 || response.status == 409 || response.status >= 500;
}

std::chrono::milliseconds retry_delay(const http::Response& response, int earlier_retries) {
  // The clock's last digits are random enough to keep clients from returning all at once.
  const auto jitter = static_cast<double>(std::chrono::steady_clock::now().time_since_epoch().count() % 251) / 1000;
  double seconds = std::min(std::ldexp(0.5, earlier_retries), 8.0) * (1 - jitter);
  if (const auto asked = seconds_asked(response); asked && *asked >= 0 && *asked <= 60) seconds = *asked;
  return std::chrono::milliseconds(std::lround(seconds * 1000));
}

}  // namespace sleuth::model
