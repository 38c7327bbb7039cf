#include "plan/write/sql_terms.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <set>

#include "base/text.hpp"
#include "engine/sql.hpp"
#include "plan/write/english.hpp"

namespace sleuth::plan {
namespace {

using engine::identifier;
using engine::literal;

std::string day_literal(Day day) { return std::format("DATE '{:%F}'", day); }

std::string bounded(const std::string& term, const std::optional<std::string>& first,
                    const std::optional<std::string>& last, const std::optional<std::string>& after_last) {
  if (first && last)
    return first == last ? std::format("{} = {}", term, *first)
                         : std::format("{} BETWEEN {} AND {}", term, *first, *last);
  return first ? std::format("{} >= {}", term, *first) : std::format("{} < {}", term, *after_last);
}

std::string like(engine::Dialect dialect, const std::string& term, Op op, const std::string& text) {
  std::string escaped = text;
  for (const std::string_view special : {"\\", "%", "_"})
    escaped = base::replace_all(escaped, special, std::format("\\{}", special));
  const std::string pattern = (op == Op::starts_with ? "" : "%") + escaped + (op == Op::ends_with ? "" : "%");
  return dialect(engine::phrase::like_in_any_case, term, literal(pattern)) + (escaped == text ? "" : " ESCAPE '\\'");
}

}  // namespace

SqlTerms::SqlTerms(const Catalog& catalog, const Query& query)
    : catalog_(catalog), query_(query), dialect_(catalog.dataset().dialect()), flattened_(query.once_per != nullptr) {
  for (const Expr& expr : query.expressions()) {
    for (const Expr& node : nodes_of(expr, true)) {
      several_tables_ = several_tables_ || node->op == Op::exists || node->op == Op::related ||
                        ((node->op == Op::column || node->op == Op::rows) && node->column.table != query.table);
    }
  }
}

SqlTerms SqlTerms::inner() const {
  SqlTerms plain = *this;
  plain.flattened_ = false;
  return plain;
}

std::string SqlTerms::qualified(ColumnId id) const {
  return identifier(catalog_.table(id.table).source->name) + "." + identifier(catalog_[id].source->name);
}

std::string SqlTerms::column(ColumnId id) const {
  const std::string& name = catalog_[id].source->name;
  if (!several_tables_) return identifier(name);
  return flattened_ ? identifier(catalog_.table(id.table).source->name + "_" + name) : qualified(id);
}

std::string SqlTerms::term(const Expr& expr) const {
  if (expr->op == Op::exists || expr->op >= Op::overall) return subquery(expr);
  return is_condition(expr) ? condition(expr) : expr->op >= Op::count ? aggregate(expr) : value(expr);
}

table::Type SqlTerms::type_of(const Expr& expr) const {
  using table::Kind;
  if (const ColumnFacts* facts = catalog_.column(expr)) return facts->source->type;
  if (is_condition(expr) || is_count(expr) || expr->op == Op::elapsed) return {.kind = Kind::integer};
  const auto holds = [&](Kind kind) {
    return std::ranges::any_of(expr->args, [&](const Expr& arg) { return type_of(arg).kind == kind; });
  };
  if (expr->op == Op::divide || holds(Kind::real)) return {.kind = Kind::real};
  return {.kind = holds(Kind::decimal) ? Kind::decimal : Kind::integer};
}

std::string SqlTerms::operand(const Expr& expr) const {
  const bool is_compound =
      (expr->op >= Op::add && expr->op <= Op::divide) || expr->op == Op::elapsed || is_condition(expr);
  return is_compound ? "(" + term(expr) + ")" : term(expr);
}

std::string SqlTerms::terms(std::span<const Expr> exprs, std::string_view separator) const {
  std::vector<std::string> parts;
  for (const Expr& expr : exprs) parts.push_back(expr->op == Op::any && exprs.size() > 1 ? operand(expr) : term(expr));
  return base::join(parts, separator);
}

std::string SqlTerms::date(const Expr& expr) const {
  const ColumnFacts& facts = catalog_[expr->column];
  if (facts.meaning.is_year) return dialect_(engine::phrase::start_of_year, term(expr));
  return facts.is_month_text ? std::format("CAST({} || '-01' AS DATE)", term(expr))
                             : dialect_.values_of(term(expr), facts.source->type);
}

std::string SqlTerms::period(const Expr& expr) const {
  const std::string day = date(expr->args[0]);
  const auto part_of_year = [&](char letter, const std::string& number) {
    return std::format("{} || '-{}' || {}", dialect_(engine::phrase::number_as_text, std::format("year({})", day)),
                       letter, dialect_(engine::phrase::number_as_text, number));
  };
  switch (expr->grain) {
    case Grain::day:
      return catalog_[expr->args[0]->column].source->type.kind == table::Kind::date
                 ? day
                 : std::format("CAST({} AS DATE)", day);
    case Grain::week:
      return std::format("CAST(date_trunc('week', {}) AS DATE)", day);
    case Grain::month:
      return dialect_(engine::phrase::year_and_month, day);
    case Grain::quarter:
      return part_of_year('Q', std::format("quarter({})", day));
    case Grain::half:
      return part_of_year(
          'H', "(" + dialect_(engine::phrase::whole_quotient, std::format("(quarter({}) + 1)", day), 2) + ")");
    case Grain::year:
      return std::format("year({})", day);
    case Grain::decade:
      return dialect_(engine::phrase::whole_quotient, std::format("year({})", day), 10) + " * 10";
    case Grain::hour:
      return std::format("hour({})", dialect_(engine::phrase::as_timestamp, day));
    case Grain::weekday:
      return dialect_(engine::phrase::weekday_name, day);
    case Grain::month_name:
      return dialect_(engine::phrase::month_name, day);
  }
  std::unreachable();
}

std::string SqlTerms::sort_term(const Expr& expr) const {
  if (expr->op != Op::period || expr->grain < Grain::weekday) return term(expr);
  const std::string day = date(expr->args[0]);
  const std::string number =
      expr->grain == Grain::weekday ? dialect_(engine::phrase::weekday_number, day) : std::format("month({})", day);
  return query_.is_grouped() ? "min(" + number + ")" : number;
}

std::string SqlTerms::first_day(const Expr& key) const {
  if (key->op != Op::period) return std::format("CAST(min({}) AS DATE)", date(key));
  return std::format("CAST(date_trunc('{}', min({})) AS DATE)", grain_name(key->grain), date(key->args[0]));
}

std::string SqlTerms::value(const Expr& expr) const {
  const Exprs& args = expr->args;
  switch (expr->op) {
    case Op::column:
      return column(expr->column);
    case Op::number:
      return expr->text;
    case Op::text:
      return literal(expr->text);
    case Op::outflow:
      return std::format("CASE WHEN {0} < 0 THEN -{0} END", term(args[0]));
    case Op::period:
      return period(expr);
    case Op::bin:
      return std::format("round(floor({}) * {}, 9)",
                         dialect_(engine::phrase::quotient, operand(args[0]), term(args[1])), term(args[1]));
    case Op::size:
      return std::format("abs({})", term(args[0]));
    case Op::elapsed: {
      const auto is_date = [&](const Expr& end) {
        return catalog_[end->column].source->type.kind != table::Kind::timestamp;
      };
      const bool counts_days = expr->text == "day" && std::ranges::any_of(args, is_date);
      const std::string steps = dialect_(counts_days ? engine::phrase::days_between : engine::phrase::seconds_between,
                                         date(args[0]), date(args[1]));
      return counts_days ? steps : dialect_(engine::phrase::quotient, steps, unit_named(expr->text)->size);
    }
    case Op::side: {
      std::string cases = "CASE";
      for (const Expr& side : args)
        cases += std::format(" WHEN {} THEN {}", term(side), literal(English(catalog_).noun(side)));
      return cases + " END";
    }
    default: {
      const char sign =
          std::string_view("+-*/").at(static_cast<std::size_t>(expr->op) - static_cast<std::size_t>(Op::add));
      // A total of no rows is nothing, and so would its difference from another be.
      const auto side = [&](const Expr& arg) {
        const bool may_be_empty =
            arg->op == Op::only_where && arg->args[0]->op == Op::sum && (sign != '/' || arg == args[0]);
        // Salary plus bonus is the salary, where there is no bonus.
        const ColumnFacts* column = catalog_.column(arg);
        const bool may_be_blank =
            (sign == '+' || sign == '-') && column != nullptr && column->is_money &&
            column->meaning.additivity == Additivity::adds && column->source->stats.null_count > 0 &&
            (sign == '+' || arg != args[0] ||
             (args[1]->op == Op::column &&
              catalog_[args[1]->column].source->stats.null_count + column->source->stats.null_count ==
                  catalog_.table(column->id.table).source->row_count));
        return may_be_empty || may_be_blank ? std::format("coalesce({}, 0)", term(arg)) : operand(arg);
      };
      if (sign == '/') return dialect_(engine::phrase::quotient, side(args[0]), side(args[1]));
      return std::format("{} {} {}", side(args[0]), sign, side(args[1]));
    }
  }
}

std::string SqlTerms::within(const std::string& day, const Period& period) {
  const auto last = period.to.transform([](Day to) { return day_literal(to - std::chrono::days(1)); });
  return bounded(day, period.from.transform(day_literal), last, period.to.transform(day_literal));
}

std::string SqlTerms::condition(const Expr& expr) const {
  const Exprs& args = expr->args;
  const auto rest = std::span(args).subspan(1);
  switch (expr->op) {
    case Op::between:
      return std::format("{} BETWEEN {}", term(args[0]), terms(rest, " AND "));
    case Op::one_of:
      return rest.size() == 1 ? std::format("{} = {}", term(args[0]), term(args[1]))
                              : std::format("{} IN ({})", term(args[0]), terms(rest, ", "));
    case Op::contains:
    case Op::starts_with:
    case Op::ends_with:
      return like(dialect_, term(args[0]), expr->op, args[1]->text);
    case Op::missing:
      return term(args[0]) + " IS NULL";
    case Op::yes: {
      const ColumnFacts& flag = catalog_[args[0]->column];
      if (flag.source->type.kind == table::Kind::boolean) return term(args[0]);
      return std::format("{} = {}", term(args[0]), flag.is_text() ? literal(*card::yes_value(*flag.source)) : "1");
    }
    case Op::during: {
      const Period& days = expr->period;
      if (!catalog_[args[0]->column].meaning.is_year) return within(period(period_expr(args[0], Grain::day)), days);
      const auto year = [](Day day) { return std::to_string(year_of(day)); };
      const auto last = days.to.transform([&](Day to) { return year(to - std::chrono::days(1)); });
      return bounded(term(args[0]), days.from.transform(year), last, days.to.transform(year));
    }
    case Op::latest:
      return std::format("{0} = (SELECT max({0}) {1})", term(args[0]), rows(" ", false));
    case Op::all:
      return terms(args, " AND ");
    case Op::any:
      return terms(args, " OR ");
    case Op::negate:
      return denial(args[0]);
    default: {
      constexpr std::array signs{"=", "<", "<=", ">", ">="};
      return std::format("{} {} {}", term(args[0]),
                         signs.at(static_cast<std::size_t>(expr->op) - static_cast<std::size_t>(Op::equal)),
                         term(args[1]));
    }
  }
}

// A row with no status is one whose status is not Paid; but a passenger of unknown age is not known to be not over 60.
std::string SqlTerms::denial(const Expr& expr) const {
  if (expr->op == Op::missing) return term(expr->args[0]) + " IS NOT NULL";
  if (expr->op == Op::exists) return "NOT " + term(expr);
  const ColumnFacts* facts = catalog_.column(expr->args[0]);
  if (expr->op != Op::one_of)
    return "NOT " +
           (expr->op == Op::yes && facts->source->type.kind == table::Kind::boolean ? term(expr) : operand(expr));
  const std::string left = term(expr->args[0]);
  const std::string others = expr->args.size() == 2
                                 ? std::format("{} <> {}", left, term(expr->args[1]))
                                 : std::format("{} NOT IN ({})", left, terms(std::span(expr->args).subspan(1), ", "));
  return facts != nullptr && facts->source->stats.null_count > 0 ? std::format("({} OR {} IS NULL)", others, left)
                                                                 : others;
}

std::string SqlTerms::aggregate(const Expr& expr, const std::string& tail) const {
  const Expr& first = expr->args[0];
  if (expr->op == Op::only_where)
    return aggregate(first, std::format(" FILTER (WHERE {}){}", term(expr->args[1]), tail));
  if (first->op == Op::rows) return "count(*)" + tail;
  if (expr->op == Op::count_distinct) return std::format("count(DISTINCT {}){}", term(first), tail);
  constexpr std::array names{"count", "", "sum", "avg", "median", "min", "max", "stddev_samp", "quantile_cont", "corr"};
  const std::string_view name = names.at(static_cast<std::size_t>(expr->op) - static_cast<std::size_t>(Op::count));
  const std::string value = is_condition(first) ? std::format("CAST({} AS INTEGER)", term(first)) : term(first);
  return dialect_.aggregate({name, value, type_of(first), expr->args.size() > 1 ? term(expr->args[1]) : "", tail});
}

std::string SqlTerms::subquery(const Expr& expr) const {
  const SqlTerms plain = inner();
  const Exprs& args = expr->args;
  if (expr->op == Op::overall) {
    if (is_nested(args[0])) return aggregate(args[0], " OVER ()");
    return std::format("(SELECT {} {})", plain.term(args[0]),
                       from(catalog_.paths().roots(tables_of(args)).at(0), args, " "));
  }
  const std::size_t table = args[0]->column.table;
  const card::Join link = catalog_.paths().between(table, expr->column.table)->back();
  Exprs read = args;
  read.push_back(column_expr(link.from));
  std::string where = std::format("{} = {}", qualified(link.from), column(link.to));
  for (const Expr& one : std::span(args).subspan(expr->op == Op::exists ? 1 : 2))
    where += " AND " + (one->op == Op::any ? plain.operand(one) : plain.term(one));
  const std::string body = std::format("{} WHERE {}", from(table, read, " ", expr->column.table), where);
  if (expr->op == Op::exists) return std::format("EXISTS (SELECT 1 {})", body);
  const std::string figure = plain.term(args[1]);
  return std::format("(SELECT {} {})", args[1]->op == Op::sum ? "coalesce(" + figure + ", 0)" : figure, body);
}

std::string SqlTerms::from(std::size_t table, const Exprs& read, std::string_view gap,
                           std::optional<std::size_t> outer) const {
  std::string text = "FROM " + identifier(catalog_.table(table).source->name);
  std::set<std::size_t> joined{table, outer.value_or(table)};
  for (const std::size_t other : tables_of(read)) {
    for (const card::Join& join : catalog_.paths().between(table, other).value()) {
      if (!joined.insert(join.to.table).second) continue;
      // Totals keep the rows that find no match; a listing or a ranking has nothing to show for them.
      const bool loses_rows = join.overlap < 1 || catalog_[join.from].source->stats.null_count > 0;
      const bool keeps_all = loses_rows && query_.is_grouped() && !query_.cut && !outer && !join.from_is_unique;
      text +=
          std::format("{}{}JOIN {} ON {} = {}", gap, keeps_all ? "LEFT " : "",
                      identifier(catalog_.table(join.to.table).source->name), qualified(join.to), qualified(join.from));
    }
  }
  return text;
}

std::string SqlTerms::rows(std::string_view gap, bool with_latest) const {
  Exprs filters = query_.filters;
  if (!with_latest) std::erase_if(filters, [](const Expr& filter) { return filter->op == Op::latest; });
  const std::string tables = from(query_.table, query_.expressions(), gap);
  const std::string separator = gap == " " ? " AND " : std::format("{}  AND ", gap);
  return filters.empty() ? tables : std::format("{}{}WHERE {}", tables, gap, inner().terms(filters, separator));
}

std::string SqlTerms::source() const {
  if (!flattened_) return rows("\n", true);
  Query shown = query_;
  shown.filters.clear();
  std::vector<std::string> columns;
  for (const Expr& expr : shown.expressions()) {
    for (const Expr& node : nodes_of(expr)) {
      if (node->op != Op::column) continue;
      const std::string entry =
          several_tables_ ? std::format("{} AS {}", qualified(node->column), term(node)) : term(node);
      if (!std::ranges::contains(columns, entry)) columns.push_back(entry);
    }
  }
  return std::format("FROM (\n  SELECT DISTINCT {}\n  {}\n)", base::join(columns, ", "), rows("\n  ", true));
}

}  // namespace sleuth::plan
