#pragma once

#include "plan/write/english.hpp"
#include "plan/write/sql.hpp"
#include "reply/reply.hpp"

namespace sleuth::plan {

/// Fills in the reply's sentence for one row and for several. Its figures are references to the statement's cells.
void write_sentence(const Query& query, const Statement& statement, const English& english, reply::Reply& reply);

}  // namespace sleuth::plan
