// What a statement may do is judged by Trino's own parser and planner, before it runs.
#pragma once

#include <string>
#include <vector>

#include "engine/trino/session.hpp"
#include "table/table.hpp"

namespace sleuth::engine::trino {

/// Throws a `bad_query` Error unless `sql` is one query that reads nothing but `tables` of the address's schema.
/// No row is read.
void judge(Session& session, const std::string& sql, const Address& address, const std::vector<table::Table>& tables);

/// Whether `word` stands anywhere in `sql`, in any case: as a keyword, or just as well in a string or a comment.
[[nodiscard]] bool mentions(const std::string& sql, std::string_view word);

}  // namespace sleuth::engine::trino
