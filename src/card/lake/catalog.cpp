#include "card/lake/catalog.hpp"

#include <algorithm>
#include <format>

#include "base/names.hpp"
#include "base/text.hpp"
#include "card/statistics.hpp"
#include "engine/sql.hpp"
#include "engine/trino/cells.hpp"

namespace sleuth::card::lake {
namespace {

using base::Error;
using engine::identifier;
using engine::literal;
using engine::trino::Address;
using Names = std::vector<std::string>;

constexpr std::size_t most_tables = 100;
constexpr std::size_t most_listed = 100'000;

Names first_column(const engine::Trino& engine, const std::string& sql, const std::stop_token& stop) {
  Names names;
  for (const engine::Row& row : engine.inspect(sql, survey_limits(most_listed, stop)).rows) names.push_back(*row.at(0));
  return names;
}

Names table_names_in(const engine::Trino& engine, const Address& address, const std::stop_token& stop) {
  try {
    Names names = first_column(engine, "SHOW TABLES", stop);
    if (!names.empty()) return names;
  } catch (const Error& error) {
    if (error.fault != base::Fault::bad_query) throw;
    const Names catalogs = first_column(engine, "SHOW CATALOGS", stop);
    if (!std::ranges::contains(catalogs, address.catalog))
      throw base::unknown_name("catalog", address.catalog, catalogs);
    const Names schemas = first_column(engine, "SHOW SCHEMAS", stop);
    if (!std::ranges::contains(schemas, address.schema)) throw base::unknown_name("schema", address.schema, schemas);
    throw;
  }
  throw Error(std::format("{}.{} has no table that this user may see", address.catalog, address.schema),
              "check the schema and the user in the address");
}

}  // namespace

std::vector<table::Table> list_tables(const engine::Trino& engine, const Names& inputs, const std::string& only,
                                      const std::stop_token& stop) {
  const Address first = engine::trino::parse_address(inputs.front());
  const Names known = table_names_in(engine, first, stop);
  std::vector<table::Table> tables;
  Names names;
  for (const std::string& input : inputs) {
    const std::string named = engine::trino::parse_address(input).table;
    if (!named.empty() && !std::ranges::contains(known, named)) throw base::unknown_name("table", named, known);
    for (const std::string& name : named.empty() ? known : Names{named}) {
      if (!std::ranges::contains(tables, name, &table::Table::name) && (only.empty() || name == base::lower(only)))
        tables.push_back({.name = name, .path = input, .format = "trino"});
      names.push_back(name);
      if (tables.size() > most_tables) {
        throw Error(base::Fault::usage,
                    std::format("{}.{} has more than {} tables", first.catalog, first.schema, most_tables),
                    "name those that you need, each as trino://…/catalog/schema/table");
      }
    }
  }
  if (tables.empty()) throw base::unknown_name("table", only, names);

  Names wanted;
  for (const table::Table& table : tables) wanted.push_back(literal(table.name));
  const std::string sql = std::format(
      "SELECT table_name, column_name, data_type FROM information_schema.columns "
      "WHERE table_schema = {} AND table_name IN ({}) ORDER BY ordinal_position",
      literal(first.schema), base::join(wanted, ", "));
  for (const engine::Row& row : engine.inspect(sql, survey_limits(most_listed, stop)).rows) {
    const auto table = std::ranges::find(tables, row.at(0), &table::Table::name);
    if (table != tables.end())
      table->columns.push_back({.name = *row.at(1), .header = *row[1], .type = engine::trino::type_from(*row.at(2))});
  }
  std::erase_if(tables, [](const table::Table& table) { return table.columns.empty(); });
  if (tables.empty()) {
    throw Error(std::format("Trino lists no columns for {}", base::join(wanted, ", ")),
                "check that this user may read it, and that its files are there");
  }
  return tables;
}

Figures take_size(table::Table& table, const engine::Trino& engine, const std::stop_token& stop) try {
  const std::string name = identifier(table.name);
  const std::string sql = std::format("SELECT count(*) FROM (SELECT 1 FROM {} LIMIT {})", name, sample_rows + 1);
  table.row_count = std::stoull(first_column(engine, sql, stop).at(0));
  if (table.row_count <= sample_rows) return {};

  table.row_count_is = table::Count::at_least;
  Figures figures;
  // column_name, data_size, distinct_values_count, nulls_fraction, row_count, low_value, high_value
  for (const engine::Row& row : engine.inspect("SHOW STATS FOR " + name, survey_limits(most_listed, stop)).rows) {
    if (row.at(0)) figures[*row[0]] = {engine::to_number(row.at(2)), engine::to_number(row[3]), row.at(5), row.at(6)};
    if (const auto rows = engine::to_number(row.at(4)); !row[0] && rows > static_cast<double>(sample_rows)) {
      table.row_count = static_cast<std::uint64_t>(*rows);
      table.row_count_is = table::Count::estimate;
    }
  }
  return figures;
} catch (const Error& error) {
  // One table that is broken, or needs a filter on its partitions, leaves the others usable.
  if (error.fault != base::Fault::bad_query) throw;
  table.row_count_is = table::Count::at_least;
  table.notes.push_back({std::format("its size is not known ({})", error.what())});
  return {};
}

}  // namespace sleuth::card::lake
