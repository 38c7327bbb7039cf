#include <algorithm>

#include "base/text.hpp"
#include "ops/job.hpp"
#include "ops/sources.hpp"
#include "ops/tools.hpp"

namespace sleuth::ops {
namespace {

base::Json query(Job& job) {
  constexpr std::string_view placeholder = "{file}";
  std::string sql = job.arguments.text("sql");
  if (sql.contains(placeholder)) sql = base::replace_all(sql, placeholder, job.from());
  if (job.arguments.flag("show_sql")) {
    job.dataset.engine().parse(sql, job.limits);
    return {{"sql", sql}, {"will_execute", false}};
  }
  const engine::Result result = job.run(sql);
  if (result.total == 0) job.explain_no_match(sql);
  base::Json keys = engine::to_json(result);
  keys["sql"] = sql;
  return keys;
}

}  // namespace

Operation query_tool() {
  return {
      .name = "query",
      .summary = "One DuckDB (or Trino) SELECT, for what the other tools cannot do. Tables are named after their files",
      .parameters = {{.name = "sql", .help = "{file} is the only table", .placeholder = "SQL", .required = true},
                     limit_parameter(),
                     {"show_sql", Parameter::Kind::flag, "Check and preview it without running it"}},
      .spans_tables = true,
      .run = query};
}

}  // namespace sleuth::ops
