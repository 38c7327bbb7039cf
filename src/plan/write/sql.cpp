#include "plan/write/sql.hpp"

#include <algorithm>
#include <format>

#include "base/names.hpp"
#include "base/text.hpp"
#include "engine/sql.hpp"
#include "plan/write/english.hpp"
#include "plan/write/sql_terms.hpp"

namespace sleuth::plan {
namespace {

using engine::identifier;
using Texts = std::vector<std::string>;

std::string clause(std::string_view keyword, const Texts& parts, std::string_view separator = ", ") {
  return parts.empty() ? "" : std::format("\n{} {}", keyword, base::join(parts, separator));
}

std::string select(const Texts& items, bool distinct = false) {
  const std::string line = base::join(items, ", ");
  return std::format("SELECT{}{}", distinct ? " DISTINCT" : "",
                     line.size() <= 90 || items.size() > 8 ? " " + line : "\n  " + base::join(items, ",\n  "));
}

// A line break inside quotes is part of a value or a name.
std::string indented(std::string_view sql) {
  std::string text;
  char quote = 0;
  for (const char letter : sql) {
    if (letter == quote || (quote == 0 && (letter == '\'' || letter == '"'))) quote = quote == 0 ? letter : '\0';
    text += letter;
    if (letter == '\n' && quote == 0) text += "  ";
  }
  return text;
}

Texts names_of(std::span<const Heading> headings) {
  Texts names;
  for (const Heading& heading : headings) names.push_back(identifier(heading.name));
  return names;
}

/// A SELECT, with the conditions on its windows apart.
struct Selection {
  Texts items;
  std::string rest;  // From FROM on.
  Texts qualify;
  bool distinct = false;
};

class Writer {
 public:
  Writer(const Query& query, const Catalog& catalog)
      : query_(query), catalog_(catalog), dialect_(catalog.dataset().dialect()), terms_(catalog, query) {
    name_columns();
  }

  Statement write() {
    const Finish::Kind kind = query_.finish.kind;
    statement_.sql = kind == Finish::Kind::none ? unfinished() : finished();
    return std::move(statement_);
  }

 private:
  void name_columns() {
    Exprs shown = query_.keys;
    shown.append_range(query_.outputs);
    const English english(catalog_, query_.rows_name);
    Texts names;
    for (const Expr& expr : shown) names.push_back(english.heading(expr));
    const Texts plain = names;
    for (std::size_t i = 0; i < shown.size(); ++i) {
      const bool clashes = std::ranges::count(plain, plain[i]) > 1 && shown[i]->op == Op::column;
      if (clashes) names[i] = base::snake_case(english.noun(rows_expr(shown[i]->column.table)) + " " + plain[i]);
    }
    names = base::made_unique(std::move(names));
    for (std::size_t i = 0; i < shown.size(); ++i) {
      (i < query_.keys.size() ? statement_.keys : statement_.outputs).push_back({names[i], shown[i]});
    }
  }

  [[nodiscard]] bool is_whole_row() const {
    const auto& columns = catalog_.table(query_.table).columns;
    const auto is_column = [](const Heading& heading, const ColumnFacts& column) {
      return same(heading.expr, column_expr(column.id));
    };
    return tables_of(query_.expressions()).size() == 1 && std::ranges::equal(statement_.outputs, columns, is_column);
  }

  // Conditions on groups that compare them with each other have to wait until all groups are there.
  [[nodiscard]] Texts group_conditions(bool windowed) const {
    Texts parts;
    for (const Expr& condition : query_.having) {
      const auto is_window = [](const Expr& node) {
        return node->op == Op::overall && aggregates(node->args[0]->args[0]) && node->args[0]->op != Op::only_where;
      };
      const std::string text = terms_.term(condition);
      if (std::ranges::any_of(nodes_of(condition), is_window) == windowed)
        parts.push_back(condition->op == Op::any ? "(" + text + ")" : text);
    }
    return parts;
  }

  [[nodiscard]] Texts result_names() const {
    Texts names = names_of(statement_.keys);
    names.append_range(names_of(statement_.outputs));
    return names;
  }

  // Without QUALIFY, the conditions are a column that an outer query tests. That shows `names`, and can sort by the
  // rest.
  [[nodiscard]] std::string written(Selection selection, const Texts& names) const {
    auto& [items, rest, qualify, distinct] = selection;
    if (dialect_.has_qualify() || (qualify.empty() && items.size() <= names.size()))
      return select(items, distinct) + rest + clause("QUALIFY", qualify, " AND ");
    if (!qualify.empty()) items.push_back(std::format("({}) AS _kept", base::join(qualify, " AND ")));
    return std::format("{}\nFROM (\n  {}\n){}", select(names), indented(select(items, distinct) + rest),
                       qualify.empty() ? "" : "\nWHERE _kept");
  }

