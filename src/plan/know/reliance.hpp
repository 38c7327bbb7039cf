// Which columns' statistics a reading rests on, so that those known only from a sample can be measured first.
#pragma once

#include <set>

#include "plan/know/catalog.hpp"

namespace sleuth::plan {

/// Those that `exprs` read, the keys that join their tables, and those that decide how rows are counted or added up.
[[nodiscard]] std::set<ColumnId> columns_relied_on(const Exprs& exprs, const Catalog& catalog);

}  // namespace sleuth::plan
