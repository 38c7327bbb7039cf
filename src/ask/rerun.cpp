#include <algorithm>
#include <format>
#include <map>

#include "ask/compose.hpp"
#include "ask/saved.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "engine/sql.hpp"

namespace sleuth::ask {
namespace {

bool has_column(const table::Table& table, const std::string& name) {
  return std::ranges::contains(table.columns, name, &table::Column::name);
}

// Next month's file has another name, and so has its table.
const table::Table& successor_of(const Saved::Table& old, const Saved& saved, const card::Dataset& dataset) {
  const auto& tables = dataset.tables();
  if (const auto same = std::ranges::find(tables, old.name, &table::Table::name); same != tables.end()) return *same;
  std::multimap<std::ptrdiff_t, const table::Table*, std::greater<>> by_likeness;
  for (const table::Table& table : tables) {
    if (std::ranges::contains(saved.tables, table.name, &Saved::Table::name)) continue;
    by_likeness.emplace(
        std::ranges::count_if(old.columns, [&](const std::string& name) { return has_column(table, name); }), &table);
  }
  if (by_likeness.empty() || by_likeness.count(by_likeness.begin()->first) > 1) {
    throw base::Error(std::format("cannot tell which file stands for the saved answer's table {}", old.name),
                      "give one file for each of its tables, or name the file as before");
  }
  return *by_likeness.begin()->second;
}

void require_columns(const Saved::Table& old, const table::Table& table) {
  Words gone = old.used;
  std::erase_if(gone, [&](const std::string& name) { return has_column(table, name); });
  if (gone.empty()) return;
  Words added;
  for (const table::Column& column : table.columns) {
    if (!std::ranges::contains(old.columns, column.name)) added.push_back(column.name);
  }
  throw base::Error(std::format("{} no longer has the column{} {}, which the saved answer needs", table.path,
                                gone.size() > 1 ? "s" : "", listed(gone)),
                    added.empty() || added.size() > 5
                        ? "ask the question again on this file"
                        : std::format("it now has {}: restore the header, or ask the question again", listed(added)));
}

// The statement is parsed with each old name as a CTE, only to learn where the names stand.
std::string renamed(const std::string& sql, const std::map<std::string, std::string>& names, const Inquiry& inquiry) {
  Words definitions;
  std::vector<table::Table> old_tables;
  for (const auto& [old, now] : names) {
    definitions.push_back(std::format("{} AS (SELECT * FROM {})", engine::identifier(old), engine::identifier(now)));
    old_tables.push_back({.name = old});
  }
  const std::string opening = std::format("WITH {} SELECT * FROM (", base::join(definitions, ", "));
  std::string wrapped = opening + sql + "\n)";
  base::Json tree = inquiry.dataset.engine().parse(wrapped, inquiry.limits(0));
  tree["node"].erase("cte_map");
  std::vector<engine::Edit> edits;
  for (const engine::TableUse& use : engine::outline(wrapped, tree, old_tables).tables) {
    if (!use.span) return wrapped;
    const std::string& old = old_tables[use.table].name;
    edits.push_back({{use.span->at - opening.size(), use.span->size},
                     engine::identifier(names.at(old)) + (use.has_alias ? "" : " AS " + engine::identifier(old))});
  }
  return engine::edited(sql, edits);
}

}  // namespace

Answer rerun(const Saved& saved, const card::Dataset& dataset, const Settings& settings, const Listener& listener,
             const std::stop_token& stop) {
  if (saved.recipe.steps.empty() && saved.recipe.status != reply::Reply::Status::describe) {
    throw base::Error("the saved answer has no query to run", "ask the question again");
  }
  Inquiry inquiry{dataset, settings, Question(saved.question), Author::model, Share::schema, listener, stop};
  inquiry.question.background = saved.definitions;
  std::map<std::string, std::string> names;
  for (const Saved::Table& old : saved.tables) {
    const table::Table& table = successor_of(old, saved, dataset);
    require_columns(old, table);
    if (table.name != old.name) names[old.name] = table.name;
  }

  // Only the queries and their description hold for new data, whatever else the file says.
  reply::Reply recipe = saved.recipe;
  recipe.sentence.clear();
  recipe.findings.clear();
  recipe.assumptions.clear();
  if (!names.empty()) {
    for (reply::Step& step : recipe.steps) step.sql = renamed(step.sql, names, inquiry);
    recipe.explanation.clear();
  }
  Answer answer = answer_from(inquiry, recipe);
  answer.written_by = saved.written_by;
  answer.answered_by = "a saved query from " + saved.written_by;
  inquiry.announce(answer);
  return answer;
}

}  // namespace sleuth::ask
