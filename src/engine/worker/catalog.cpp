#include "engine/worker/catalog.hpp"

#include <algorithm>
#include <format>

#include "base/text.hpp"
#include "engine/sql.hpp"
#include "engine/worker/first_rows.hpp"
#include "engine/worker/scan.hpp"
#include "table/blocks.hpp"

namespace sleuth::engine::worker {
namespace {

Source scanned(const table::Table& table, std::size_t position) {
  Source source{.from = std::format("sleuth_scan({})", position)};
  for (const table::Column& column : table.columns) {
    const std::string name = std::format("c{}", source.expressions.size());
    const bool is_list = column.type.kind == table::Kind::list;
    source.expressions.push_back(is_list ? std::format("{}::JSON::{}", name, table::type_name(column.type)) : name);
  }
  return source;
}

std::string widened(const std::string& expression, const table::Type& type, Decimals decimals) {
  if (type.kind != table::Kind::decimal || decimals == Decimals::narrow) return expression;
  return decimals == Decimals::wide ? std::format("{}::DECIMAL(38, {})", expression, type.scale)
                                    : expression + "::DOUBLE";
}

}  // namespace

Catalog::Catalog(const Database& database, std::filesystem::path scratch)
    : database_(database), scratch_(std::move(scratch)) {
  register_scan(database, tables_);
}

void Catalog::add(Message description) {
  const base::Json& body = description.body;
  table::Table& table = tables_.emplace_back();
  table.name = body.at("name");
  table.row_count = body.at("rows");
  table.size_bytes = body.at("size");
  table.wants_source_column = body.at("source_column");
  table.columns = decode_columns(body.at("columns"));
  if (description.file) {
    for (std::size_t i = 0; i < table.columns.size(); ++i)
      table.columns[i].stats = decode_stats(body.at("stats").at(i));
    table.blocks =
        std::make_shared<table::Blocks>(std::move(description.file), receive(worker_socket).value_or(Message{}).file);
  } else {
    for (const base::Json& file : body.at("files")) table.files.emplace_back(file.get<std::string>());
  }
}

std::vector<std::string> Catalog::names() const {
  std::vector<std::string> names;
  names.reserve(tables_.size());
  for (const table::Table& table : tables_) names.push_back(table.name);
  return names;
}

std::vector<std::filesystem::path> Catalog::files() const {
  std::vector<std::filesystem::path> files;
  for (const table::Table& table : tables_) files.append_range(table.files);
  return files;
}

const table::Table& Catalog::expose(const std::string& name, Decimals decimals) {
  const auto position =
      static_cast<std::size_t>(std::ranges::find(tables_, name, &table::Table::name) - tables_.begin());
  const table::Table& table = tables_.at(position);
  if (const auto view = views_.find(name); view != views_.end() && view->second == decimals) return table;

  const Source& source = source_of(position);
  std::vector<std::string> columns;
  columns.reserve(table.columns.size());
  for (const table::Column& column : table.columns) {
    columns.push_back(widened(source.expressions[columns.size()], column.type, decimals) + " AS " +
                      identifier(column.name));
  }
  database_.execute(std::format("CREATE OR REPLACE VIEW {} AS SELECT {} FROM {}", identifier(name),
                                base::join(columns, ", "), source.from));
  views_[name] = decimals;
  return table;
}

const Source& Catalog::source_of(std::size_t position) {
  table::Table& table = tables_[position];
  if (!sources_.contains(position)) {
    sources_[position] = table.blocks ? scanned(table, position) : open_parquet(database_, table, scratch_);
    if (!table.blocks) table.row_count = count_rows(database_, sources_[position].from);
  }
  return sources_[position];
}

}  // namespace sleuth::engine::worker
