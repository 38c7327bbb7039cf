// Whether what a ranking goes by puts the rows in the order that was meant.
#include <algorithm>
#include <format>

#include "base/names.hpp"
#include "plan/build/draft.hpp"

namespace sleuth::plan {

void check_not_ahead(Draft& draft, const Clause& extreme, const Expr& basis) {
  const ColumnFacts* date = draft.catalog.column(basis);
  if (extreme.cue == Cue::last && date != nullptr && date->is(Role::date) && !date->has_word_of(Cue::later_date) &&
      day_from(date->source->stats.max.value_or("")) > draft.today)
    draft.decline("some dates are still to come, so the last could be before today or after");
}

void check_scale(Draft& draft, const Expr& expr) {
  const ColumnFacts* column = draft.catalog.column(expr);
  if (column == nullptr || !column->is_number()) return;
  // A song's column called UK holds its place in the charts.
  const bool is_chart = column->words.size() >= 2 && column->least >= 1 && column->most <= 200 &&
                        column->source->type.kind == table::Kind::integer &&
                        base::is_one_of(first_word(column->words), {"us", "uk"});
  if (is_chart || (is_a(column->head(), Cue::standing) && !column->has_word("count")) || column->has_word("position") ||
      column->has_word("chart"))
    draft.decline(std::format("a high {} could be a small number or a large one", column->words));
}

void check_degree(Draft& draft, const Clause& extreme, const Expr& basis) {
  if (!extreme.is_degree) return;
  // "The longest in minutes".
  const auto is_other_scale = [&](const Clause& noun) {
    return noun.lead.has(Cue::in) && draft.catalog.is_measure(noun.expr) && unit_named(noun.text) &&
           !same(noun.expr, basis);
  };
  // "The smallest protein values" are not ranked by any size.
  const Clause& next = draft.after(extreme);
  const auto described = next.expr && next.lead.empty() && !next.attached ? sole_column(next.expr) : std::nullopt;
  const bool names_scale = described && draft.catalog[*described].is(Role::measure) &&
                           described != sole_column(basis) && draft.catalog.is_measure(basis);
  const ColumnFacts* told = next.kind == Kind::noun && described ? &draft.catalog[*described] : nullptr;
  if (told != nullptr && described != sole_column(basis) && extreme.cue != Cue::common &&
      (told->source->type.kind == table::Kind::time || (told->has_word_of(Cue::dimension) && told->is_text()) ||
       (next.text == "title" && !draft.catalog.is_time(basis) &&
        (draft.index(extreme) == 0 || extreme.lead.has({Cue::has, Cue::with})) &&
        draft.catalog.table(told->id.table).noun != "row" && draft.after(next).kind == Kind::end)))
    draft.decline(std::format("the planner cannot put {} in order", told->words));
  if ((names_scale || draft.first(Kind::noun, is_other_scale) != nullptr))
    draft.reject("the question ranks in more than one way");
}

void check_years(Draft& draft, const Clause& extreme, const Expr& basis) {
  // Which of a year's rows came first is not told by the year.
  const ColumnFacts* scale = draft.catalog.column(basis);
  if (Cues{Cue::first, Cue::last}.has(extreme.cue) && scale != nullptr && scale->meaning.is_year && !scale->unique &&
      !draft.has(Kind::grouping)) {
    if (extreme.count > 0) draft.decline(std::format("rows with the same {} have no order", scale->words));
    draft.query.is_lookup = true;
  }
  // Nor is who was first in one year.
  const auto is_one_year = [&](const Clause& clause) {
    const Period& period = clause.expr->period;
    return clause.expr->op == Op::during && same(clause.expr->args[0], basis) && period.from &&
           moved(*period.from, Grain::year, 1) == period.to;
  };
  if (scale != nullptr && scale->meaning.is_year && draft.first(Kind::condition, is_one_year) != nullptr)
    draft.decline(std::format("rows with the same {} have no order", scale->words));
}

}  // namespace sleuth::plan
