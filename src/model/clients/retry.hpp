#pragma once

#include <chrono>

#include "http/send.hpp"

namespace sleuth::model {

/// Whether the account has run out of money, which some services report as a rate limit.
[[nodiscard]] bool is_out_of_credit(const http::Response& response);

[[nodiscard]] bool is_worth_retrying(const http::Response& response);

/// What the server asks for if that is at most a minute; else half a second, doubling with each earlier retry.
[[nodiscard]] std::chrono::milliseconds retry_delay(const http::Response& response, int earlier_retries);

}  // namespace sleuth::model
