#include "plan/write/english.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <format>

#include "base/text.hpp"
#include "card/inflect.hpp"

namespace sleuth::plan {
namespace {

template <std::size_t size>
std::string_view word_for(Op op, Op first, const std::array<std::string_view, size>& words) {
  return words.at(static_cast<std::size_t>(op) - static_cast<std::size_t>(first));
}

std::string joined(std::vector<std::string> parts, std::string_view last_joiner) {
  if (parts.size() < 2) return parts.empty() ? "" : parts.front();
  const std::string last = std::move(parts.back());
  parts.pop_back();
  return std::format("{} {} {}", base::join(parts, ", "), last_joiner, last);
}

}  // namespace

std::string English::list(const Exprs& exprs, std::string_view last_joiner) const {
  constexpr std::size_t most_named = 8;
  std::vector<std::string> parts;
  for (const Expr& expr : std::span(exprs).first(std::min(exprs.size(), most_named))) parts.push_back(noun(expr));
  if (exprs.size() > most_named) parts.emplace_back("others");
  return joined(std::move(parts), last_joiner);
}

std::string English::noun(const Expr& expr) const {
  if (!expr->name.empty() && expr->op != Op::number && expr->op != Op::column && !is_condition(expr)) return expr->name;
  if (is_condition(expr)) return condition(expr);
  return expr->op >= Op::count ? aggregate(expr) : value(expr);
}

std::string English::thing(const Expr& expr) const {
  if (!expr->name.empty()) return expr->name;
  // An order's number may be headed "Name".
  if (const ColumnFacts* owner = catalog_.column(expr); owner != nullptr && owner->words == "name") {
    const TableFacts& table = catalog_.table(owner->id.table);
    if (table.owner == owner->id && !table.names.empty())
      return table.names.front().words[table.names.front().head].lemma;
  }
  std::string words = noun(expr);
  if (const ColumnFacts* id = catalog_.column(expr);
      id != nullptr && id->is_id() && id->names.front().words.size() > 1 && id->names.front().words.back().omissible) {
    const auto& spelled = id->names.front().words;
    std::vector<std::string> lemmas;
    for (const NameWord& word : std::span(spelled).first(spelled.size() - 1)) lemmas.push_back(word.lemma);
    return base::join(lemmas, " ");
  }
  return expr->op == Op::column && words.ends_with(" name") ? words.substr(0, words.rfind(' ')) : words;
}

std::string English::value(const Expr& expr) const {
  const auto arg = [&](std::size_t index) {
    const Expr& operand = expr->args[index];
    const bool is_sum = (operand->op == Op::add || operand->op == Op::subtract) && operand->name.empty();
    return is_sum && (expr->op >= Op::multiply || index > 0) && expr->op != Op::size ? "(" + noun(operand) + ")"
                                                                                     : noun(operand);
  };
  switch (expr->op) {
    case Op::rows: {
      const std::string& own = catalog_.table(expr->column.table).noun;
      return own == "row" && !rows_name_.empty() ? rows_name_ : own;
    }
    case Op::column: {
      const std::string& words = catalog_[expr->column].words;
      const std::string& owner = catalog_.table(expr->column.table).noun;
      return words == "name" && owner != "row" && catalog_.tables().size() > 1 ? owner + " name" : words;
    }
    case Op::number:
    case Op::text:
      return expr->text;
    case Op::add:
      return arg(0) + " plus " + arg(1);
    case Op::subtract:
      return arg(0) + " minus " + arg(1);
    case Op::multiply:
      return expr->text == "%" ? arg(1) : arg(0) + " times " + arg(1);
    case Op::divide: {
      if (expr->text != "fraction") return arg(0) + " divided by " + arg(1);
      const Expr& whole = expr->args[1];
      if (expr->args[0]->op != Op::only_where || !same(expr->args[0]->args[0], whole))
        return arg(0) + " as a share of " + arg(1);
      const std::string of = whole->op == Op::sum ? noun(whole->args[0]) : card::plural(thing(whole->args[0]));
      return "share of " + of + where(std::span(expr->args[0]->args).subspan(1));
    }
    case Op::outflow:
      return "spending";
    case Op::elapsed:
      return std::format("{}s from {} to {}", expr->text, arg(0), arg(1));
    case Op::period: {
      const ColumnFacts* date = catalog_.column(expr->args[0]);
      const bool is_plain =
          date == nullptr || !date->is(Role::date) || catalog_.table(date->id.table).times == std::vector{date->id};
      return std::string(grain_name(expr->grain)) + (is_plain ? "" : " of " + date->words);
    }
    case Op::bin:
      return std::format("{} in steps of {}", arg(0), arg(1));
    case Op::side:
      return "whether " + list(expr->args, "or");
    case Op::size:
      return arg(0);
    default:
      return expr->op == Op::some_date ? "date" : expr->op == Op::some_rows ? "row" : "amount";
  }
}

std::string English::condition(const Expr& expr, bool denied) const {
  const Exprs& args = expr->args;
  const std::string left = noun(args[0]);
  const Exprs rest(args.begin() + 1, args.end());
  const std::string_view is = denied ? "is not" : "is";
  switch (expr->op) {
    case Op::negate:
      return condition(args[0], !denied);
    case Op::one_of:
      return std::format("{} {} {}", left, is, list(rest, "or"));
    case Op::contains:
    case Op::starts_with:
    case Op::ends_with: {
      const auto verb =
          denied ? word_for<3>(expr->op, Op::contains, {"does not contain", "does not start with", "does not end with"})
                 : word_for<3>(expr->op, Op::contains, {"contains", "starts with", "ends with"});
      return std::format("{} {} \"{}\"", left, verb, args[1]->text);
    }
    case Op::missing:
      return std::format("{} {} blank", left, is);
    case Op::yes:
      return std::format("{} is {}", left, denied ? "no" : "yes");
    case Op::during:
      return std::format("{} {} {}", left, is, period_words(expr->period));
    case Op::latest:
      return left + " is the latest";
    case Op::all:
    case Op::any: {
      const std::string parts = list(args, expr->op == Op::all ? "and" : "or");
      return denied ? "it is not so that " + parts : expr->op == Op::any ? "either " + parts : parts;
    }
    case Op::exists:
      return std::format("there is {} {}{}", denied ? "no" : "some",
                         left == "row" ? "row in " + catalog_.table(args[0]->column.table).source->name : left,
                         where(rest));
    default:
      if ((expr->op == Op::less || expr->op == Op::greater) && catalog_.is_time(args[1]))
        return std::format("{} {} {} {}", left, is, expr->op == Op::less ? "before" : "after", noun(args[1]));
      // A count set against zero is a test for some row.
      if (args[0]->op == Op::only_where && args[0]->args[0]->op == Op::count && args[1]->op == Op::number &&
          number_of(args[1]) == 0 && (expr->op == Op::equal || expr->op == Op::greater))
        return std::format("there is {} {}{}", (expr->op == Op::equal) != denied ? "no" : "some",
                           thing(args[0]->args[0]->args[0]), where(std::span(args[0]->args).subspan(1)));
      return std::format("{} {} {}{}", left, is,
                         word_for<6>(expr->op, Op::equal, {"", "under ", "at most ", "over ", "at least ", "between "}),
                         list(rest));
  }
}

std::string English::where(std::span<const Expr> conditions) const {
  std::string times;
  Exprs others;
  for (const Expr& one : conditions) {
    const bool is_main_time = one->op == Op::during && !catalog_[one->args[0]->column].has_word_of(Cue::event_date) &&
                              catalog_.table(one->args[0]->column.table).times == std::vector{one->args[0]->column};
    if (is_main_time) times += " " + period_words(one->period);
    if (!is_main_time) others.push_back(one);
  }
  return times + (others.empty() ? "" : " where " + list(others));
}

std::string English::aggregate(const Expr& expr) const {
  const Exprs& args = expr->args;
  switch (expr->op) {
    case Op::count:
    case Op::count_distinct: {
      const bool differs = expr->op == Op::count_distinct && args[0]->name.empty() && thing(args[0]) == noun(args[0]);
      // "Written by" has no plural.
      const std::string counted = thing(args[0]);
      if (is_a(last_word(counted), {Cue::agent, Cue::to, Cue::from, Cue::in, Cue::for_}))
        return std::format("number of {}values under \"{}\"", differs ? "different " : "", counted);
      return std::format("number of {}{}", differs ? "different " : "", card::plural(thing(args[0])));
    }
    case Op::quantile:
      return std::format("{} quantile of {}", args[1]->text, noun(args[0]));
    case Op::correlation:
      return "correlation of " + list(args);
    case Op::only_where:
      return noun(args[0]) + where(std::span(args).subspan(1));
    case Op::overall:
      return args[0]->op == Op::only_where
                 ? "the " + noun(args[0]->args[0]->args[0]) + where(std::span(args[0]->args).subspan(1))
                 : "the overall " + noun(args[0]);
    case Op::related:
      return noun(args[1]) + where(std::span(args).subspan(2));
    default: {
      std::string measure = noun(args[0]);
      if (is_condition(args[0])) return "share of rows where " + measure;
      if (expr->op >= Op::minimum && catalog_.is_time(args[0]))
        return (expr->op == Op::minimum ? "earliest " : "latest ") + measure;
      if (expr->op == Op::average && is_a(first_word(measure), Cue::average)) return "mean of the " + measure;
      if (expr->op == Op::sum && (measure.starts_with("total") || measure.ends_with(" total"))) return measure;
      return std::format(
          "{} {}",
          word_for<6>(expr->op, Op::sum, {"total", "average", "median", "lowest", "highest", "standard deviation of"}),
          measure);
    }
  }
}

std::string English::heading(const Expr& expr) const {
  if (expr->op == Op::column) return catalog_[expr->column].source->name;
  std::string words = noun(expr);
  if (expr->name.empty()) {
    const Expr& inner = expr->op == Op::multiply && expr->text == "%" ? expr->args[1] : expr;
    if (inner->op == Op::divide) words = inner->text == "fraction" ? "share" : "ratio";
    if (expr->op == Op::count || expr->op == Op::count_distinct) words = card::plural(thing(expr->args[0]));
    if (words == "rows") words = "count";
    if (expr->op == Op::bin) words = noun(expr->args[0]) + " from";
    if (expr->op == Op::period) words = grain_name(expr->grain);
    if (expr->op == Op::side) words = "group name";
    if (expr->op == Op::correlation) words = "correlation";
    if (expr->op == Op::only_where) {
      const Expr& only = expr->args[1];
      const std::string told =
          only->op == Op::one_of ? list({only->args.begin() + 1, only->args.end()}, "or") : where({&only, 1});
      words = heading(expr->args[0]) + " " + base::replace_all(told, " where ", "");
    }
  }
  if (expr->text == "%") words += " percent";
  const std::string name = base::snake_case(base::fold(words));
  return name.empty() ? "value" : name;
}

Exprs English::conditions_of(const Query& query) {
  Exprs conditions = query.filters;
  for (Expr& one : conditions) {
    const bool is_widened = query.finish.shown.from && one->op == Op::during && one->period.to == query.finish.shown.to;
    if (is_widened) one = make({.op = Op::during, .args = one->args, .period = query.finish.shown});
  }
  conditions.append_range(query.having);
  return conditions;
}

std::string English::scope(const Query& query) const { return where(conditions_of(query)); }

std::string English::figure(const Query& query) const {
  const Finish& finish = query.finish;
  const std::string first = noun(query.outputs.front());
  switch (finish.kind) {
    case Finish::Kind::summary:
      if (finish.summary == Op::count) return "number of " + card::plural(thing(query.thing));
      return std::format("{} of the {} per {}", finish.summary == Op::median ? "median" : "average", first,
                         thing(query.thing));
    case Finish::Kind::share:
      return "share of the " + first;
    case Finish::Kind::growth:
      return std::format("{0}-over-{0} growth in {1}", grain_name(finish.lag), first);
    case Finish::Kind::running:
      return "running " + first;
    default:
      return list(query.outputs);
  }
}

std::string English::reading(const Query& query) const {
  const Exprs& keys = query.finish.kind == Finish::Kind::summary ? query.finish.kept : query.keys;
  const std::string row = noun(rows_expr(query.table));
  const bool is_whole_row =
      !query.is_grouped() &&
      query.outputs.size() >= std::clamp<std::size_t>(catalog_.table(query.table).columns.size(), 4, 9);
  std::string text =
      is_whole_row ? card::plural(row) : (query.distinct && !query.is_lookup ? "each different " : "") + figure(query);
  if (!query.is_grouped() && !query.distinct && !is_whole_row) text += " of each " + row;
  if (!keys.empty()) text += " by " + list(keys);
  for (const Expr& one : conditions_of(query)) text += ", " + noun(one);
  if (query.once_per) text += std::format(", each {} once", thing(query.once_per));
  const bool is_ranked = !query.order.empty() && (query.cut || !query.is_grouped());
  const std::string by = !is_ranked || !query.order[0].by || (query.is_grouped() && query.outputs.size() == 1)
                             ? ""
                             : " by " + noun(query.order[0].by);
  if (const auto& cut = query.cut; cut && cut->count > 0) {
    text += std::format(", {} {}{}",
                        !is_ranked                  ? "first"
                        : query.order[0].descending ? "top"
                                                    : "bottom",
                        cut->count, by);
    if (cut->skip > 0) text += std::format(" after the first{}", cut->skip == 1 ? "" : std::format(" {}", cut->skip));
    if (!cut->within.empty()) text += " in each " + list(cut->within);
    if (query.finish.kind == Finish::Kind::gap) text += " and its lead over the next";
  } else if (is_ranked) {
    text += std::format(", sorted{}{}", by, query.order[0].descending ? " in descending order" : "");
    for (const Order& next : std::span(query.order).subspan(1))
      text += std::format(", then by {}{}", noun(next.by), next.descending ? " in descending order" : "");
  }
  return capitalised(text) + ".";
}

}  // namespace sleuth::plan
