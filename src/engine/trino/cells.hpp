// Trino's types and values, as the embedded engine would give them.
#pragma once

#include <string>
#include <vector>

#include "base/json.hpp"
#include "engine/result.hpp"

namespace sleuth::engine::trino {

/// The type that Trino writes as `name`: "decimal(18,2)", "array(varchar)".
[[nodiscard]] table::Type type_from(const std::string& name);

/// `columns` and `row` are as a page has them. A timestamp with a time zone becomes one in UTC.
[[nodiscard]] std::vector<Field> schema_from(const base::Json& columns);
[[nodiscard]] Row row_from(const base::Json& row, const base::Json& columns);

}  // namespace sleuth::engine::trino
