#include "ops/job.hpp"

#include <algorithm>
#include <format>

#include "base/error.hpp"
#include "base/text.hpp"
#include "card/values.hpp"
#include "engine/outline.hpp"
#include "engine/sql.hpp"
#include "ops/sources.hpp"

namespace sleuth::ops {
namespace {

constexpr std::size_t longest_cell = 500;
constexpr std::size_t most_row_bytes = 500'000;
constexpr std::size_t most_notes = 40;

std::string quoted_list(std::vector<std::string> values) {
  for (std::string& value : values) value = engine::literal(base::clip(value, 80));
  return base::join(values, ", ");
}

}  // namespace

base::Json row_count_as(const std::string& key, const table::Table& table) {
  base::Json keys = {{key, table.row_count}};
  if (table.row_count_is == table::Count::estimate) keys[key + "_is_estimate"] = true;
  if (table.row_count_is == table::Count::at_least) keys[key + "_is_lower_bound"] = true;
  return keys;
}

Job::Job(const card::Dataset& tables, const Arguments& given, const std::stop_token& stop)
    : dataset(tables), arguments(given), limits(limits_from(given, stop)) {
  limits.rows = std::min(limits.rows, most_rows);
  for (const table::Table& table : dataset.tables()) {
    const std::string prefix = dataset.tables().size() > 1 ? table.name + ": " : "";
    for (const table::Note& note : table.notes) notes_.push_back(prefix + note.text);
  }
  if (notes_.size() > most_notes) {
    const std::size_t others = notes_.size() - most_notes;
    notes_.resize(most_notes);
    notes_.push_back(std::format("and {} more on how the files were read", others));
  }
}

const table::Table& Job::table() const {
  const auto& tables = dataset.tables();
  if (tables.size() == 1) return tables.front();
  const bool are_sheets = tables.front().path == tables.back().path;
  throw base::Error(base::Fault::usage,
                    std::format("there are {} tables: {}", tables.size(),
                                base::clip(base::join(card::table_names(tables), ", "), 400)),
                    are_sheets ? "pick one with --table"
                               : "pick one with --table, or give a quoted glob to read same-shaped files as one");
}

std::string Job::from() const { return engine::identifier(table().name); }

engine::Result Job::run(const std::string& sql) {
  if (!arguments.has("export")) return fitted(dataset.engine().run(sql, limits));
  engine::Result result = dataset.export_to(arguments.text("export"), sql, limits);
  exported_ = {{"path", arguments.text("export")}, {"rows", result.total}};
  return fitted(std::move(result));
}

engine::Result Job::fitted(engine::Result result) {
  std::size_t bytes = 0;
  std::size_t kept = 0;
  for (; kept < result.rows.size() && bytes < most_row_bytes; ++kept) {
    for (engine::Cell& cell : result.rows[kept]) {
      shorten(cell);
      bytes += cell.value_or("null").size() + 3;
    }
  }
  if (kept < result.rows.size())
    notes_.emplace_back("rows were left out to keep the result under 500 kB; ask for fewer columns");
  result.rows.resize(kept);
  return result;
}

base::Json Job::value(engine::Cell cell, const table::Type& type) {
  shorten(cell);
  return engine::to_json(cell, type);
}

void Job::shorten(engine::Cell& cell) {
  if (!cell || cell->size() <= longest_cell) return;
  const std::u32string points = base::code_points(*cell);
  if (points.size() <= longest_cell) return;
  cell = std::format("{}…[+{} chars]", base::utf8(std::u32string_view(points).substr(0, longest_cell)),
                     points.size() - longest_cell);
  ++cells_cut_;
}

void Job::explain_no_match(const std::string& sql) {
  constexpr std::size_t most_explained = 5;
  const auto& tables = dataset.profiled_tables(limits.stop);
  std::size_t explained = 0;
  for (const engine::Condition& condition :
       engine::outline(sql, dataset.engine().parse(sql, limits), tables).conditions) {
    const table::Column& column = tables[condition.column.table].columns[condition.column.column];
    if (condition.negated || condition.test == "<" || condition.test == ">" || column.type.kind != table::Kind::text)
      continue;
    if (++explained > most_explained) break;
    const std::string sought =
        condition.test == "=" ? condition.constant : base::replace_all(condition.constant, "%", "");
    auto near = card::nearest_values(dataset, condition.column, sought, most_explained, limits.stop);
    if (std::ranges::contains(near, sought)) continue;
    const char* offer = near.empty() ? "commonest" : "nearest";
    for (const auto& entry : near.empty() ? column.stats.values : std::vector<table::ValueCount>{}) {
      if (near.size() < most_explained) near.push_back(entry.value);
    }
    if (near.empty()) continue;
    notes_.push_back(
        std::format("no {} is {}; the {} values are {}", column.name, quoted_list({sought}), offer, quoted_list(near)));
  }
}

base::Json Job::remarks() const {
  base::Json remarks = base::Json::object();
  if (!exported_.is_null()) remarks["exported"] = exported_;
  if (!notes_.empty()) remarks["notes"] = notes_;
  if (cells_cut_ > 0) {
    remarks["notes"].push_back(std::format("{} cut at {} characters; read on with substr() in a query",
                                           base::counted(cells_cut_, "cell"), longest_cell));
  }
  return remarks;
}

}  // namespace sleuth::ops
