#include <algorithm>
#include <format>

#include "ask/checks/claim.hpp"
#include "ask/period.hpp"
#include "ask/prompt/examples.hpp"
#include "ask/wording/prose.hpp"
#include "base/text.hpp"
#include "card/inflect.hpp"
#include "plan/words/vocabulary.hpp"

namespace sleuth::ask {
namespace {

using card::ColumnId;
using engine::Condition;
using plan::Cue;

bool is_asked_for(const Claim& c, const Condition& condition) {
  const table::Column& column = column_at(c.inquiry.dataset, condition.column);
  const Question earlier(c.question.background);
  const bool has_a_time = names_a_time(c.question) || names_a_time(earlier) || c.says({Cue::weekend, Cue::weekday});
  if ((column.type.is_dated() || c.meaning(condition.column).is_year) && has_a_time) return true;
  if (c.meaning(condition.column).role == card::Role::flag || condition.constant == "0")
    return c.mentions_column(condition.column);
  if (!condition.is_text || column.type.is_dated()) return given_by_user(c.inquiry, {}).cover(condition.constant);
  const auto is_meant = [&](const Mention& mention) {
    return mention.could_mean(condition.constant) && !mention.is_value && mention.named.empty() &&
           mention.tables.empty();
  };
  const auto is_named = [&](const NamedValue& named) {
    return named.value == condition.constant && !named.is_also_a_name;
  };
  return std::ranges::any_of(c.question.values, is_named) || std::ranges::any_of(c.mentions, is_meant) ||
         earlier.has_any(condition.constant);
}

Doubt stray_filter(const Claim& c) {
  for (const Condition& condition : c.outline.conditions) {
    if (!is_asked_for(c, condition))
      return doubt(std::format("has a filter on {} that the question does not", c.name(condition.column)));
  }
  return std::nullopt;
}

Doubt dropped_value(const Claim& c) {
  for (const NamedValue& named : likeliest_values(c.inquiry)) {
    const auto is_tested = [&](const Condition& condition) {
      const bool is_its_column =
          column_at(c.inquiry.dataset, condition.column).name == column_at(c.inquiry.dataset, named.column).name;
      return is_its_column && base::fold(condition.constant).contains(base::fold(named.value));
    };
    if (!std::ranges::any_of(c.outline.conditions, is_tested)) return doubt("ignores " + in_quotes(named.phrase));
  }
  return std::nullopt;
}

Doubt dropped_period(const Claim& c) {
  if (!names_a_time(c.question)) return std::nullopt;
  const auto period = period_in(c.inquiry);
  if (!period) {
    const bool filters = std::ranges::any_of(c.outline.conditions, [&](const Condition& condition) {
      return column_at(c.inquiry.dataset, condition.column).type.is_dated() || c.question.has_any(condition.constant);
    });
    return filters ? std::nullopt : doubt("ignores the period");
  }
  const auto is_there = [&](const Period::Part& part) {
    return std::ranges::any_of(c.outline.conditions, [&](const Condition& condition) {
      const bool is_range = condition.test != "=" && condition.is_text;
      const bool is_the_part = condition.function == part.function && condition.constant == std::to_string(part.value);
      return condition.column == period->column && (is_range || is_the_part);
    });
  };
  return std::ranges::all_of(period->parts, is_there) ? std::nullopt : doubt("does not keep to the period");
}

// "Over 90 minutes", of a column in hours.
Doubt wrong_unit(const Claim& c) {
  for (const Condition& condition : c.outline.conditions) {
    const Mention* next = c.after(condition.constant);
    const auto said = next == nullptr ? std::nullopt : plan::unit_named(next->word);
    const auto number = engine::to_number(condition.constant);
    for (const std::string& word : words_of(c.name(condition.column))) {
      const auto own = plan::unit_named(word);
      if (!said || !own || !number || own->dimension != said->dimension || own->size == said->size) continue;
      return doubt("mixes up units", std::format("{} {} {} * {} / {}", c.name(condition.column), condition.test,
                                                 *number, said->size, own->size));
    }
  }
  return std::nullopt;
}

Doubt dropped_number(const Claim& c) {
  Grounds used;
  for (const std::string& constant : c.outline.constants) used.add_figures_of(constant);
  for (const ColumnId column : c.outline.columns) used.add_figures_of(c.name(column));
  for (const Figure& figure : figures_in(c.question.text)) {
    if (!used.cover(figure) && !(figure.is_word && figure.value <= 1))
      return doubt(std::format("ignores the number {}", figure.value));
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
  const auto is_a_no = [](const Condition& condition) {
    return condition.test == "=" && among("0 f false no n", base::lower(condition.constant));
  };
  const bool negates = c.calls("is_null not") || std::ranges::any_of(c.outline.conditions, is_a_no);
  const bool denies =
      c.asks("no not non never without excluding except t dont didnt doesnt isnt arent wasnt werent havent hasnt");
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
  for (const auto check : {wrong_unit, stray_filter, dropped_value, dropped_period, dropped_number, wrong_test}) {
    if (Doubt found = check(claim)) return found;
  }
  return std::nullopt;
}

}  // namespace sleuth::ask
