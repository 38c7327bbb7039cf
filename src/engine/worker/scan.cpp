#include "engine/worker/scan.hpp"

#include <algorithm>
#include <atomic>
#include <format>
#include <map>
#include <span>

#include "base/error.hpp"
#include "engine/worker/dictionaries.hpp"
#include "engine/worker/stored.hpp"
#include "table/blocks.hpp"

namespace sleuth::engine::worker {
namespace {

using table::Kind;

constexpr std::uint64_t rows_of_long_table = 20'000;

/// Shared by the threads of one scan.
struct Scan {
  std::vector<std::size_t> columns;
  std::atomic<std::size_t> next_block = 0;
};

/// One thread's place.
struct Cursor {
  std::vector<table::Chunk> chunks;
  std::size_t row = 0;
  std::size_t rows = 0;
  std::vector<std::string_view> texts;
  std::map<std::size_t, Days> days;  // By column.
};

template <typename State>
void destroy(void* state) {
  delete static_cast<State*>(state);
}

duckdb_logical_type logical_type(const table::Type& type) {
  switch (type.kind) {
    case Kind::decimal:
      return duckdb_create_decimal_type(18, static_cast<std::uint8_t>(type.scale));
    case Kind::boolean:
      return duckdb_create_logical_type(DUCKDB_TYPE_BOOLEAN);
    case Kind::integer:
      return duckdb_create_logical_type(DUCKDB_TYPE_BIGINT);
    case Kind::real:
      return duckdb_create_logical_type(DUCKDB_TYPE_DOUBLE);
    case Kind::date:
      return duckdb_create_logical_type(DUCKDB_TYPE_DATE);
    case Kind::timestamp:
      return duckdb_create_logical_type(DUCKDB_TYPE_TIMESTAMP);
    case Kind::time:
      return duckdb_create_logical_type(DUCKDB_TYPE_TIME);
    default:
      return duckdb_create_logical_type(DUCKDB_TYPE_VARCHAR);
  }
}

void bind(duckdb_bind_info info) {
  auto& tables = *static_cast<std::vector<table::Table>*>(duckdb_bind_get_extra_info(info));
  const Owned<duckdb_value, duckdb_destroy_value> position(duckdb_bind_get_parameter(info, 0));
  table::Table& table = tables[static_cast<std::size_t>(duckdb_get_int64(position.get()))];
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    duckdb_bind_add_result_column(info, std::format("c{}", i).c_str(),
                                  LogicalType(logical_type(table.columns[i].type)).get());
  }
  duckdb_bind_set_cardinality(info, table.row_count, true);
  duckdb_bind_set_bind_data(info, &table, nullptr);
}

void start_scan(duckdb_init_info info) {
  const auto& table = *static_cast<const table::Table*>(duckdb_init_get_bind_data(info));
  auto* scan = new Scan;
  for (idx_t i = 0; i < duckdb_init_get_column_count(info); ++i)
    scan->columns.push_back(duckdb_init_get_column_index(info, i));
  duckdb_init_set_max_threads(info, std::max<idx_t>(1, table.blocks->block_count()));
  duckdb_init_set_init_data(info, scan, destroy<Scan>);
}

void start_thread(duckdb_init_info info) { duckdb_init_set_init_data(info, new Cursor, destroy<Cursor>); }

// Long text is not copied: its chunk lasts until DuckDB asks for the next rows.
void fill(const table::Chunk& chunk, Kind kind, Cursor& cursor, std::size_t count, duckdb_vector vector) {
  if (chunk.listed_count() > 0) return fill_from_list(chunk, cursor.row, count, vector);
  if (chunk.has_nulls()) {
    duckdb_vector_ensure_validity_writable(vector);
    chunk.read_validity(cursor.row, {duckdb_vector_get_validity(vector), (count + 63) / 64});
  }
  void* data = duckdb_vector_get_data(vector);
  switch (kind) {
    case Kind::boolean:
      return chunk.read(cursor.row, std::span(static_cast<bool*>(data), count));
    case Kind::date:
      return chunk.read(cursor.row, std::span(static_cast<std::int32_t*>(data), count));
    case Kind::real:
      return chunk.read(cursor.row, std::span(static_cast<double*>(data), count));
    case Kind::integer:
    case Kind::decimal:
    case Kind::timestamp:
    case Kind::time:
      return chunk.read(cursor.row, std::span(static_cast<std::int64_t*>(data), count));
    default:
      cursor.texts.resize(count);
      chunk.read(cursor.row, std::span(cursor.texts));
      std::ranges::transform(cursor.texts, static_cast<duckdb_string_t*>(data), pointing_at);
  }
}

void scan_rows(duckdb_function_info info, duckdb_data_chunk output) try {
  const auto& table = *static_cast<const table::Table*>(duckdb_function_get_bind_data(info));
  auto& scan = *static_cast<Scan*>(duckdb_function_get_init_data(info));
  auto& cursor = *static_cast<Cursor*>(duckdb_function_get_local_init_data(info));
  while (cursor.row == cursor.rows) {
    const std::size_t block = scan.next_block++;
    if (block >= table.blocks->block_count()) return duckdb_data_chunk_set_size(output, 0);
    cursor.row = 0;
    cursor.rows = table.blocks->rows_in(block);
    cursor.chunks.clear();
    for (const std::size_t column : scan.columns) cursor.chunks.push_back(table.blocks->checked_chunk(block, column));
  }
  const std::size_t count = std::min<std::size_t>(duckdb_vector_size(), cursor.rows - cursor.row);
  for (std::size_t i = 0; i < scan.columns.size(); ++i) {
    const Kind kind = table.columns[scan.columns[i]].type.kind;
    duckdb_vector vector = duckdb_data_chunk_get_vector(output, i);
    fill(cursor.chunks[i], kind, cursor, count, vector);
    if (kind == Kind::date && !cursor.chunks[i].has_nulls() && table.row_count >= rows_of_long_table)
      cursor.days[i].share_with(vector, count);
  }
  cursor.row += count;
  duckdb_data_chunk_set_size(output, count);
} catch (const base::Error& error) {
  duckdb_function_set_error(info, std::format("{}{}\n{}", scan_failure, error.what(), error.hint).c_str());
}

}  // namespace

void register_scan(const Database& database, const std::vector<table::Table>& tables) {
  const Owned<duckdb_table_function, duckdb_destroy_table_function> function(duckdb_create_table_function());
  duckdb_table_function_set_name(function.get(), "sleuth_scan");
  duckdb_table_function_add_parameter(function.get(),
                                      LogicalType(duckdb_create_logical_type(DUCKDB_TYPE_BIGINT)).get());
  duckdb_table_function_set_extra_info(function.get(), const_cast<std::vector<table::Table>*>(&tables), nullptr);
  duckdb_table_function_set_bind(function.get(), bind);
  duckdb_table_function_set_init(function.get(), start_scan);
  duckdb_table_function_set_local_init(function.get(), start_thread);
  duckdb_table_function_set_function(function.get(), scan_rows);
  duckdb_table_function_supports_projection_pushdown(function.get(), true);
  duckdb_register_table_function(database.connection(), function.get());
}

}  // namespace sleuth::engine::worker
