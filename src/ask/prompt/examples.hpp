// A small model follows examples far better than rules, so it gets a few on the very tables that it is asked about.
#pragma once

#include <string>
#include <vector>

#include "ask/inquiry.hpp"

namespace sleuth::ask {

struct Example {
  std::string question;
  Words hints;
  std::string sql;
};

/// The commonest shapes of query. They depend on the tables and the share level alone, so a server can reuse its work.
[[nodiscard]] std::vector<Example> examples_for(const Inquiry& inquiry);

/// For each phrase that can only be a value, the column that the question's other words point to.
[[nodiscard]] std::vector<NamedValue> likeliest_values(const Inquiry& inquiry);
/// `region = 'North'`.
[[nodiscard]] std::string condition_for(const Inquiry& inquiry, const NamedValue& named);

/// The tables, the values and the period that the question names, as pieces of SQL.
[[nodiscard]] Words hints_for(const Inquiry& inquiry);

[[nodiscard]] std::string with_hints(const std::string& question, const Words& hints);

}  // namespace sleuth::ask
