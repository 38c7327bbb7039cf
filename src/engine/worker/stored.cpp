#include "engine/worker/stored.hpp"

#include <format>

#include "base/names.hpp"
#include "engine/worker/database.hpp"
#include "table/spell.hpp"

namespace sleuth::engine::worker {

std::string stored_as(const table::Type& type) {
  using table::Kind;
  const std::string& name = type.spelled;
  if (type.kind == Kind::integer) return base::is_one_of(name, {"UBIGINT", "HUGEINT", "UHUGEINT"}) ? "" : "BIGINT";
  if (type.kind == Kind::real) return "DOUBLE";
  if (type.kind == Kind::decimal)
    return std::stoi(name.substr(name.find('(') + 1)) > 18 ? "" : std::format("DECIMAL(18,{})", type.scale);
  return base::is_one_of(name, {"VARCHAR", "BOOLEAN", "DATE", "TIME", "TIMESTAMP", "TIMESTAMP_NS"}) ? name : "";
}

std::string spell_stored(std::int64_t stored, const table::Type& type) {
  Owned<duckdb_value, duckdb_destroy_value> value;
  if (type.spelled == "FLOAT") value.reset(duckdb_create_float(static_cast<float>(std::bit_cast<double>(stored))));
  if (type.spelled == "DATE") value.reset(duckdb_create_date({static_cast<std::int32_t>(stored)}));
  if (type.spelled == "TIMESTAMP") value.reset(duckdb_create_timestamp({stored}));
  if (type.spelled == "TIMESTAMP_NS") value.reset(duckdb_create_timestamp_ns({stored}));
  if (!value) return table::spell(stored, type);
  return std::unique_ptr<char, void (*)(void*)>(duckdb_get_varchar(value.get()), duckdb_free).get();
}

}  // namespace sleuth::engine::worker
