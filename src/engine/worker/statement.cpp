#include "engine/worker/statement.hpp"

#include <algorithm>
#include <format>

#include "base/error.hpp"
#include "base/text.hpp"
#include "engine/sql.hpp"
#include "engine/worker/guard.hpp"
#include "engine/worker/tuning.hpp"

namespace sleuth::engine::worker {
namespace {

using base::Error;
using base::Json;

/// Offers `edit` each expression, innermost first. Returns whether it changed any.
bool edit_expressions(Json& node, const std::function<bool(Json&)>& edit) {
  if (!node.is_structured()) return false;
  bool changed = false;
  for (Json& child : node) changed |= edit_expressions(child, edit);
  return (node.contains("class") && edit(node)) || changed;
}

// DuckDB interpolates within a decimal's own scale, which makes the median of 1.1 and 1.2 come out as 1.1.
bool interpolate_freely(Json& call) {
  const std::string function = call.value("function_name", "");
  if (function != "median" && function != "quantile_cont" && function != "mad") return false;
  const Json::json_pointer within_group("/order_bys/orders/0/expression");
  const Json::json_pointer argument =
      function != "median" && call.contains(within_group) ? within_group : Json::json_pointer("/children/0");
  if (!call.contains(argument)) return false;
  call[argument] = {{"class", "FUNCTION"},
                    {"type", "FUNCTION"},
                    {"function_name", "interpolable"},
                    {"children", Json::array({call[argument]})},
                    {"order_bys", {{"type", "ORDER_MODIFIER"}}}};
  return true;
}

bool rename_column(Json& tree, const std::string& from, const std::string& to) {
  return from != to && edit_expressions(tree, [&](Json& expression) {
           if (expression["class"] != "COLUMN_REF" || expression["column_names"].back() != from) return false;
           expression["column_names"].back() = to;
           return true;
         });
}

std::optional<std::string> missing_column(std::string_view message) {
  for (const std::string_view opening : {"Referenced column \"", "does not have a column named \""}) {
    const auto start = message.find(opening);
    if (start == std::string_view::npos) continue;
    message.remove_prefix(start + opening.size());
    return std::string(message.substr(0, message.find('"')));
  }
  return std::nullopt;
}

bool is_decimal_overflow(std::string_view message) {
  return message.contains("DECIMAL") &&
         (message.contains("Overflow") || message.contains("Needed scale") || message.contains("Casting value"));
}

// As a string, no comment or semicolon in the statement can reach the SQL that surrounds it.
std::string as_query(const std::string& sql) { return std::format("query({})", literal(sql)); }

class Binder {
 public:
  Binder(const Database& database, std::string sql, Json tree, const table::Table& columns)
      : database_(database), sql_(std::move(sql)), tree_(std::move(tree)), columns_(columns) {}

  Statement bind() {
    Statement statement{.tree = tree_, .schema = describe_with_names_mended()};
    if (edit_expressions(tree_, interpolate_freely)) {
      database_.execute("CREATE OR REPLACE MACRO interpolable(x DOUBLE) AS x, (x) AS x");
      rewrite_sql();
      const auto retyped = database_.describe("FROM " + query());
      for (std::size_t i = 0; i < retyped.size(); ++i) statement.schema[i].type = retyped[i].type;
    }
    statement.tree_as_run = tree_;
    statement.relation = as_relation(sql_, statement.schema.size());
    return statement;
  }

 private:
  [[nodiscard]] std::string query() const { return as_query(sql_); }
  void rewrite_sql() { sql_ = sql_of(database_, tree_); }

  std::vector<Field> describe_with_names_mended() {
    while (true) {
      try {
        return database_.describe("FROM " + query());
      } catch (const Error& error) {
        const auto missing = missing_column(error.what());
        if (!missing || columns_.columns.empty()) throw;
        if (!rename_column(tree_, *missing, real_name(*missing))) throw;
        rewrite_sql();
      }
    }
  }

  [[nodiscard]] std::string real_name(const std::string& name) const {
    try {
      return table::column_named(columns_, name).name;
    } catch (const Error& unknown) {
      throw Error(base::Fault::bad_query, unknown.what(), unknown.hint);
    }
  }

  const Database& database_;
  std::string sql_;
  Json tree_;
  const table::Table& columns_;  // Of all the tables that the statement reads.
};

}  // namespace

std::string as_relation(const std::string& sql, std::size_t column_count) {
  std::vector<std::string> aliases(column_count);
  for (std::size_t i = 0; i < column_count; ++i) aliases[i] = std::format("c{}", i);
  return std::format("{} AS result({})", as_query(sql), base::join(aliases, ", "));
}

std::string sql_of(const Database& database, const Json& tree) {
  const Json whole = {{"error", false}, {"statements", Json::array({tree})}};
  return database.value(std::format("SELECT json_deserialize_sql({})", literal(base::dump(whole))));
}

Json with_statement(const Database& database, Catalog& catalog, const std::string& sql,
                    const std::function<Json(const Statement&)>& use) {
  const Admitted admitted = admit(database, sql, catalog.names());
  const auto attempt = [&](Decimals decimals) {
    table::Table all_columns;
    std::size_t row_size = 0;
    for (const std::string& name : admitted.tables) {
      const table::Table& table = catalog.expose(name, decimals);
      all_columns.columns.append_range(table.columns);
      if (table.row_count > 0) row_size += table.size_bytes / table.row_count;
    }
    expect_rows_of(database, row_size);
    Statement statement = Binder(database, sql, admitted.tree, all_columns).bind();
    statement.row_size = row_size;
    return use(statement);
  };
  for (const Decimals exact : {Decimals::narrow, Decimals::wide}) {
    try {
      return attempt(exact);
    } catch (const Error& error) {
      if (!is_decimal_overflow(error.what())) throw;
    }
  }
  return attempt(Decimals::floating);
}

}  // namespace sleuth::engine::worker
