#include "plan/suggest.hpp"

#include <algorithm>
#include <format>
#include <numeric>

#include "card/inflect.hpp"

namespace sleuth::plan {
namespace {

using Columns = std::vector<const ColumnFacts*>;

/// The columns of a table and of those that it looks up, each kind with its most telling first.
struct Palette {
  Columns measures;
  Columns categories;  // Few values.
  Columns entities;    // Many.
  Columns flags;
  std::string grain;  // Empty if the table has no dates.
};

bool is_focused(const Exprs& focus, const ColumnFacts& column) { return includes(focus, column_expr(column.id)); }

Palette palette_of(const Catalog& catalog, std::size_t index, const Exprs& focus) {
  const TableFacts& table = catalog.table(index);
  Palette palette;
  for (std::size_t other = 0; other < catalog.tables().size(); ++other) {
    if (!catalog.paths().reaches(index, other)) continue;
    for (const ColumnFacts& column : catalog.table(other).columns) {
      const bool is_label = other != index && catalog.is_label(column.id);
      if (column.words.empty() || column.words.size() > 40 || column.distinct() < 2) continue;
      if (column.is(Role::measure) && other == index) palette.measures.push_back(&column);
      if (column.is(Role::flag) && other == index) palette.flags.push_back(&column);
      if (is_label || (column.is(Role::category) && column.is_text()))
        (column.distinct() > 12 ? palette.entities : palette.categories).push_back(&column);
    }
  }
  std::ranges::sort(palette.measures, {}, [&](const ColumnFacts* column) {
    return std::tuple(!is_focused(focus, *column), table.main_measure != column->id, !column->is_money,
                      -static_cast<long>(column->distinct()), column->words);
  });
  for (Columns* kind : {&palette.categories, &palette.entities, &palette.flags}) {
    std::ranges::sort(*kind, {}, [&](const ColumnFacts* column) {
      const bool is_telling = column->has_word_of({Cue::party, Cue::goods, Cue::place}) ||
                              card::is_past(column->words) || column->has_word("name");
      return std::tuple(!is_focused(focus, *column), column->source->stats.null_count > 0, !is_telling,
                        column->distinct() < 3, column->words);
    });
  }
  if (table.times.size() == 1) palette.grain = catalog[table.times[0]].meaning.is_year ? "year" : "month";
  return palette;
}

std::string figure_words(const ColumnFacts& measure) {
  if (measure.meaning.additivity == Additivity::rate ||
      (measure.has_word_of(Cue::trait) && !measure.has_word_of(Cue::flow)))
    return "average " + measure.words;
  return measure.words.starts_with("total") ? measure.words : "total " + measure.words;
}

std::string thing_words(const Catalog& catalog, const ColumnFacts& column) {
  const TableFacts& table = catalog.table(column.id.table);
  return catalog.is_label(column.id) && table.noun != "row" ? table.noun : column.words;
}

std::vector<std::string> questions_about(const Catalog& catalog, std::size_t index, const Exprs& focus) {
  const auto [measures, categories, entities, flags, grain] = palette_of(catalog, index, focus);
  const std::string rows = card::plural(catalog.table(index).noun);
  const std::string figure = measures.empty() ? "number of " + rows : figure_words(*measures[0]);
  const auto category = [&](std::size_t place) { return thing_words(catalog, *categories[place % categories.size()]); };
  std::vector<std::string> questions;
  for (const Expr& value : focus) {
    if (value->op != Op::one_of || value->args[0]->op != Op::column || value->args[1]->text.size() > 40) continue;
    questions.push_back(std::format("What is the {} where {} is {}?", figure, catalog[value->args[0]->column].words,
                                    value->args[1]->text));
    break;
  }
  if (!categories.empty()) questions.push_back(std::format("What is the {} by {}?", figure, category(0)));
  if (!grain.empty()) questions.push_back(std::format("Show the {} by {}", figure, grain));
  if (!entities.empty())
    questions.push_back(std::format("Top 5 {} by {}", card::plural(thing_words(catalog, *entities[0])), figure));
  if (!flags.empty() && !categories.empty()) {
    questions.insert(is_focused(focus, *flags[0]) ? questions.begin() : questions.end(),
                     std::format("What share of {} are {}, by {}?", rows, flags[0]->words, category(0)));
  }
  if (!categories.empty()) {
    questions.push_back(std::format("Which {} has the highest {}?", category(1),
                                    measures.size() > 1 ? figure_words(*measures[1]) : figure));
    questions.push_back(std::format("How many {} are there by {}?", rows, category(2)));
  }
  if (!measures.empty()) {
    if (!grain.empty()) questions.push_back(std::format("Show the {0}-over-{0} growth in {1}", grain, figure));
    if (!categories.empty())
      questions.push_back(std::format("What is the share of {} by {}?", measures[0]->words, category(1)));
    questions.push_back(std::format("Show the distribution of {}", measures[0]->words));
    questions.push_back(std::format("What is the {}?", figure));
  }
  if (measures.size() > 1)
    questions.push_back(std::format("Plot {} against {}", measures[0]->words, measures[1]->words));
  questions.push_back(std::format("How many {} are there?", rows));
  return questions;
}

}  // namespace

std::vector<std::string> opening_questions(const Catalog& catalog, const Exprs& focus) {
  constexpr std::size_t most_tables = 3;
  std::vector<std::size_t> tables(catalog.tables().size());
  std::ranges::iota(tables, 0UZ);
  const std::vector<std::size_t> focused = tables_of(focus);
  std::ranges::stable_sort(tables, std::greater{}, [&](std::size_t table) {
    const auto is_reached = [&](std::size_t other) { return catalog.paths().reaches(table, other); };
    return std::pair(std::ranges::count_if(focused, is_reached), catalog.table(table).source->row_count);
  });
  tables.resize(std::min(tables.size(), most_tables));
  // Tables that are not looked up from a better one take turns with it.
  std::vector<std::pair<std::size_t, std::string>> placed;
  for (const std::size_t table : tables) {
    std::size_t place =
        table != tables.front() && (!focused.empty() || catalog.paths().reaches(tables.front(), table)) ? 6 : 0;
    for (std::string& question : questions_about(catalog, table, focus))
      placed.emplace_back(place++, std::move(question));
  }
  std::ranges::stable_sort(placed, {}, &std::pair<std::size_t, std::string>::first);
  std::vector<std::string> questions;
  for (auto& [place, question] : placed) {
    if (!std::ranges::contains(questions, question)) questions.push_back(std::move(question));
  }
  return questions;
}

std::vector<std::string> following_questions(const Catalog& catalog, const Query& last) {
  const Palette palette = palette_of(catalog, last.table, {});
  Exprs read;
  for (const Expr& expr : last.expressions()) read.append_range(nodes_of(expr));
  Columns unread = palette.categories;
  std::erase_if(unread, [&](const ColumnFacts* column) {
    return is_focused(read, *column) || column->source->stats.values.empty();
  });
  const std::string instead = last.keys.empty() ? "" : " instead";
  const bool is_timed = std::ranges::any_of(last.keys, [&](const Expr& key) { return catalog.is_time(key); });
  std::vector<std::string> questions;
  if (last.is_grouped() && !unread.empty())
    questions.push_back(std::format("By {}{}", thing_words(catalog, *unread.front()), instead));
  if (!unread.empty())
    questions.push_back(
        std::format("Only where {} is {}", unread.back()->words, unread.back()->source->stats.values.front().value));
  if (last.is_grouped() && !is_timed && !palette.grain.empty())
    questions.push_back(std::format("By {}{}", palette.grain, instead));
  if (last.keys.size() == 1 && (!last.cut || last.cut->count < 3)) questions.emplace_back("Top 3");
  return questions;
}

}  // namespace sleuth::plan
