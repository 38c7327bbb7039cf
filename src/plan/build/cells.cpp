// Sound queries whose answer is wrong because of what single cells hold.
#include <algorithm>

#include <format>
#include <ranges>
#include <set>

#include "base/names.hpp"
#include "base/text.hpp"
#include "card/inflect.hpp"
#include "plan/build/draft.hpp"

namespace sleuth::plan {
namespace {

// A value without its case, its footnote and the "at" of an away match.
std::string bare(std::string_view value) {
  for (const std::string_view mark : {" (", "[", "*", "†", "‡", " ↑", " ↓", "↑", "↓"})
    value = value.substr(0, value.find(mark));
  for (const std::string_view lead : {"at ", "@ ", "vs. ", "vs "})
    value.remove_prefix(value.starts_with(lead) ? lead.size() : 0);
  if (value.starts_with('#')) value.remove_prefix(value.find(' ') + 1);
  return base::fold(value);
}

// The commonest of two values that differ only so, if there are any.
const std::string* respelled_value(const ColumnFacts& column) {
  std::set<std::string> plain;
  std::set<std::string> seen;
  for (const table::ValueCount& entry : column.source->stats.values) plain.insert(base::fold(entry.value));
  for (const table::ValueCount& entry : column.source->stats.values | std::views::reverse) {
    const std::string name = bare(entry.value);
    const std::size_t bracket = entry.value.find(" (");
    const bool is_scored = bracket != std::string::npos && entry.value.size() <= bracket + 5 &&
                           entry.value.find_first_of("0123456789", bracket) == bracket + 2;
    const bool is_told_apart = bracket != std::string::npos && !is_scored && !plain.contains(name);
    if (column.is_text() && !name.empty() && !is_told_apart && !seen.insert(name).second) return &entry.value;
  }
  return nullptr;
}

// Nobody is called "Not held" or "—", so it is neither one more winner nor the first.
void check_placeholders(Draft& draft, const Expr& expr) {
  const ColumnFacts* column = draft.catalog.column(expr);
  if (column == nullptr) return;
  for (const auto& [value, count] : column->source->stats.values) {
    const bool denies =
        column->is(Role::text) && (value.starts_with("No ") || value.starts_with("Not ") || value.starts_with("Other"));
    if (denies || value.starts_with("Non-album") || is_a(base::fold(value), Cue::placeholder))
      draft.decline(std::format("it is not clear whether \"{}\" is one of the {}", value, card::plural(column->words)));
  }
}

// "Tamil, Telugu", where other cells have each alone.
bool has_pair(const ColumnFacts& column) {
  const auto& values = column.source->stats.values;
  const auto is_value = [&](std::string_view part) { return column.lists_value(base::trim(part)); };
  return column.is_text() && !column.holds_figures && std::ranges::any_of(values, [&](const table::ValueCount& entry) {
           const std::string_view value = entry.value;
           const std::size_t cut = value.find_first_of(",;|/&\n");
           return cut != std::string_view::npos && is_value(value.substr(0, cut)) && is_value(value.substr(cut + 1));
         });
}

// Grouping, counting and matching take each cell for one value.
void check_whole_cells(Draft& draft, const Expr& expr, bool hides_groups) {
  const ColumnFacts* column = draft.catalog.column(expr);
  if (column == nullptr) return;
  if (column->holds_lists || (hides_groups && has_pair(*column)))
    draft.decline(std::format("{} has several values in one cell", column->words));
  if (const std::string* value = hides_groups ? respelled_value(*column) : nullptr)
    draft.decline(std::format("{} has \"{}\" in more than one spelling", column->words, base::clip(*value, 40)));
}

// Whether `value` is `wanted` with a remark, or with other parts: "Retired (engine)", "Porto, Portugal".
bool has_part(std::string_view value, std::string_view wanted) {
  const std::size_t at = value.find(wanted);
  if (at == std::string_view::npos) return false;
  const std::string_view before = base::trim(value.substr(0, at));
  const std::string_view after = base::trim(value.substr(at + wanted.size()));
  return (before.empty() || std::string_view(",;/&").contains(before.back()) || value[at - 1] == '\n') &&
         (after.empty() || value[at + wanted.size()] == '\n' || std::string_view("([*,;/&").contains(after.front()) ||
          after.starts_with("†"));
}

// "Road and rail" and "2× Platinum" are cases of `wanted`; "North East" and "Not paid" are other values.
bool has_in_phrase(const std::string& value, const std::string& wanted) {
  const std::vector<std::string> words = base::split(base::lower(value), ' ');
  // So is a run of names with nothing between them.
  if (std::ranges::count(wanted, ' ') > 0 && value.contains(wanted) && value.size() > wanted.size() + 12) return true;
  if (words.size() < 2 || !std::ranges::contains(words, base::lower(wanted))) return false;
  const auto joins = [](const std::string& word) {
    return base::is_one_of(word, {"and", "&", "+", "at", "by", "in"}) || word.ends_with("×");
  };
  return std::ranges::any_of(words, joins);
}

void check_remarks(Draft& draft, const Expr& match) {
  const ColumnFacts* column = draft.catalog.column(match->args[0]);
  if (column == nullptr) return;
  const bool is_remark = is_a(column->words, Cue::remark);
  const bool is_prose = is_a(column->words, Cue::narrative);
  for (const Expr& wanted : std::span(match->args).subspan(1)) {
    for (const auto& [value, count] : column->source->stats.values) {
      const bool is_near = is_remark  ? base::fold(value).contains(base::fold(wanted->text))
                           : is_prose ? value.starts_with(wanted->text)
                                      : has_part(value, wanted->text) || bare(value) == base::fold(wanted->text) ||
                                            has_in_phrase(value, wanted->text);
      if (wanted->op == Op::text && is_near && !includes(match->args, text_expr(value)))
        draft.decline(std::format("it is not clear whether \"{}\" counts too", base::clip(value, 40)));
    }
  }
}

void check_ranked(Draft& draft, const Expr& basis) {
  const ColumnFacts* subject = draft.query.keys.empty() ? nullptr : draft.catalog.column(draft.query.keys.front());
  if (subject == nullptr || !subject->is_text()) return;
  const auto is_highest = [&](const Clause& clause) {
    return clause.kind == Kind::extreme && !clause.expr &&
           (Cues{Cue::highest, Cue::lowest}.has(clause.cue) ||
            (clause.cue == Cue::most && subject->words.ends_with('s')));
  };
  if ((subject->holds_figures || is_a(subject->words, Cue::money)) && is_count(basis) &&
      std::ranges::any_of(draft.clauses, is_highest))
    draft.decline(std::format("{} is text, in which 9 would come after 10", subject->words));
  // Who has the most pole positions is the commonest name in that column, and not whoever has most names beside them.
  const ColumnFacts* counted = basis->op == Op::count_distinct ? draft.catalog.column(basis->args[0]) : nullptr;
  const auto is_subject = [&](const table::ValueCount& entry) { return subject->lists_value(entry.value); };
  if (counted != nullptr && std::ranges::count_if(counted->source->stats.values, is_subject) > 1 &&
      (!counted->holds_places || !counted->has_word_of({Cue::place, Cue::origin, Cue::destination})))
    draft.decline(std::format("{} and {} hold the same names", counted->words, subject->words));
  if (!is_count(basis) && draft.catalog.is_time(basis->args.empty() ? basis : basis->args[0]))
    check_placeholders(draft, draft.query.keys.front());
}

// A coupon other than SPRING is not no coupon.
void check_blanks(Draft& draft, const Expr& expr) {
  const ColumnFacts* column = draft.catalog.column(expr);
  const auto says_other = [](const Clause& clause) {
    return clause.text == "other than" ||
           (clause.kind == Kind::condition && clause.expr->op == Op::negate && clause.lead.has(Cue::article));
  };
  if (column != nullptr && std::ranges::any_of(draft.clauses, says_other) && column->source->stats.null_count > 0)
    draft.decline(std::format("it is not clear whether rows with no {} count", column->words));
}

void check_addends(Draft& draft, const Expr& expr) {
  const ColumnFacts* column = draft.catalog.column(expr);
  if (column == nullptr || !column->is(Role::measure) || column->distinct() < 4) return;
  if (column->numbers_rows() && !column->is_money && !column->has_word_of({Cue::stocked, Cue::generic, Cue::tally}))
    draft.decline(std::format("{} numbers the rows, so it does not add up", column->words));
  if (is_a(column->words, Cue::standing))
    draft.decline(std::format("{} is a place in an order, so it does not add up", column->words));
}

}  // namespace

void check_distinct(Draft& draft, const Expr& expr) {
  check_whole_cells(draft, expr, true);
  check_placeholders(draft, expr);
}

void check_cells(Draft& draft) {
  const Query& query = draft.query;
  for (const Expr& key : query.distinct ? query.outputs : query.keys)
    check_whole_cells(draft, key, query.cut || !query.having.empty());
  for (const Expr& expr : query.expressions()) {
    for (const Expr& node : nodes_of(expr, true)) {
      if (node->op == Op::one_of) {
        check_whole_cells(draft, node->args[0], false);
        check_remarks(draft, node);
      }
      if (node->op == Op::count_distinct) check_distinct(draft, node->args[0]);
      if (node->op == Op::missing && includes(query.filters, node)) check_placeholders(draft, node->args[0]);
      if (node->op == Op::negate && node->args[0]->op == Op::one_of) check_blanks(draft, node->args[0]->args[0]);
      if (node->op == Op::sum) check_addends(draft, node->args[0]);
      if (node->op == Op::less || node->op == Op::greater) check_scale(draft, node->args[0]);
    }
  }
  for (const Order& order : query.is_grouped() ? std::vector<Order>() : query.order) {
    const ColumnFacts* column = draft.catalog.column(order.by);
    if (column != nullptr && column->holds_figures)
      draft.decline(std::format("{} is text, in which 9 would come after 10", column->words));
  }
  for (const Expr& output : query.outputs) {
    if (output->op == Op::maximum || output->op == Op::minimum) check_scale(draft, output->args[0]);
  }
  if (query.cut && !query.order.empty() && query.order.front().by) {
    check_ranked(draft, query.order.front().by);
    for (const Expr& node : is_count(query.order.front().by) ? Exprs() : nodes_of(query.order.front().by))
      check_scale(draft, node);
  }
}

}  // namespace sleuth::plan
