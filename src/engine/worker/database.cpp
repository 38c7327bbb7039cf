#include "engine/worker/database.hpp"

#include <format>

#include "base/error.hpp"
#include "base/text.hpp"
#include "engine/worker/duckdb_classes.hpp"

namespace sleuth::engine::worker {
namespace {

using base::Error;
using base::Fault;

constexpr std::size_t most_result_bytes = 256 << 20;

// DuckDB's message is a cause, then advice, then an excerpt of a statement that wraps the user's.
Error converted(std::string_view message) {
  if (message.starts_with("Out of Memory") || message.contains("bad_alloc")) {
    return {Fault::stopped, "the query was stopped at its memory limit", "ask for less, or raise SLEUTH_MEMORY_MB"};
  }
  const std::size_t scan_failed = message.find(scan_failure);
  if (scan_failed != std::string_view::npos) message.remove_prefix(scan_failed + scan_failure.size());
  const bool is_broken =
      scan_failed != std::string_view::npos || message.starts_with("FATAL") || message.starts_with("INTERNAL");
  message = message.substr(0, std::min(message.find("\nLINE "), message.find("\nStack Trace")));
  const auto line_end = std::min(message.find('\n'), message.size());
  std::vector<std::string> advice;
  for (const std::string& line : base::split(message.substr(line_end), '\n')) {
    if (!base::trim(line).empty()) advice.emplace_back(base::trim(line));
  }
  return {is_broken ? Fault::stopped : Fault::bad_query, base::clip(message.substr(0, line_end), 400),
          base::clip(base::join(advice, " "), 300)};
}

[[noreturn]] void fail(duckdb_result& result) {
  const char* message = duckdb_result_error(&result);
  const std::string copy = message != nullptr ? message : "the query failed";
  duckdb_destroy_result(&result);
  throw converted(copy);
}

class Outcome {
 public:
  Outcome(duckdb_connection connection, const std::string& sql) {
    if (duckdb_query(connection, sql.c_str(), &result) != DuckDBSuccess) fail(result);
  }
  Outcome(const Outcome&) = delete;
  Outcome& operator=(const Outcome&) = delete;
  ~Outcome() { duckdb_destroy_result(&result); }

  duckdb_result result{};
};

}  // namespace

Database::Database() {
  duckdb_config config = nullptr;
  duckdb_create_config(&config);
  // Threads started now would escape the confinement, which has to wait for the tables.
  duckdb_set_config(config, "threads", "1");
  for (const char* option : {"autoinstall_known_extensions", "autoload_known_extensions", "allow_community_extensions",
                             "allow_persistent_secrets", "ieee_floating_point_ops"}) {
    duckdb_set_config(config, option, "false");
  }
  char* problem = nullptr;
  if (duckdb_open_ext(nullptr, &database_, config, &problem) != DuckDBSuccess) {
    throw Error(std::format("DuckDB did not start: {}", problem));
  }
  duckdb_destroy_config(&config);
  duckdb_connect(database_, &connection_);
}

duckdb::ClientContext& Database::context() const {
  return *reinterpret_cast<duckdb::Connection*>(connection_)->context;
}

std::uint64_t Database::execute(const std::string& sql) const {
  Outcome outcome(connection_, sql);
  return duckdb_rows_changed(&outcome.result);
}

std::vector<Row> Database::rows(const std::string& sql) const {
  const Outcome outcome(connection_, sql);
  std::vector<Row> rows;
  std::size_t bytes = 0;
  while (const Owned<duckdb_data_chunk, duckdb_destroy_data_chunk> chunk{duckdb_fetch_chunk(outcome.result)}) {
    const std::size_t first = rows.size();
    const idx_t width = duckdb_data_chunk_get_column_count(chunk.get());
    rows.resize(first + duckdb_data_chunk_get_size(chunk.get()), Row(width));
    for (idx_t column = 0; column < width; ++column) {
      duckdb_vector vector = duckdb_data_chunk_get_vector(chunk.get(), column);
      auto* texts = static_cast<duckdb_string_t*>(duckdb_vector_get_data(vector));
      for (idx_t i = 0; first + i < rows.size(); ++i) {
        if (!duckdb_validity_row_is_valid(duckdb_vector_get_validity(vector), i)) continue;
        const std::size_t length = duckdb_string_t_length(texts[i]);
        bytes += length;
        if (bytes > most_result_bytes) {
          throw Error(Fault::stopped, "the query was stopped: its result is over 256 MB",
                      "use --export, or a lower --limit");
        }
        rows[first + i][column].emplace(duckdb_string_t_data(&texts[i]), length);
      }
    }
  }
  return rows;
}

std::vector<Field> Database::describe(const std::string& select) const {
  std::vector<Field> fields;
  for (const Row& row : rows("DESCRIBE " + select)) fields.push_back({*row.at(0), table::type_named(*row.at(1))});
  return fields;
}

std::vector<LogicalType> Database::column_types(const std::string& select) const {
  Outcome outcome(connection_, select + " LIMIT 0");
  std::vector<LogicalType> types(duckdb_column_count(&outcome.result));
  for (idx_t i = 0; i < types.size(); ++i) types[i].reset(duckdb_column_logical_type(&outcome.result, i));
  return types;
}

}  // namespace sleuth::engine::worker
