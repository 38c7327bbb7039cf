#include "cluster.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <format>

#include "base/environment.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "card/dataset.hpp"
#include "engine/sql.hpp"
#include "http/send.hpp"

namespace sleuth::test {
namespace {

using base::Json;

bool is_alike(const Json& one, const Json& other) {
  if (one.is_number_float() && other.is_number())
    return std::abs(one.get<double>() - other.get<double>()) <= 1e-12 * std::abs(one.get<double>());
  if (!one.is_structured() || one.type() != other.type() || one.size() != other.size()) return one == other;
  for (auto ours = one.begin(), theirs = other.begin(); ours != one.end(); ++ours, ++theirs) {
    if ((one.is_object() && ours.key() != theirs.key()) || !is_alike(*ours, *theirs)) return false;
  }
  return true;
}

std::string hive_type(const table::Type& type) {
  if (type.kind == table::Kind::list) return "ARRAY(" + table::type_name({.kind = type.element}) + ")";
  if (type.kind == table::Kind::timestamp) return "TIMESTAMP(6)";
  return base::replace_all(table::type_name(type), "FLOAT", "REAL");
}

}  // namespace

std::string cluster_setting(const std::string& name) {
  const auto value = base::environment_variable("TRINO_TEST_" + name);
  if (!value) throw base::Error("there is no cluster: run `make test-trino`");
  return *value;
}

std::string at(const std::string& rest) {
  return std::format("trino://ada@127.0.0.1:{}/{}", cluster_setting("PORT"), rest);
}

Json administer(const std::string& sql) {
  http::Request request{.url = std::format("http://127.0.0.1:{}/v1/statement", cluster_setting("PORT")),
                        .headers = {"X-Trino-User: admin"},
                        .body = sql,
                        .patience = std::chrono::minutes(2),
                        .most_held_bytes = 64 << 20};
  Json rows = Json::array();
  while (!request.url.empty()) {
    const Json page = Json::parse(http::send(request, {}, {}).body);
    if (page.contains("error")) throw base::Error(sql + ": " + page["error"].value("message", ""));
    for (const Json& row : page.value("data", Json::array())) rows.push_back(row);
    request.method = "GET";
    request.url = page.value("nextUri", "");
  }
  return rows;
}

bool comes_to_show(const std::string& sql, const std::string& text) {
  const auto end = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (!administer(sql).dump().contains(text)) {
    if (std::chrono::steady_clock::now() > end) return false;
    base::pause(std::chrono::milliseconds(500), {});
  }
  return true;
}

Words publish(const std::string& schema, const Words& inputs, std::map<std::string, std::string> queries) {
  static const bool has_a_worker = comes_to_show("SELECT count(*) FROM system.runtime.nodes", "[[2]]");
  EXPECT_TRUE(has_a_worker);
  const card::Dataset dataset({.inputs = inputs});
  for (const table::Table& table : queries.empty() ? dataset.tables() : std::vector<table::Table>())
    queries[table.name] = "FROM " + engine::identifier(table.name);
  administer("CREATE SCHEMA IF NOT EXISTS lake." + schema);
  Words files;
  for (const auto& [name, sql] : queries) {
    const auto folder = std::filesystem::path(cluster_setting("FOLDER")) / "parquet" / schema / name;
    std::filesystem::create_directories(folder);
    files.push_back(folder / (name + ".parquet"));
    dataset.export_to(files.back(), sql, {});
    Words columns;
    for (const engine::Field& field : dataset.engine().run(sql, {.rows = 0}).schema)
      columns.push_back(engine::identifier(field.name) + " " + hive_type(field.type));
    administer(std::format(
        "CREATE TABLE IF NOT EXISTS lake.{}.{} ({}) WITH (format = 'PARQUET', external_location = 'file://{}')", schema,
        engine::identifier(name), base::join(columns, ", "), folder.string()));
  }
  return files;
}

const Words& shop() {
  static const Words files = [] {
    const Words both = publish("shop", {source_path("examples/sales.csv"), source_path("examples/customers.csv")});
    return Words{both[1], both[0]};
  }();
  return files;
}

const Words& long_tables() {
  static const Words files = [] {
    const Words both = publish("long", {source_path("examples/customers.csv")},
                               {{"events", R"(
        SELECT i AS event_id, DATE '2023-01-01' + (i // 60)::INTEGER AS day, 1 + i % 25000 AS account_id,
          CASE WHEN i < 40000 THEN ['Niger', 'Chad', 'Mali'][1 + i % 3] ELSE ['Nigeria', 'CHAD', 'Mali'][1 + i % 3] END AS country,
          CASE WHEN i < 45000 THEN ['Paid', 'Open'][1 + i % 2] END AS status, (i % 997 / 4)::DECIMAL(18, 2) AS amount
        FROM range(50000) AS t(i))"},
                                {"accounts", R"(
        SELECT 1 + i % 25000 AS account_id, ['Gold', 'Silver'][1 + i % 2] AS tier FROM range(26000) AS t(i))"}});
    return Words{both[1], both[0]};
  }();
  return files;
}

void expect_alike(const Json& trino, const Json& embedded) {
  EXPECT_TRUE(is_alike(trino, embedded)) << "Trino:    " << base::clip(base::dump(trino), 900)
                                         << "\nembedded: " << base::clip(base::dump(embedded), 900);
}

}  // namespace sleuth::test
