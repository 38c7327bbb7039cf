#include "peers.hpp"

#include <format>

#include "base/text.hpp"

namespace sleuth::speed {
namespace {

using Kind = Column::Kind;

// The peers are told what they would otherwise misread.
std::string duckdb_table(const Input& input) {
  std::string path = "'" + base::replace_all(input.path.string(), "'", "''") + "'";
  if (!input.shape.is_european) return path;
  return std::format(
      "read_csv({}, delim = ';', decimal_separator = ',', thousands = '.', dateformat = '%d.%m.%Y', "
      "types = {{'booked': 'DATE', 'amount': 'DOUBLE'}})",
      path);
}

std::string polars_frame(const Input& input, bool needs_dates) {
  const std::string dates = needs_dates ? "True" : "False";
  if (input.path.extension() == ".jsonl") {
    return needs_dates ? "pl.scan_ndjson(path).with_columns(pl.col('ordered').str.to_date('%Y-%m-%d'))"
                       : "pl.scan_ndjson(path)";
  }
  if (!input.shape.is_european) return std::format("pl.scan_csv(path, try_parse_dates={})", dates);
  return std::format(
      "pl.scan_csv(path, separator=';', decimal_comma=True, try_parse_dates={}, schema_overrides={{'amount': "
      "pl.String}})"
      ".with_columns(pl.col('amount').str.replace_all('.', '', literal=True).str.replace(',', '.', literal=True)"
      ".cast(pl.Float64))",
      dates);
}

}  // namespace

Peers::Peers(const std::filesystem::path& folder) : folder_(folder) {}

// The program itself, not the Python script that the package puts in front of it.
Command Peers::duckdb(const std::string& sql) const {
  return {folder_ / "lib/python3.14/site-packages/duckdb_cli/duckdb", "-json", "-c", sql};
}

Command Peers::python(const std::string& code, const Input& input) const {
  return {folder_ / "bin/python", "-c", "import sys; path = sys.argv[1]; " + code, input.path};
}

Contender Peers::duckdb_query(const Input& input, const std::string& sql, const Reader& figures) const {
  return {"DuckDB", duckdb(base::replace_all(sql, "FROM file", "FROM " + duckdb_table(input))), figures};
}

Contender Peers::polars_query(const Input& input, const std::string& query, const Reader& figures) const {
  const std::string code =
      std::format("import polars as pl; col = pl.col; frame = {}; print({}.collect().write_json())",
                  polars_frame(input, false), query);
  return {"polars", python(code, input), figures};
}

// Faster than SUMMARIZE, which also takes quantiles.
Contender Peers::duckdb_profile(const Input& input) const {
  std::string figures = "count(*) AS rows";
  for (const Column& column : input.shape.columns) {
    figures +=
        std::format(R"(, count(*) - count({0}) "{0} nulls", approx_count_distinct({0}) "{0} distinct")", column.name);
    if (column.kind != Kind::text) figures += std::format(R"(, min({0}) "{0} min", max({0}) "{0} max")", column.name);
    if (column.kind == Kind::number) figures += std::format(R"(, avg({0}) "{0} mean")", column.name);
  }
  return {"DuckDB", duckdb(std::format("SELECT {} FROM {}", figures, duckdb_table(input))), figures_of_record};
}

Contender Peers::duckdb_group_by(const Input& input) const {
  return duckdb_query(input, std::format(group_by_sql, "file"), figures_of_rows);
}

Contender Peers::duckdb_describe(const Input& input) const {
  return duckdb_query(input, "DESCRIBE FROM file", figures_of_names);
}

Contender Peers::polars_profile(const Input& input) const {
  const std::string code = std::format(
      "import polars as pl, polars.selectors as cs; ordered = cs.numeric() | cs.temporal(); "
      "print({}.select(pl.len().alias('rows'), pl.all().null_count().name.suffix(' nulls'), "
      "pl.all().to_physical().approx_n_unique().name.suffix(' distinct'), ordered.min().name.suffix(' min'), "
      "ordered.max().name.suffix(' max'), cs.numeric().mean().name.suffix(' mean')).collect().write_json())",
      polars_frame(input, true));
  return {"polars", python(code, input), figures_of_record};
}

Contender Peers::polars_group_by(const Input& input) const {
  return polars_query(input, "frame.group_by('region').agg(col('amount').sum())", figures_of_rows);
}

Contender Peers::qsv_read(const Input& workbook) const {
  return {"qsv", {folder_ / "bin/qsv", "excel", "--metadata", "j", workbook.path}, [](const base::Json& printed) {
            return Figures{{"rows", printed.at("sheet").at(0).at("row_count").get<int>() - 1}};
          }};
}

Contender Peers::calamine_read(const Input& workbook) const {
  return {"calamine",
          python("import json, python_calamine as c; "
                 "print(json.dumps([{'rows': c.load_workbook(path).get_sheet_by_index(0).height - 1}]))",
                 workbook),
          figures_of_record};
}

void Peers::convert(const Input& csv, const std::filesystem::path& path) const {
  const std::filesystem::path draft = path.parent_path() / ("draft" + path.extension().string());
  Command command = python("import polars as pl; frame = " + polars_frame(csv, true) + "; ", csv);
  command[2] += path.extension() == ".xlsx"    ? "frame.collect().write_excel(sys.argv[2])"
                : path.extension() == ".jsonl" ? "frame.sink_ndjson(sys.argv[2])"
                                               : "frame.sink_parquet(sys.argv[2])";
  command.push_back(draft);
  run(command);
  std::filesystem::rename(draft, path);
}

}  // namespace sleuth::speed
