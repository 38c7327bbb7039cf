#include "ask/checks/binding.hpp"

#include <algorithm>

#include "ask/checks/mends.hpp"
#include "ask/prompt/hints.hpp"
#include "engine/sql.hpp"

namespace sleuth::ask {
namespace {

bool add_joins(const Reading& reading, std::string& sql) {
  const std::string joined = from_clause(reading, terms_in(reading));
  if (!joined.contains(" JOIN ") || any_among("join", words_of(sql))) return false;
  return std::ranges::any_of(reading.inquiry.dataset.tables(), [&](const table::Table& table) {
    return replace_whole(sql, "FROM " + engine::identifier(table.name), joined);
  });
}

// The two ends of a join are equal, so either will do.
bool qualify_keys(const Reading& reading, std::string& sql) {
  const card::Dataset& dataset = reading.inquiry.dataset;
  bool has_changed = false;
  for (const card::Join& join : dataset.joins()) {
    const std::string& key = column_at(dataset, join.from).name;
    if (key == column_at(dataset, join.to).name && sql.contains(reading.name(join.to)))
      has_changed |= replace_whole(sql, key, reading.name(join.to));
  }
  return has_changed;
}

bool put_to_their_tables(const Reading& reading, std::string& sql) {
  const card::Dataset& dataset = reading.inquiry.dataset;
  bool has_changed = false;
  for (const auto& [column, meaning] : reading.columns()) {
    const std::string& name = column_at(dataset, column).name;
    if (!sql.contains("." + name)) continue;
    for (const table::Table& table : dataset.tables()) {
      if (!std::ranges::contains(table.columns, name, &table::Column::name))
        has_changed |= replace_whole(sql, table.name + "." + name, reading.name(column));
    }
  }
  return has_changed;
}

bool add_grouping(std::string& sql) {
  if (any_among("group_by", words_of(sql))) return false;
  const std::size_t at = std::min({sql.find(" HAVING "), sql.find(" ORDER BY "), sql.find(" LIMIT "), sql.size()});
  sql.insert(at, " GROUP BY 1");
  return true;
}

}  // namespace

std::string made_to_bind(const Inquiry& inquiry, std::string sql, const std::string& error) {
  if (error.contains("GROUP BY")) return add_grouping(sql) ? sql : "";
  if (inquiry.dataset.tables().size() < 2) return {};
  const Reading reading(inquiry);
  const bool was_misplaced = put_to_their_tables(reading, sql);
  const bool was_alone = add_joins(reading, sql);
  const bool was_ambiguous = (was_alone || any_among("ambiguous", words_of(error))) && qualify_keys(reading, sql);
  return was_misplaced || was_alone || was_ambiguous ? sql : "";
}

}  // namespace sleuth::ask
