#pragma once

#include "plan/know/catalog.hpp"
#include "plan/tree/query.hpp"
#include "reply/reply.hpp"

namespace sleuth::plan {

/// The query as a model would have replied: its SQL, a sentence, the reading, formats and a chart.
[[nodiscard]] reply::Reply write_reply(const Query& query, const Catalog& catalog);

}  // namespace sleuth::plan
