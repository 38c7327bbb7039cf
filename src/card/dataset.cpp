#include "card/dataset.hpp"

#include <algorithm>
#include <format>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/names.hpp"
#include "base/text.hpp"
#include "card/lake.hpp"
#include "card/statistics.hpp"
#include "read/cache/slot.hpp"

namespace sleuth::card {
namespace {

table::Table& table_named(std::vector<table::Table>& tables, const std::string& name) {
  auto found = std::ranges::find(tables, name, &table::Table::name);
  if (found == tables.end()) found = std::ranges::find(tables, name, &table::Table::sheet);
  if (found == tables.end()) found = std::ranges::find(tables, base::snake_case(name), &table::Table::name);
  if (found == tables.end()) throw base::unknown_name("table", name, table_names(tables));
  return *found;
}

void add_statistics(table::Table& parquet, engine::Embedded& engine, read::Caching caching,
                    const std::stop_token& stop) {
  const auto slot = read::cache::Slot::of_statistics(parquet, caching);
  if (auto known = slot ? slot->find() : std::nullopt) {
    parquet.columns = std::move(known->at(0).columns);
    return;
  }
  tally_statistics(parquet, engine, stop);
  if (slot) slot->keep({&parquet, 1});
}

}  // namespace

Dataset::Dataset(const Sources& sources, const read::Watch& watch)
    : engine_(std::make_unique<engine::Embedded>()), caching_(sources.caching) {
  if (std::ranges::any_of(sources.inputs, engine::trino::is_address)) {
    lake_ = std::make_unique<Lake>(sources, watch.stop);
    tables_ = lake_->tables();
    return;
  }
  if (sources.will_query) engine_->warm_up();
  tables_ = read::load(sources.inputs, sources.reading, watch, sources.caching, sources.wanted);
  for (const table::Table& table : tables_) files_.append_range(table.files);
  if (!sources.table.empty()) tables_ = {table_named(tables_, sources.table)};
  engine_->attach(tables_, watch.stop);
}

Dataset::~Dataset() = default;

engine::Engine& Dataset::engine() const { return lake_ ? static_cast<engine::Engine&>(lake_->engine()) : *engine_; }

void Dataset::measure(const std::set<ColumnId>& columns, const std::stop_token& stop) const {
  if (lake_) lake_->measure(columns, stop);
}

const Dataset& Dataset::sample(const std::stop_token& stop) const { return lake_ ? lake_->sample(stop) : *this; }

const std::vector<table::Table>& Dataset::profiled_tables(const std::stop_token& stop) const {
  if (lake_) return lake_->profiled_tables(stop);
  if (std::ranges::all_of(tables_, [](const table::Table& table) { return table.blocks != nullptr; })) return tables_;
  const std::scoped_lock lock(mutex_);
  if (!profiled_) {
    auto tables = tables_;
    for (table::Table& table : tables) {
      if (!table.blocks) add_statistics(table, *engine_, caching_, stop);
    }
    profiled_ = std::move(tables);
  }
  return *profiled_;
}

const std::vector<Join>& Dataset::joins(const std::stop_token& stop) const {
  if (lake_) return lake_->joins(stop);
  const auto& tables = tables_.size() > 1 ? profiled_tables(stop) : tables_;
  const std::scoped_lock lock(mutex_);
  if (!joins_) joins_ = find_joins(tables, *engine_, stop);
  return *joins_;
}

engine::Result Dataset::export_to(const std::filesystem::path& path, const std::string& sql,
                                  const engine::Limits& limits) const {
  const engine::ExportFormat format = export_format(path);
  require_not_an_input(path);
  base::AtomicFile file(path);
  engine::Result result = engine().write(sql, format, file.descriptor(), limits);
  file.commit(base::AtomicFile::Sync::when_replacing);
  return result;
}

void Dataset::require_not_an_input(const std::filesystem::path& path) const {
  std::error_code missing;
  const auto is_it = [&](const std::filesystem::path& file) {
    return std::filesystem::equivalent(file, path, missing);
  };
  const bool reads_stdin = std::ranges::contains(tables_, "-", &table::Table::path);
  if (std::ranges::any_of(files_, is_it) || (reads_stdin && is_it("/dev/stdin"))) {
    throw base::Error(path.string() + " is one of the files being read", "choose another name");
  }
}

engine::ExportFormat export_format(const std::filesystem::path& path) {
  const std::string extension = base::lower(path.extension().string());
  if (extension == ".csv") return engine::ExportFormat::csv;
  if (extension == ".jsonl" || extension == ".ndjson") return engine::ExportFormat::jsonl;
  if (extension == ".parquet") return engine::ExportFormat::parquet;
  throw base::Error(base::Fault::usage, "cannot export to " + path.string(),
                    "end the name in .csv, .jsonl or .parquet");
}

std::vector<std::string> table_names(const std::vector<table::Table>& tables) {
  std::vector<std::string> names;
  names.reserve(tables.size());
  for (const table::Table& table : tables) names.push_back(table.name);
  return names;
}

}  // namespace sleuth::card