  [[nodiscard]] std::string unfinished() const {
    Selection selection = first_step();
    Texts order = sort_keys(false);
    for (std::size_t i = 0; i < order.size() && !dialect_.has_qualify(); ++i) {
      const std::string direction = order[i].ends_with(" DESC") ? " DESC" : "";
      const std::string by = order[i].substr(0, order[i].size() - direction.size());
      if (std::ranges::contains(result_names(), by)) continue;
      selection.items.push_back(std::format("{} AS _order_{}", by, i + 1));
      order[i] = std::format("_order_{}{}", i + 1, direction);
    }
    if (is_whole_row() && selection.items.size() == statement_.outputs.size()) selection.items = {"*"};
    return written(std::move(selection), result_names()) + arrangement(order);
  }

  [[nodiscard]] Selection first_step() const {
    Texts items;
    Texts keys;
    for (const auto* headings : {&statement_.keys, &statement_.outputs}) {
      for (const auto& [name, expr] : *headings) {
        const std::string term = terms_.term(expr);
        const bool is_named = expr->op == Op::column && catalog_[expr->column].source->name == name && !query_.once_per;
        items.push_back(is_named || term == identifier(name) ? term : std::format("{} AS {}", term, identifier(name)));
        if (headings == &statement_.keys) keys.push_back(term);
      }
    }
    Texts qualify = group_conditions(true);
    if (query_.finish.kind == Finish::Kind::none && is_ranked()) qualify.push_back(rank_condition(false));
    return {items,
            "\n" + terms_.source() + clause("GROUP BY", keys) + clause("HAVING", group_conditions(false), " AND "),
            qualify, query_.distinct};
  }

  [[nodiscard]] std::string name_of(const Expr& expr) const {
    if (!expr)
      return identifier(statement_.outputs[statement_.outputs.size() - (query_.finish.ranks_by_change ? 2 : 1)].name);
    for (const auto* headings : {&statement_.keys, &statement_.outputs}) {
      const auto found =
          std::ranges::find_if(*headings, [&](const Heading& heading) { return same(heading.expr, expr); });
      if (found != headings->end()) return identifier(found->name);
    }
    return terms_.term(expr);
  }

  // A window reads the tables' columns, which an output of the same name would otherwise be mistaken for.
  [[nodiscard]] Texts order_terms(bool finished, bool in_window) const {
    Texts parts;
    for (const auto& [by, descending] : query_.order) {
      const bool by_name = finished || (!in_window && terms_.sort_term(by) == terms_.term(by));
      parts.push_back((by_name ? name_of(by) : terms_.sort_term(by)) + (descending ? " DESC" : ""));
    }
    return parts;
  }

  [[nodiscard]] bool is_ranked() const { return query_.cut && (query_.cut->keeps_ties || !query_.cut->within.empty()); }

  [[nodiscard]] Texts partition(bool finished) const {
    Texts parts;
    for (const Expr& key : query_.cut ? query_.cut->within : Exprs())
      parts.push_back(finished ? name_of(key) : terms_.term(key));
    return parts;
  }

  [[nodiscard]] std::string rank_condition(bool finished) const {
    const Cut& cut = *query_.cut;
    const std::string groups =
        partition(finished).empty() ? "" : "PARTITION BY " + base::join(partition(finished), ", ") + " ";
    const std::string rank = std::format("{}() OVER ({}ORDER BY {})", cut.skip > 0 ? "dense_rank" : "rank", groups,
                                         base::join(order_terms(finished, true), ", "));
    return cut.count == 1 ? std::format("{} = {}", rank, cut.skip + 1) : std::format("{} <= {}", rank, cut.count);
  }

  [[nodiscard]] Texts sort_keys(bool finished) const {
    Texts order;
    for (const Expr& key : query_.cut ? query_.cut->within : Exprs()) order.push_back(name_of(key));
    order.append_range(order_terms(finished, false));
    // Ties fall in the same order whatever the order of the rows.
    for (const Heading& key : query_.cut ? statement_.keys : std::vector<Heading>()) {
      if (!std::ranges::contains(order, identifier(key.name))) order.push_back(identifier(key.name));
    }
    return order;
  }

  [[nodiscard]] std::string arrangement(const Texts& order) const {
    return clause("ORDER BY", order) +
           (query_.cut && query_.cut->count > 0 && !is_ranked() ? std::format("\nLIMIT {}", query_.cut->count) : "");
  }

  std::string add_output(const std::string& term, const std::string& name, const Expr& unit) {
    Texts names;
    for (const auto* headings : {&statement_.keys, &statement_.outputs}) {
      for (const Heading& heading : *headings) names.push_back(heading.name);
    }
    names.push_back(name);
    statement_.outputs.push_back({base::made_unique(std::move(names)).back(), unit});
    return std::format("{} AS {}", term, identifier(statement_.outputs.back().name));
  }

  std::string add_part(const std::string& term, const std::string& name) {
    const bool percent = query_.finish.percent;
    return add_output(percent ? "100 * " + term : term, percent ? name + "_percent" : name,
                      make({.op = Op::divide, .text = percent ? "%" : "fraction"}));
  }

