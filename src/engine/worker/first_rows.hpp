// The start of a result, and how long the whole is.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "engine/worker/statement.hpp"

namespace sleuth::engine::worker {

[[nodiscard]] std::uint64_t count_rows(const Database& database, const std::string& relation);

/// `{schema, rows, total}`, with the first `wanted` rows as text.
[[nodiscard]] base::Json first_rows(const Database& database, const Statement& statement, std::size_t wanted);

}  // namespace sleuth::engine::worker
