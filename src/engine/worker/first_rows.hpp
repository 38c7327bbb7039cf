// The start of a result, and how long the whole is.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "engine/worker/statement.hpp"

namespace sleuth::engine::worker {

[[nodiscard]] std::uint64_t count_rows(const Database& database, const std::string& relation);

[[nodiscard]] std::vector<Row> rows_from_the_top(const Database& database, const Statement& statement,
                                                 std::size_t count);

/// The result, with its first `wanted` rows.
[[nodiscard]] Result first_rows(const Database& database, const Statement& statement, std::size_t wanted);

}  // namespace sleuth::engine::worker
