#include "engine/worker/parquet.hpp"

#include <format>

#include "base/text.hpp"
#include "engine/sql.hpp"

namespace sleuth::engine::worker {
namespace {

namespace fs = std::filesystem;

struct Leaves {
  std::vector<std::string> headers;
  std::vector<std::string> expressions;

  void add(const std::string& header, const std::string& expression, duckdb_logical_type type) {
    const duckdb_type id = duckdb_get_type_id(type);
    if (id != DUCKDB_TYPE_STRUCT) {
      headers.push_back(header);
      expressions.push_back(id == DUCKDB_TYPE_TIMESTAMP_TZ ? std::format("timezone('UTC', {})", expression)
                                                           : expression);
      return;
    }
    for (idx_t i = 0; i < duckdb_struct_type_child_count(type); ++i) {
      const std::unique_ptr<char, void (*)(void*)> name(duckdb_struct_type_child_name(type, i), duckdb_free);
      add(header + "." + name.get(), std::format("struct_extract({}, {})", expression, literal(name.get())),
          LogicalType(duckdb_struct_type_child_type(type, i)).get());
    }
  }
};

// DuckDB takes every path for a glob, so one that looks like a glob goes by a link.
fs::path unmistakable(const fs::path& file, const fs::path& link) {
  if (file.string().find_first_of("*?[\\") == std::string::npos) return file;
  if (!fs::is_symlink(link)) fs::create_symlink(file, link);
  return link;
}

}  // namespace

Source open_parquet(const Database& database, table::Table& table, const fs::path& scratch) {
  std::vector<std::string> paths;
  std::vector<std::string> file_names;
  for (const fs::path& file : table.files) {
    paths.push_back(
        literal(unmistakable(file, scratch / std::format("{}-{}.parquet", table.name, paths.size())).string()));
    file_names.push_back(literal(file.filename().string()));
  }
  // Folders such as year=2024 are columns of a set of files, but only the address of a single one.
  const std::string from = std::format("read_parquet([{}], {})", base::join(paths, ", "),
                                       paths.size() > 1 ? "union_by_name = true" : "hive_partitioning = false");

  Leaves leaves;
  const auto fields = database.describe("FROM " + from);
  const auto types = database.column_types("FROM " + from);
  for (std::size_t i = 0; i < fields.size(); ++i)
    leaves.add(fields[i].name, identifier(fields[i].name), types[i].get());
  if (table.wants_source_column) {
    leaves.headers.emplace_back("source_file");
    leaves.expressions.push_back(std::format("[{}][file_index::BIGINT + 1]", base::join(file_names, ", ")));
  }

  const auto names = table::column_names(leaves.headers);
  const auto flat = database.describe(std::format("SELECT {} FROM {}", base::join(leaves.expressions, ", "), from));
  for (std::size_t i = 0; i < names.size(); ++i) {
    table.columns.push_back({.name = names[i], .header = leaves.headers[i], .type = flat[i].type});
  }
  return {from, std::move(leaves.expressions)};
}

}  // namespace sleuth::engine::worker
