// The allow-list over DuckDB's own parse tree.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "base/json.hpp"
#include "engine/worker/database.hpp"

namespace sleuth::engine::worker {

struct Admitted {
  base::Json tree;
  std::set<std::string> tables;  // Those that it reads.
};

/// The tree of the one SELECT in `sql`. Throws a `bad_query` Error if it is anything else.
[[nodiscard]] base::Json parsed(const Database& database, const std::string& sql);

/// Parses `sql` without binding it. Throws a `bad_query` Error unless it is one SELECT that reads nothing but `tables`.
[[nodiscard]] Admitted admit(const Database& database, const std::string& sql, const std::vector<std::string>& tables);

}  // namespace sleuth::engine::worker
