// Arguments that several tools take, as parts of a statement.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "ops/job.hpp"
#include "ops/parameters.hpp"

namespace sleuth::ops {

[[nodiscard]] Parameter where_parameter();
[[nodiscard]] Parameter order_by_parameter();

/// The items of a list argument. "a,b" is two, unless a header is written so.
[[nodiscard]] std::vector<std::string> items(const Job& job, const std::string& name);
/// The columns that a list argument names, as a statement names them; all of the table's if it is absent.
[[nodiscard]] std::vector<std::string> columns_or_all(const Job& job, const std::string& name);

/// " KEYWORD (condition)" from a text argument, or nothing if it is absent.
[[nodiscard]] std::string condition_clause(const Job& job, const std::string& keyword,
                                           const std::string& name = "where");

/// " ORDER BY …" from `order_by`, whose names `resolve` turns into SQL. `ties` then make the order total.
[[nodiscard]] std::string order_clause(const Job& job, const std::function<std::string(const std::string&)>& resolve,
                                       const std::vector<std::string>& ties);

}  // namespace sleuth::ops
