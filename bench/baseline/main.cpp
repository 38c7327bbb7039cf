// What sleuth's question loop is measured against: the same model and engine, given the columns, three rows and one
// try. It takes sleuth's arguments and prints the keys that the scorer reads: `sleuth-accuracy --sleuth THIS`.
#include <CLI/CLI.hpp>
#include <format>
#include <print>

#include "base/error.hpp"
#include "base/text.hpp"
#include "card/dataset.hpp"
#include "engine/sql.hpp"
#include "model/choose.hpp"

namespace sleuth::baseline {
namespace {

std::string prompt_for(const card::Dataset& dataset) {
  std::string text = "You write DuckDB SQL. Reply with one SQL query that answers the question, and nothing else.\n";
  for (const table::Table& table : dataset.tables()) {
    std::vector<std::string> columns;
    columns.reserve(table.columns.size());
    for (const table::Column& column : table.columns)
      columns.push_back(column.name + " " + table::type_name(column.type));
    text += std::format("\nTable {}({})\nFirst rows:\n", table.name, base::join(columns, ", "));
    for (const engine::Row& row :
         dataset.engine().run("FROM " + engine::identifier(table.name) + " LIMIT 3", {}).rows) {
      std::vector<std::string> cells;
      cells.reserve(row.size());
      for (const engine::Cell& cell : row) cells.push_back(cell.value_or("NULL"));
      text += base::join(cells, ", ") + "\n";
    }
  }
  return text;
}

std::string sql_in(std::string_view reply) {
  const std::string lower = base::lower(reply);
  const auto fence = lower.find("```");
  const auto start = fence == std::string::npos ? 0 : std::min(lower.find("select", fence), lower.find("with", fence));
  if (start < reply.size()) reply.remove_prefix(start);
  return std::string(reply.substr(0, std::min(reply.find("```"), reply.find(';'))));
}

int run(int count, char** words) {
  std::vector<std::string> operands;
  model::Options options{.use_cache = false};
  std::size_t limit = 50;
  CLI::App app("Answers with a plain prompt and one try");
  app.add_option("FILES_AND_QUESTION", operands)->required()->expected(2, -1);
  app.add_option("--model", options.model)->required();
  app.add_option("--base-url", options.base_url);
  app.add_option("--limit", limit);
  app.add_flag("--json,--no-cache", "Always so");
  CLI11_PARSE(app, count, words);

  base::Json printed = base::Json::object();
  try {
    const card::Dataset dataset({.inputs = {operands.begin(), operands.end() - 1}});
    const auto model = model::choose(options).model;
    if (!model) throw base::Error("the baseline needs a model");
    const model::Completion reply = model->complete(
        {.system = prompt_for(dataset), .messages = {{.text = operands.back()}}, .most_tokens = 400}, {}, {});
    printed["usage"] = {{"input_tokens", reply.usage.input_tokens}, {"output_tokens", reply.usage.output_tokens}};
    printed["steps"].push_back({{"sql", sql_in(reply.text)}});
    const engine::Result result = dataset.engine().run(sql_in(reply.text), {.rows = limit});
    printed["result"] = engine::to_json(result);
  } catch (const base::Error& error) {
    printed["error"] = error.what();
  }
  std::println("{}", base::dump(printed));
  return printed.contains("error") ? 1 : 0;
}

}  // namespace
}  // namespace sleuth::baseline

int main(int count, char** words) { return sleuth::baseline::run(count, words); }
