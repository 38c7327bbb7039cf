// A small model follows examples far better than rules, so it gets a few on the very tables that it is asked about.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ask/reading.hpp"

namespace sleuth::ask {

struct Example {
  std::string question;
  Words hints;
  std::string sql;
};

/// The commonest shapes of query. They depend on the tables and the share level alone, so a server can reuse its work.
[[nodiscard]] std::vector<Example> examples_for(const Inquiry& inquiry);

/// One more, if the question has a shape that those do not show, such as a test on each customer's total.
[[nodiscard]] std::optional<Example> example_like(const Reading& reading);

}  // namespace sleuth::ask
