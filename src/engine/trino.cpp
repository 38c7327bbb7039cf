#include "engine/trino.hpp"

#include <algorithm>
#include <format>

#include "base/text.hpp"
#include "engine/sql.hpp"
#include "engine/trino/cells.hpp"
#include "engine/trino/judge.hpp"
#include "engine/trino/session.hpp"
#include "engine/trino/spool.hpp"

namespace sleuth::engine {
namespace {

using base::Json;
using trino::Session;

// A result of up to this many rows is counted as it arrives, which spares running it again.
constexpr std::size_t rows_counted_here = 1000;
constexpr std::size_t most_kept_bytes = 256 << 20;
constexpr std::size_t most_sample_bytes = 64 << 20;

/// Keeps `kept` rows, and stops the query once it has given more than `counted`.
Result first_rows(Session& session, const std::string& sql, std::size_t kept, std::size_t counted) {
  Result result;
  std::size_t bytes = 0;
  session.read(sql, [&](const Json& columns, const Json& rows) {
    if (result.schema.empty()) result.schema = trino::schema_from(columns);
    for (const Json& row : rows) {
      if (++result.total > kept) continue;
      for (const Cell& cell : result.rows.emplace_back(trino::row_from(row, columns))) bytes += cell ? cell->size() : 0;
    }
    if (bytes > most_kept_bytes) {
      throw base::Error(base::Fault::stopped, "the query was stopped: its result is over 256 MB",
                        "use --export, or a lower --limit");
    }
    return result.total <= counted + 1;
  });
  return result;
}

}  // namespace

Trino::Trino(trino::Address address, std::chrono::duration<double> timeout)
    : coordinator_(std::move(address)), timeout_(timeout) {}

Limits Trino::capped(Limits limits) const {
  limits.timeout = std::min(limits.timeout, timeout_);
  return limits;
}

std::string Trino::admitted(Session& session, const std::string& sql) {
  std::string statement = sql.substr(0, sql.find_last_not_of("; \t\r\n") + 1);
  if (const std::scoped_lock lock(mutex_); admitted_.contains(statement)) return statement;
  trino::judge(session, statement, coordinator_.address, tables_);
  const std::scoped_lock lock(mutex_);
  if (admitted_.size() == 100) admitted_.clear();
  admitted_.insert(statement);
  return statement;
}

Result Trino::run(const std::string& sql, const Limits& limits) {
  Session session(coordinator_, capped(limits));
  const std::string statement = admitted(session, sql);
  const std::size_t counted = std::clamp<std::size_t>(limits.rows, rows_counted_here, 1'000'000'000);
  // A limit spares the cluster a whole sort. Where the statement may have one of its own, it is cut from here.
  const bool takes_limit = !trino::mentions(statement, "limit") && !trino::mentions(statement, "fetch");
  Result result = first_rows(session, takes_limit ? std::format("{}\nLIMIT {}", statement, counted + 1) : statement,
                             limits.rows, counted);
  if (result.total > counted) {
    const Result count = first_rows(session, std::format("SELECT count(*) FROM (\n{}\n)", statement), 1, 1);
    result.total = std::max<std::uint64_t>(result.total, std::stoull(count.rows.at(0).at(0).value()));
  }
  return result;
}

Result Trino::write(const std::string& sql, ExportFormat format, int descriptor, const Limits& limits) {
  Session session(coordinator_, capped(limits));
  trino::Spool spool;
  std::vector<Field> schema;
  session.read(admitted(session, sql), [&](const Json& columns, const Json& rows) {
    if (schema.empty()) schema = trino::schema_from(columns);
    for (const Json& row : rows) spool.add(trino::row_from(row, columns));
    return true;
  });
  return spool.write(schema, format, descriptor, limits);
}

Json Trino::parse(const std::string& sql, const Limits& limits) {
  Session session(coordinator_, capped(limits));
  const std::string statement = admitted(session, sql);
  try {
    return parser_.tree_of(statement, limits);
  } catch (const base::Error& error) {
    if (error.fault != base::Fault::bad_query) throw;
    return {{"node", Json::object()}};
  }
}

Result Trino::inspect(const std::string& sql, const Limits& limits) const {
  Session session(coordinator_, capped(limits));
  return first_rows(session, sql, limits.rows, limits.rows);
}

bool Trino::write_sample(const table::Table& table, int descriptor, const Limits& limits) const {
  std::vector<Field> schema;
  std::vector<std::string> names;
  for (const table::Column& column : table.columns) {
    schema.push_back({column.name, column.type});
    names.push_back(identifier(column.name));
  }
  trino::Spool spool;
  bool is_whole = true;
  try {
    Session(coordinator_, capped(limits))
        .read(
            std::format("SELECT {} FROM {} LIMIT {}", base::join(names, ", "), identifier(table.name), limits.rows + 1),
            [&](const Json& columns, const Json& rows) {
              for (const Json& row : rows) {
                is_whole = spool.rows() < limits.rows && spool.bytes() < most_sample_bytes;
                if (is_whole) spool.add(trino::row_from(row, columns));
              }
              return spool.bytes() < most_sample_bytes || is_whole;
            });
  } catch (const trino::Rejection& rejection) {
    if (rejection.fault != base::Fault::bad_query) throw;
    is_whole = false;
  }
  spool.write(schema, ExportFormat::parquet, descriptor, limits);
  return is_whole;
}

}  // namespace sleuth::engine