  Selection summary(const Heading& figure) {
    std::erase_if(statement_.keys, [&](const Heading& key) { return !includes(query_.finish.kept, key.expr); });
    statement_.outputs.clear();
    const Texts keys = names_of(statement_.keys);
    const English english(catalog_, query_.rows_name);
    const bool is_median = query_.finish.summary == Op::median;
    Texts items = keys;
    if (query_.finish.summary == Op::count) {
      items.push_back(add_output("count(*)", english.heading(make(Op::count, {query_.thing})), number_expr(0)));
    } else {
      const std::string name =
          base::snake_case(std::format("{} {} per {}", is_median ? "median" : "average",
                                       english.heading(figure.expr->op == Op::sum ? figure.expr->args[0] : figure.expr),
                                       english.thing(query_.thing)));
      const std::string term =
          dialect_.aggregate({is_median ? "median" : "avg", identifier(figure.name), terms_.type_of(figure.expr)});
      items.push_back(add_output(term, name, figure.expr));
    }
    return {items, "\nFROM totals" + clause("GROUP BY", keys)};
  }

  Selection gap(const Heading& figure) {
    const std::string key = identifier(statement_.keys.front().name);
    const std::string value = identifier(figure.name);
    Texts items = names_of(statement_.keys);
    items.push_back(value);
    statement_.outputs.resize(1);
    items.push_back(add_output(std::format("lead({}) OVER ranking", key), "runner_up", statement_.keys.front().expr));
    items.push_back(add_output(std::format("lead({}) OVER ranking", value), "runner_up_" + figure.name, figure.expr));
    items.push_back(add_output(std::format("abs({0} - lead({0}) OVER ranking)", value), "difference", figure.expr));
    const std::string order = std::format("{}{}, {}", value, query_.order.front().descending ? " DESC" : "", key);
    return {
        items, std::format("\nFROM totals\nWINDOW ranking AS (ORDER BY {})", order), {"row_number() OVER ranking = 1"}};
  }

  Selection series(const Heading& figure) {
    const Finish& finish = query_.finish;
    const std::string value = identifier(figure.name);
    Texts items = names_of(statement_.keys);
    const std::string others =
        items.size() > 1 ? "PARTITION BY " + base::join(std::span(items).subspan(1), ", ") + " " : "";
    const std::string time = items.front();
    items.push_back(value);
    std::string window;
    Texts qualify;
    if (finish.kind == Finish::Kind::share) {
      items.push_back(
          add_part(dialect_(engine::phrase::quotient, value, std::format("sum({}) OVER ()", value)), "share"));
    } else if (finish.kind == Finish::Kind::running) {
      items.push_back(
          add_output(std::format("sum({}) OVER ({}ORDER BY {})", value, others, time), "running_total", figure.expr));
    } else {
      // By the calendar and not by the row before, so that a period with no rows is not passed over.
      const std::string step = dialect_.interval(grain_name(finish.lag)) + " PRECEDING";
      window = std::format("\nWINDOW previous AS ({0}ORDER BY first_day RANGE BETWEEN {1} AND {1})", others, step);
      const std::string change = std::format("{0} - max({0}) OVER previous", value);
      items.push_back(add_output(change, "change", figure.expr));
      items.push_back(add_part(
          dialect_(engine::phrase::quotient, "(" + change + ")", std::format("abs(max({}) OVER previous)", value)),
          "growth"));
      if (finish.shown.from) qualify.push_back(SqlTerms::within("first_day", finish.shown));
    }
    return {items, "\nFROM totals" + window, qualify};
  }

  std::string finished() {
    const Finish::Kind kind = query_.finish.kind;
    Selection first = first_step();
    Texts names = result_names();
    if (kind == Finish::Kind::growth) {
      first.items.push_back(terms_.first_day(query_.keys.front()) + " AS first_day");
      names.emplace_back("first_day");
    }
    const std::string with = std::format("WITH totals AS (\n  {}\n)\n", indented(written(std::move(first), names)));
    const Heading figure = statement_.outputs.front();
    Selection last = kind == Finish::Kind::gap       ? gap(figure)
                     : kind == Finish::Kind::summary ? summary(figure)
                                                     : series(figure);
    std::string second = written(std::move(last), result_names());
    if (kind == Finish::Kind::gap) return with + second;
    if (is_ranked())
      second =
          written({{"*"}, std::format(" FROM (\n  {}\n)", indented(second)), {rank_condition(true)}}, result_names());
    return with + second + arrangement(sort_keys(true));
  }

  const Query& query_;
  const Catalog& catalog_;
  engine::Dialect dialect_;
  SqlTerms terms_;
  Statement statement_;
};

}  // namespace

Statement write_sql(const Query& query, const Catalog& catalog) { return Writer(query, catalog).write(); }

}  // namespace sleuth::plan
