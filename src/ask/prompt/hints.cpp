#include "ask/prompt/hints.hpp"

#include <algorithm>
#include <format>

#include "ask/period.hpp"
#include "ask/prompt/examples.hpp"
#include "base/text.hpp"
#include "engine/sql.hpp"

namespace sleuth::ask {

std::string from_clause(const Reading& reading, const std::vector<Term>& terms) {
  const card::Dataset& dataset = reading.inquiry.dataset;
  if (dataset.tables().size() < 2 || reading.asks("never no")) return {};
  std::set<std::size_t> needed;
  for (const Mention& mention : reading.mentions) {
    std::set<std::size_t> homes = mention.tables;
    for (const card::ColumnId column :
         homes.empty() && !mention.cues.has(plan::Cue::generic) ? mention.named : std::set<card::ColumnId>{})
      homes.insert(column.table);
    if (homes.size() == 1) needed.insert_range(homes);
  }
  for (const Term& term : terms) needed.insert(term.column.table);
  if (needed.empty()) return {};

  const auto largest =
      std::ranges::max(needed, {}, [&](std::size_t index) { return dataset.tables()[index].row_count; });
  std::string clause = "FROM " + engine::identifier(dataset.tables()[largest].name);
  needed.erase(largest);
  for (const card::Join& join : dataset.joins()) {
    if (join.from.table != largest || needed.erase(join.to.table) == 0) continue;
    clause += std::format(" JOIN {} ON {} = {}", engine::identifier(dataset.tables()[join.to.table].name),
                          reading.name(join.from), reading.name(join.to));
  }
  return needed.empty() ? clause : "";
}

Words hints_for(const Reading& reading) {
  const bool may_see_values = reading.inquiry.share != Share::schema;
  const std::vector<Term> terms = may_see_values ? terms_in(reading) : std::vector<Term>{};
  const auto share = may_see_values ? share_in(reading) : std::nullopt;
  Words hints;
  if (const auto part = date_part_in(reading))
    hints.push_back(part->alias.empty() ? part->sql : part->sql + " AS " + part->alias);
  if (share) {
    hints.push_back(share->measure.sql);
  } else if (const auto quotient = quotient_in(reading)) {
    hints.push_back(quotient->sql);
  }
  // An example of the very shape shows its tables better.
  if (!terms.empty() || !example_like(reading)) hints.push_back(from_clause(reading, terms));
  for (const Term& term : terms) {
    if (!share || term.column != share->part.column) hints.push_back(term.test.sql);
  }
  if (reading.says(plan::Cue::weekend) && date_column(reading.inquiry)) {
    const std::string date = reading.name(*date_column(reading.inquiry));
    hints.push_back(reading.inquiry.dataset.dialect()(engine::phrase::weekday_number, date) + " > 5");
  }
  if (const auto period = period_in(reading.inquiry)) hints.push_back(period->condition);
  std::erase(hints, "");
  return hints;
}

std::string with_hints(const std::string& question, const Words& hints) {
  return hints.empty() ? question : question + "\nUse: " + base::join(hints, "; ");
}

}  // namespace sleuth::ask
