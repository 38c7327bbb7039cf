#include <algorithm>
#include <format>

#include "ask/bound.hpp"
#include "ask/checks/claim.hpp"
#include "ask/period.hpp"
#include "ask/terms.hpp"
#include "ask/wording/prose.hpp"
#include "base/text.hpp"
#include "card/inflect.hpp"
#include "plan/words/vocabulary.hpp"

namespace sleuth::ask {
namespace {

using card::ColumnId;
using engine::Condition;
using plan::Cue;

constexpr std::string_view negations =
    "no not non never without excluding except t dont didnt doesnt isnt arent wasnt werent havent hasnt";

bool says_no(const Condition& condition) {
  return condition.test == "=" && among("0 f false no n", base::lower(condition.constant));
}

// 60, in a column of minutes, for "an hour".
bool is_converted(const Claim& c, const Condition& condition) {
  const auto own = unit_of(c, condition.column);
  const auto figures = figures_in(c.question.text);
  return own && std::ranges::any_of(c.mentions, [&](const Mention& mention) {
           const auto said = plan::unit_named(card::singular(mention.word));
           return said && said->dimension == own->dimension &&
                  engine::to_number(condition.constant) ==
                      (figures.empty() ? 1 : figures[0].value) * said->size / own->size;
         });
}

bool is_asked_for(const Claim& c, const Condition& condition) {
  const table::Column& column = column_at(c.inquiry.dataset, condition.column);
  const Question earlier(c.question.background);
  const bool has_a_time = names_a_time(c.question) || names_a_time(earlier) || c.says({Cue::weekend, Cue::weekday});
  if ((column.type.is_dated() || c.meaning(condition.column).is_year) && has_a_time) return true;
  if (c.meaning(condition.column).role == card::Role::flag || condition.constant == "0")
    return c.mentions_column(condition.column);
  if (is_converted(c, condition)) return true;
  if (!condition.is_text || column.type.is_dated()) return given_by_user(c.inquiry, {}).cover(condition.constant);
  const auto is_meant = [&](const Mention& mention) {
    return mention.could_mean(condition.constant) && !mention.is_value && mention.named.empty() &&
           mention.tables.empty();
  };
  const auto is_named = [&](const NamedValue& named) {
    return named.value == condition.constant && named.column == condition.column && !named.is_also_a_name;
  };
  return std::ranges::any_of(c.question.values, is_named) || std::ranges::any_of(c.mentions, is_meant) ||
         earlier.has_any(condition.constant);
}

// The filter may be the model's reading of "unpaid" or "large".
bool may_stand_for_a_word(const Claim& c) { return std::ranges::any_of(c.mentions, &Mention::is_unknown); }

Doubt stray_filter(const Claim& c) {
  for (const Condition& condition : c.outline.conditions) {
    if (!is_asked_for(c, condition))
      return doubt(std::format("has a filter on {} that the question does not", c.name(condition.column)), "",
                   may_stand_for_a_word(c) ? Mend() : without_filter(condition.column));
  }
  return std::nullopt;
}

bool tests(const Claim& c, const Term& term) {
  if (term.values.empty()) return c.outline.columns.contains(term.column);
  return std::ranges::all_of(term.values, [&](const std::string& value) {
    return std::ranges::any_of(c.outline.conditions, [&](const Condition& condition) {
      const bool is_its_column =
          column_at(c.inquiry.dataset, condition.column).name == column_at(c.inquiry.dataset, term.column).name;
      return is_its_column && base::fold(condition.constant).contains(base::fold(value));
    });
  });
}

// Whether a plain query's WHERE, if it tests the term's column, keeps the other side.
bool is_reversed(const Claim& c, const Term& term) {
  const auto on_it = [&](const engine::Piece& test) { return test.columns == term.test.columns; };
  const auto test =
      c.clauses ? std::ranges::find_if(c.clauses->where, on_it) : std::vector<engine::Piece>::const_iterator();
  if (!c.clauses || test == c.clauses->where.end()) return false;
  const auto is_a_no = [&](const Condition& condition) {
    return condition.column == term.column && term.values.empty() && says_no(condition);
  };
  const bool denies =
      (test->sql.contains("NOT ") || test->sql.contains(" <> ")) != std::ranges::any_of(c.outline.conditions, is_a_no);
  return denies != term.is_denied && (term.is_denied || !c.asks(negations));
}

Doubt dropped_term(const Claim& c) {
  const auto share = share_in(c);
  for (const Term& term : terms_in(c)) {
    if (share && c.clauses && share->part.column == term.column) continue;
    const bool is_plain = !c.asks("never only both") && (share || !asks_for_share(c));
    const Mend mend = is_plain ? with_filter(term.test) : Mend();
    if (!tests(c, term)) return doubt("ignores " + in_quotes(term.phrase), "", mend);
    if (is_reversed(c, term))
      return doubt("has the test for " + in_quotes(term.phrase) + " the wrong way round", "", mend);
  }
  return std::nullopt;
}

// "Approved in March", where the only date is the one of filing.
Doubt undated_event(const Claim& c, const Period& period) {
  const Words name = words_of(column_at(c.inquiry.dataset, period.column).name);
  const auto is_an_event = [](const std::string& word) { return plan::is_a(word, Cue::event_date); };
  const auto names_it = [&](const Mention& mention) {
    return mention.named.contains(period.column) || mention.hinted.contains(period.column);
  };
  if (std::ranges::none_of(name, is_an_event) || std::ranges::any_of(c.mentions, names_it)) return std::nullopt;
  for (const Term& term : terms_in(c)) {
    const std::size_t next = term.position + 1;
    if (!term.phrase.ends_with("ed") || next >= c.mentions.size() ||
        !among("in during last this", c.mentions[next].word))
      continue;
    return Fault{.finding = std::format("takes {} for the time of another event", c.name(period.column)),
                 .lacking = std::format("No column says when each was {}.", base::lower(term.phrase))};
  }
  return std::nullopt;
}

Mend with_period(const Period& period) { return with_filter({period.condition, {period.column}}); }

Doubt dropped_period(const Claim& c) {
  if (!names_a_time(c.question)) return std::nullopt;
  const auto period = period_in(c.inquiry);
  if (!period) {
    const bool filters = std::ranges::any_of(c.outline.conditions, [&](const Condition& condition) {
      return column_at(c.inquiry.dataset, condition.column).type.is_dated() || c.question.has_any(condition.constant);
    });
    return filters ? std::nullopt : doubt("ignores the period");
  }
  if (Doubt found = undated_event(c, *period)) return found;
  const auto is_there = [&](const Period::Part& part) {
    return std::ranges::any_of(c.outline.conditions, [&](const Condition& condition) {
      const bool is_range = condition.test != "=" && condition.is_text && period->parts[0].function == "year";
      const bool is_the_part = condition.function == part.function && condition.constant == std::to_string(part.value);
      return condition.column == period->column && (is_range || is_the_part);
    });
  };
  for (const Condition& condition : c.outline.conditions) {
    if (condition.column != period->column && column_at(c.inquiry.dataset, condition.column).type.is_dated())
      return doubt("takes the period from " + c.name(condition.column), "",
                   both(without_filter(condition.column), with_period(*period)));
  }
  // A plain query has no reason to differ: a range can be a day out, and a year may be made up.
  const auto is_extra = [&](const Condition& condition) {
    return c.clauses && condition.column == period->column &&
           !std::ranges::contains(period->parts, condition.function, &Period::Part::function) &&
           !c.says({Cue::weekend, Cue::weekday});
  };
  return std::ranges::all_of(period->parts, is_there) && std::ranges::none_of(c.outline.conditions, is_extra)
             ? std::nullopt
             : doubt("does not keep to the period", "", with_period(*period));
}

// Where the column stands beside its number, there is one test that a plain query can mean.
Doubt wrong_bound(const Claim& c) {
  const auto bound = bound_in(c);
  if (!bound || !c.is_simple() || !c.clauses || asks_for_share(c)) return std::nullopt;
  const auto is_it = [&](const engine::Piece& test) { return test.sql == bound->sql; };
  const auto has_a_bound = [&](const Condition& condition) { return bound->columns.contains(condition.column); };
  const bool is_right = std::ranges::any_of(c.clauses->where, is_it) ||
                        (c.clauses->where.empty() && std::ranges::any_of(c.outline.conditions, has_a_bound));
  if (is_right) return std::nullopt;
  Mend mend = with_filter(*bound);
  for (const Condition& condition : c.outline.conditions) {
    const bool has_its_number = !condition.is_text && bound->sql.contains(" " + condition.constant);
    if (has_its_number && !has_a_bound(condition)) mend = both(without_filter(condition.column), mend);
  }
  return doubt("does not test " + bound->sql, bound->sql, mend);
}

Doubt dropped_number(const Claim& c) {
  if (std::ranges::any_of(c.outline.conditions, [&](const Condition& test) { return is_converted(c, test); }))
    return std::nullopt;
  Grounds used;
  for (const std::string& constant : c.outline.constants) used.add_figures_of(constant);
  for (const ColumnId column : c.outline.columns) used.add_figures_of(c.name(column));
  for (const Figure& figure : figures_in(c.question.text)) {
    if (!used.cover(figure) && !(figure.is_word && figure.value <= 1))
      return doubt(std::format("ignores the number {}", figure.value));
  }
  return std::nullopt;
}

// "No tip" is a tip of 0 where none is missing.
Doubt idle_test_for_empty(const Claim& c) {
  if (!c.clauses || !c.is_simple() || c.says(Cue::missing)) return std::nullopt;
  for (const engine::Piece& test : c.clauses->where) {
    if (test.columns.size() != 1) continue;
    const ColumnId column = *test.columns.begin();
    const bool wants_empty = test.sql == c.name(column) + " IS NULL";
    const bool wants_filled = test.sql == c.name(column) + " IS NOT NULL" &&
                              !c.outline.any_output.columns.contains(column) && c.outline.limits.empty();
    const table::Stats& stats = column_at(c.inquiry.dataset, column).stats;
    if ((!wants_empty && !wants_filled) || stats.null_count > 0 || stats.from_sample) continue;
    if (!c.mentions_column(column))
      return doubt("has a filter that the question does not", "",
                   may_stand_for_a_word(c) ? Mend() : without_filter(column));
    if (c.meaning(column).role != card::Role::measure || wants_empty != c.asks(negations))
      return doubt("looks for empty cells where there are none");
    const std::string zero = c.name(column) + (wants_empty ? " = 0" : " <> 0");
    return doubt("looks for an empty cell where 0 is meant", c.if_shared(zero), with_filter({zero, {column}}));
  }
  return std::nullopt;
}

Doubt wrong_test(const Claim& c) {
  if (!figures_in(c.question.text).empty()) {
    if (c.says("over above more_than greater_than longer_than older_than higher_than at_least or_more after since") &&
        !c.calls(">"))
      return doubt("does not test for more");
    if (c.says("under below less_than fewer_than shorter_than younger_than lower_than at_most or_less before") &&
        !c.calls("<"))
      return doubt("does not test for less");
  }
  const bool negates = c.calls("is_null not") || std::ranges::any_of(c.outline.conditions, says_no) ||
                       (c.outline.filters_groups && c.outline.tested.contains("0"));
  const bool denies = c.asks(negations);
  if (denies && !negates && !c.says(Cue::versus) && !c.says("no_of")) return doubt("ignores a negation");
  // These are about all the rows of each thing, which a filter on single rows cannot tell.
  const bool is_about_groups =
      c.asks("both only never") || (c.says("how_many") && c.says("times in_total average avg") && c.calls("< >"));
  if (c.asks("never") &&
      std::ranges::all_of(c.outline.tables,
                          [&](const engine::TableUse& use) { return use.table == c.outline.tables[0].table; }) &&
      c.inquiry.dataset.tables().size() > 1) {
    return doubt("looks for what is absent in one table alone");
  }
  return is_about_groups && c.is_simple() ? doubt("judges single rows where the question is about groups of them")
                                          : std::nullopt;
}

}  // namespace

Doubt doubt_filters(const Claim& claim) {
  for (const auto check :
       {wrong_bound, stray_filter, dropped_term, dropped_period, dropped_number, idle_test_for_empty, wrong_test}) {
    if (Doubt found = check(claim)) return found;
  }
  return std::nullopt;
}

}  // namespace sleuth::ask
