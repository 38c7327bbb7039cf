#include "plan/know/probes.hpp"

#include <format>

#include "card/statistics.hpp"
#include "engine/sql.hpp"

namespace sleuth::plan {

const engine::Result& Probes::run(const std::string& sql) {
  auto found = results_.find(sql);
  if (found == results_.end()) {
    found = results_.emplace(sql, catalog_.dataset().engine().run(sql, card::survey_limits(1000, stop_))).first;
  }
  return found->second;
}

bool Probes::holds(const std::string& sql) { return run(sql).rows.at(0).at(0) == "true"; }

bool Probes::determines(ColumnId one, ColumnId other) {
  const ColumnFacts& given = catalog_[one];
  const ColumnFacts& found = catalog_[other];
  if (one == other || (given.unique && !given.source->stats.from_sample)) return true;
  if (found.distinct() > given.distinct() + given.distinct() / 20) return false;
  const table::Table& table = *catalog_.table(one.table).source;
  const auto holds_in = [&](const std::string& rows) {
    return holds(std::format("SELECT count(*) = 0 FROM (SELECT 1 FROM {0} GROUP BY {1} HAVING min({2}) <> max({2}))",
                             rows, engine::identifier(given.source->name), engine::identifier(found.source->name)));
  };
  // The first rows of a large table nearly always refute it.
  constexpr std::uint64_t first_rows = 20000;
  const std::string name = engine::identifier(table.name);
  if (table.row_count > first_rows && !holds_in(std::format("(SELECT * FROM {} LIMIT {})", name, first_rows)))
    return false;
  return holds_in(name);
}

bool Probes::is_mostly_negative(ColumnId column) {
  const ColumnFacts& facts = catalog_[column];
  if (facts.least >= 0) return false;
  return facts.most <= 0 ||
         holds(std::format("SELECT sum(sign({})) < 0 FROM {}", engine::identifier(facts.source->name),
                           engine::identifier(catalog_.table(column.table).source->name)));
}

}  // namespace sleuth::plan
