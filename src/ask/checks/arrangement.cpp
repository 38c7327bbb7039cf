#include <algorithm>
#include <format>

#include "ask/checks/claim.hpp"
#include "ask/checks/cuts.hpp"
#include "ask/terms.hpp"
#include "ask/wording/figures.hpp"
#include "base/text.hpp"
#include "card/inflect.hpp"

namespace sleuth::ask {
namespace {

using card::ColumnId;
using engine::Piece;
using plan::Cue;

bool ranks(const Claim& c) {
  return asks_for_rows(c.question, 1) && !c.says("at_least at_most last_month last_year last_week last_quarter");
}

bool groups_by_any(const Claim& c, const std::set<ColumnId>& columns) {
  return std::ranges::any_of(columns, [&](ColumnId column) { return c.outline.grouped_by.contains(column); });
}

Doubt should_group(const Claim& c, const std::string& word, const Piece& group) {
  const auto is_wanted = [&](ColumnId column) {
    return c.mentions_column(column) && !group.columns.contains(column) && !c.filters_on(column);
  };
  const bool has_other_groups = std::ranges::any_of(c.outline.grouped_by, is_wanted);
  return doubt("does not group by " + word, "GROUP BY " + group.sql, has_other_groups ? Mend() : with_group(group));
}

Doubt missing_group(const Claim& c) {
  if (const auto part = date_part_in(c); part && c.clauses && (c.clauses->aggregates() || !part->alias.empty())) {
    const std::string unit = part->alias == "weekday" ? "day" : part->alias;
    const auto is_it = [&](const Piece& piece) {
      return !piece.aggregates && piece.columns == part->columns &&
             (unit.empty() || base::lower(piece.sql).contains(unit)) && !piece.sql.starts_with("MONTH(") &&
             (unit != "year" || !piece.sql.starts_with("DATE_TRUNC"));
    };
    if (std::ranges::none_of(c.clauses->select, is_it))
      return should_group(c, part->alias.empty() ? "day" : part->alias, *part);
  }
  const Mention* group = c.after(ranks(c) || c.says(Cue::top) ? "each" : "by each per");
  const auto label = c.label_named(group);
  const auto quotient = quotient_in(c);
  if (label && c.outline.aggregates.empty() && !c.says({Cue::sort, Cue::list, Cue::rank, Cue::series}) && !ranks(c) &&
      (!c.is_unique(*label) || c.outline.tables.size() > 1)) {
    const auto amounts = c.measures();
    if (amounts.size() > 1) return doubt("does not group by " + group->word, "GROUP BY " + c.name(*label));
    const Piece figure = amounts.empty() ? Piece{"COUNT(*)", {}, true} : c.aggregate("SUM(", amounts[0]);
    return doubt("computes nothing for each " + group->word, figure.sql,
                 both(with_measure(figure), with_group(c.piece(*label))));
  }
  if (!label || group->is_value || !group->tables.empty() || groups_by_any(c, group->named) ||
      (quotient && quotient->columns.contains(*label)) || (!c.clauses && c.calls("/")) ||
      (c.outline.aggregates.empty() && c.is_unique(*label)))
    return std::nullopt;
  return should_group(c, group->word, c.piece(*label));
}

Doubt needless_group(const Claim& c) {
  const bool splits = c.says(
      "by each per every vs versus and or breakdown distribution split compare trend over_time monthly daily weekly "
      "yearly quarterly across");
  const bool wants_one_number = c.says("how_many how_much what_percent what_percentage") ||
                                among("total average avg median", c.question.words.front());
  if (wants_one_number && !splits && c.result.total > 1)
    return doubt("gives several rows for one number", "", c.sets_a_bound() ? Mend() : with_group({}));
  const bool shows_groups =
      c.outline.selects > 1 || std::ranges::includes(c.outline.any_output.columns, c.outline.grouped_by);
  // Taking a query apart puts its groups among its columns.
  return shows_groups || c.result.total == 1 ? std::nullopt : doubt("does not show what it groups by", "", as_it_is());
}

// "Online vs mail" has a row for each side.
Doubt one_sided(const Claim& c) {
  if (!c.says("vs versus") || c.result.total * c.result.schema.size() > 1) return std::nullopt;
  for (const Term& term : terms_in(c)) {
    if (term.values.size() > 1)
      return doubt("compares nothing", "", both(with_filter(term.test), with_group(c.piece(term.column))));
  }
  for (const Mention& mention : c.mentions) {
    if (const auto flag = c.named_as(&mention, {card::Role::flag}))
      return doubt("compares nothing", "GROUP BY " + c.name(*flag),
                   both(without_filter(*flag), with_group(c.piece(*flag))));
  }
  return doubt("compares nothing");
}

/// 3 for "top 3".
std::optional<std::uint64_t> rows_asked(const Claim& c) {
  const Mention* next = c.after("top bottom which");
  const auto figures = figures_in(next == nullptr ? "" : next->word);
  if (figures.size() != 1 || figures[0].value > 1000 || figures[0].value < 1) return std::nullopt;
  return static_cast<std::uint64_t>(figures[0].value);
}

Doubt wrong_limit(const Claim& c) {
  const auto asked = rows_asked(c);
  if (asked && c.clauses && c.clauses->limit != asked)
    return doubt("keeps another number of rows", std::format("LIMIT {}", *asked), with_limit(asked));
  for (const engine::Limit& limit : c.outline.limits) {
    if (limit.is_outermost && !asks_for_rows(c.question, limit.count))
      return doubt("keeps another number of rows", "", with_limit(ranks(c) ? std::optional(1) : std::nullopt));
  }
  if (!ranks(c)) return std::nullopt;
  if (const std::uint64_t skipped = c.says("second") ? 1 : 2; c.asks("second third") && !c.outline.has_offset)
    return doubt("gives the first", std::format("LIMIT 1 OFFSET {}", skipped), with_limit(1, skipped));
  const bool is_for_each = c.says("each per every");
  if (is_for_each && !quotient_in(c) && c.result.total == 1 && !c.outline.limits.empty() && !c.says("which who"))
    return doubt("gives one row for all groups", "", with_limit({}));
  return std::nullopt;
}

Doubt wrong_direction(const Claim& c, bool wants_highest) {
  const bool gives_it =
      c.outline.descends ? *c.outline.descends == wants_highest : c.calls(wants_highest ? "max" : "min");
  const bool sorts_by_a_name = c.clauses && c.clauses->aggregates() && c.clauses->order &&
                               !c.clauses->order->aggregates && !c.says("each per every earliest most_recent");
  if (gives_it && !sorts_by_a_name) return std::nullopt;
  const std::string grouping = c.outline.grouped_by.empty() ? "" : "GROUP BY 1 ";
  return doubt(std::format("does not find the {}", wants_highest ? "highest" : "lowest"),
               grouping + (wants_highest ? "ORDER BY 2 DESC" : "ORDER BY 2 ASC"),
               c.says("each per every") ? Mend() : with_order(wants_highest));
}

// "Which carrier has the most…" ranks carriers, by their totals.
Doubt wrong_subject(const Claim& c) {
  const Mention* subject = c.after("which");
  const auto label = c.label_named(subject);
  if (!label || subject->is_value || !subject->tables.empty() || c.outline.selects > 1) return std::nullopt;
  const bool by_totals = c.says("most least fewest total average avg") &&
                         !c.says("most_expensive most_recent least_expensive") && !c.is_unique(*label);
  if (by_totals && c.outline.aggregates.empty()) {
    const auto amounts = c.measures();
    const bool adds = amounts.size() == 1 && c.meaning(amounts[0]).additivity == card::Additivity::adds;
    return doubt("ranks single rows instead of totals", "GROUP BY " + c.name(*label),
                 adds ? both(with_measure(c.aggregate("SUM(", amounts[0])), with_group(c.piece(*label))) : Mend());
  }
  if (c.outline.aggregates.empty() || groups_by_any(c, subject->named)) return std::nullopt;
  return should_group(c, subject->word, c.piece(*label));
}

// "Which product" wants its name, where another table has that for its code.
Doubt code_for_a_name(const Claim& c) {
  if (!c.clauses || c.says("id ids code codes number sku")) return std::nullopt;
  const auto shows = [&](ColumnId column) {
    return std::ranges::contains(c.clauses->select, c.name(column), &Piece::sql);
  };
  for (const card::Join& join : c.inquiry.dataset.joins()) {
    if (!join.to_is_unique || (!shows(join.from) && !shows(join.to)) || c.meaning(join.to).role != card::Role::key)
      continue;
    for (const auto& [column, meaning] : c.columns()) {
      if (column.table != join.to.table || meaning.role != card::Role::text || !c.is_unique(column)) continue;
      return shows(column) ? std::nullopt
                           : doubt("gives a code without its name", c.name(column), with_name(c.piece(column)));
    }
  }
  return std::nullopt;
}

Doubt wrong_ranking(const Claim& c) {
  if (!ranks(c)) return std::nullopt;
  if (Doubt found = wrong_subject(c)) return found;
  const bool wants_lowest =
      c.asks("lowest least fewest smallest shortest cheapest lightest bottom minimum min earliest youngest") ||
      (c.asks("worst") && c.says(Cue::merit));
  const bool wants_highest = c.asks("highest most largest biggest longest heaviest top maximum max busiest") ||
                             (c.asks("best") && c.says(Cue::merit));
  if (Doubt found = wants_lowest != wants_highest ? wrong_direction(c, wants_highest) : std::nullopt) return found;
  const bool names_nothing = c.result.schema.size() == 1 && c.result.schema[0].type.is_number();
  const bool names_its_measure = std::ranges::any_of(
      c.mentions, [&](const Mention& mention) { return mention.tables.empty() && c.uses_any(mention.named); });
  if (names_nothing && c.calls("max min") && !c.calls("sum") && (c.says("which who") || !names_its_measure))
    return doubt("gives a number for a thing", "SELECT * ... ORDER BY ... LIMIT 1", as_whole_row());
  const Mention* subject = c.after("which");
  const bool wants_one = (wants_lowest || wants_highest) && !c.says("each by per every") &&
                         (subject == nullptr || card::singular(subject->word) == subject->word);
  return wants_one && c.result.total > 1 && c.outline.limits.empty() && c.clauses
             ? doubt("does not pick one", "LIMIT 1", with_limit(1))
             : std::nullopt;
}

}  // namespace

Doubt doubt_arrangement(const Claim& claim) {
  for (const auto check : {missing_group, needless_group, one_sided, wrong_ranking, wrong_limit, code_for_a_name}) {
    if (Doubt found = check(claim)) return found;
  }
  const auto has_a_value = [&](const engine::Row& row) {
    return row.back() || (claim.outline.aggregates.empty() && row[0]);
  };
  return std::ranges::any_of(claim.result.rows, has_a_value) ? std::nullopt : doubt("finds nothing");
}

}  // namespace sleuth::ask
