#include "serve/assets.hpp"

#include "embedded/page_font.hpp"
#include "embedded/page_html.hpp"
#include "embedded/page_icon.hpp"
#include "embedded/page_script.hpp"
#include "embedded/page_style.hpp"
#include "embedded/sample_customers.hpp"
#include "embedded/sample_expenses.hpp"
#include "embedded/sample_sales.hpp"
#include "embedded/sample_subscriptions.hpp"

namespace sleuth::serve {

std::optional<Response> page_file(std::string_view path) {
  const auto file = [](const char* type, std::string_view content) {
    return Response{.type = type, .body = std::string(content)};
  };
  if (path == "/") return file("text/html; charset=utf-8", embedded::page_html);
  if (path == "/page.js") return file("text/javascript; charset=utf-8", embedded::page_script);
  if (path == "/page.css") return file("text/css; charset=utf-8", embedded::page_style);
  if (path == "/page.woff2") return file("font/woff2", embedded::page_font);
  if (path == "/icon.svg") return file("image/svg+xml", embedded::page_icon);
  return std::nullopt;
}

std::vector<Sample> samples() {
  return {
      {"Sales",
       "A year of orders, and the customers who placed them",
       {{"sales.csv", embedded::sample_sales}, {"customers.csv", embedded::sample_customers}}},
      {"Subscriptions",
       "Sign-ups and cancellations for each plan and month",
       {{"subscriptions.csv", embedded::sample_subscriptions}}},
      {"Expenses", "Vouchers in rupees, with the day written first", {{"expenses.csv", embedded::sample_expenses}}}};
}

}  // namespace sleuth::serve
