#include <algorithm>
#include <cmath>
#include <format>

#include "base/names.hpp"
#include "base/text.hpp"
#include "engine/outline/walk.hpp"
#include "engine/result.hpp"

namespace sleuth::engine::outlining {
namespace {

constexpr std::size_t longest_words = 200;

const std::map<std::string, std::string, std::less<>> aggregate_words = {{"sum", "total"},
                                                                         {"avg", "average"},
                                                                         {"mean", "average"},
                                                                         {"median", "median"},
                                                                         {"min", "lowest"},
                                                                         {"max", "highest"},
                                                                         {"count", "count"},
                                                                         {"count_if", "count"},
                                                                         {"mode", "commonest"},
                                                                         {"stddev", "spread"},
                                                                         {"stddev_samp", "spread"},
                                                                         {"corr", "correlation"},
                                                                         {"quantile", "quantile"},
                                                                         {"quantile_cont", "quantile"},
                                                                         {"quantile_disc", "quantile"},
                                                                         {"arg_max", "top"},
                                                                         {"arg_min", "bottom"},
                                                                         {"max_by", "top"},
                                                                         {"min_by", "bottom"},
                                                                         {"any_value", "value"},
                                                                         {"first", "first"},
                                                                         {"last", "last"},
                                                                         {"string_agg", "list"},
                                                                         {"list", "list"}};

using base::is_one_of;

// Every argument of these can become the value. Of other functions only the first can; the rest say how.
bool passes_all_arguments(std::string_view name) {
  return is_one_of(name, {"+", "-", "*", "/", "//", "||", "concat", "concat_ws", "greatest", "least", "ifnull", "if",
                          "list_value", "format", "printf", "replace", "range", "generate_series"});
}

bool keeps_unit(std::string_view name) {
  return is_one_of(name, {"sum",           "avg",      "mean",  "median",    "min", "max",  "round",
                          "abs",           "first",    "last",  "any_value", "lag", "lead", "quantile_cont",
                          "quantile_disc", "greatest", "least", "nullif",    "+",   "-"});
}

std::string unit_of_call(const std::string& name, const std::vector<Term>& arguments) {
  if (arguments.empty()) return {};
  const std::string& first = arguments[0].unit;
  if (keeps_unit(name)) return first;
  if (arguments.size() != 2) return {};
  const std::string& second = arguments[1].unit;
  const auto is_share = [](const std::string& unit) { return unit == "%" || unit == "fraction"; };
  const auto amount = [&](const std::string& unit) { return is_share(unit) ? std::string() : unit; };
  if (name == "/") return amount(second).empty() ? amount(first) : "";
  if (name == "*" && amount(first).empty() != amount(second).empty()) return amount(first) + amount(second);
  return {};
}

std::string words_of_call(const std::string& name, const Json& node, const std::vector<Term>& arguments) {
  if (arguments.empty()) return name == "count" ? "number of rows" : base::replace_all(name, "_", " ");
  const std::string& first = arguments[0].words;
  // On Trino, `* 1e0` only keeps a fraction.
  if (name == "*" && (first == "1.0" || arguments.back().words == "1.0"))
    return first == "1.0" ? arguments.back().words : first;
  if (part(node, "is_operator") == true) {
    return arguments.size() == 2 ? std::format("{} {} {}", first, name == "*" ? "×" : name, arguments[1].words)
                                 : name + first;
  }
  if (name == "count_if") return "number of rows where " + first;
  if (name == "corr") return std::format("correlation of {} and {}", first, arguments.back().words);
  if (name == "count" && part(node, "distinct") == true) return "number of distinct " + first;
  if (const auto known = aggregate_words.find(name); known != aggregate_words.end())
    return known->second + " of " + first;
  if (is_one_of(name, {"round", "nullif", "lower", "upper", "trim", "trunc"})) return first;
  if (is_one_of(name, {"date_trunc", "date_part"})) return first + " of " + arguments.back().words;
  std::vector<std::string> all;
  all.reserve(arguments.size());
  for (const Term& argument : arguments) all.push_back(argument.words);
  return base::replace_all(name, "_", " ") + " of " + base::join(all, ", ");
}

}  // namespace

void absorb(Lineage& into, const Lineage& other) {
  into.columns.insert(other.columns.begin(), other.columns.end());
  into.constants.insert(other.constants.begin(), other.constants.end());
  into.reads_rows |= other.reads_rows;
}

void absorb(Term& into, const Term& other) {
  absorb(static_cast<Lineage&>(into), other);
  if (!other.last_column.empty()) into.last_column = other.last_column;
  into.relations.insert(other.relations.begin(), other.relations.end());
}

void absorb_test(Term& into, Term tested) {
  tested.constants.clear();
  absorb(into, tested);
}

std::string constant_text(const Json& node) {
  const Json& value = part(part(node, "value"), "value");
  if (value.is_string()) return value.get<std::string>();
  if (!value.is_number()) return {};
  const Json& scale = part(part(part(part(node, "value"), "type"), "type_info"), "scale");
  return scale.is_number() ? std::format("{}", value.get<double>() / std::pow(10, scale.get<int>())) : value.dump();
}

bool is_aggregate(std::string_view function) { return aggregate_words.contains(function); }

Term Walk::expression(const Json& node, Scope& scope, Stance stance) {
  const std::string kind = text_of(node, "class");
  Term term;
  if (kind == "COLUMN_REF") {
    term = column(node, scope);
  } else if (kind == "CONSTANT") {
    term.words = constant_text(node);
    term.constants = {term.words};
    facts.constants.insert(term.words);
    term.fixed = to_number(term.words);
  } else if (kind == "CAST") {
    term = expression(part(node, "child"), scope, stance);
    if (term.same_as) {
      term.argument = term.same_as;
      term.function = "cast";
    }
    term.same_as.reset();
    if (text_of(part(node, "cast_type"), "id") == "BOOLEAN" && !term.reads_rows)
      term.words = term.words == "t" ? "true" : "false";
  } else if (kind == "FUNCTION" || kind == "WINDOW") {
    term = call(node, scope, stance);
  } else if (kind == "OPERATOR") {
    term = operation(node, scope, stance);
  } else if (kind == "COMPARISON" || kind == "BETWEEN") {
    term = comparison(node, scope, stance);
  } else if (kind == "CONJUNCTION") {
    term = conjunction(node, scope, stance);
  } else if (kind == "CASE") {
    term = choice(node, scope);
  } else if (kind == "SUBQUERY") {
    term = subquery(node, scope);
  } else {
    for (const Json& child : node) absorb(term, everything_in(child, scope));
    term.reads_rows |= kind == "STAR" && scope.reads_rows();
  }
  term.words = base::clip(term.words, longest_words);
  return term;
}

Term Walk::everything_in(const Json& node, Scope& scope) {
  if (node.contains("class")) return expression(node, scope);
  Term term;
  if (node.is_structured()) {
    for (const Json& child : node) absorb(term, everything_in(child, scope));
  }
  return term;
}

Term Walk::column(const Json& node, const Scope& scope) {
  const Json& names = part(node, "column_names");
  const std::string name = base::lower(names.back().get<std::string>());
  const std::string qualifier = names.size() > 1 ? base::lower(names[names.size() - 2].get<std::string>()) : "";
  Term unresolved;
  unresolved.words = base::replace_all(name, "_", " ");
  for (const Scope* level = &scope; level != nullptr; level = level->outer) {
    for (std::size_t i = 0; i < level->relations.size(); ++i) {
      const Relation& relation = level->relations[i];
      if (!qualifier.empty() && relation.name != qualifier) continue;
      const auto found = std::ranges::find(relation.columns, name, &std::pair<std::string, Lineage>::first);
      if (found == relation.columns.end()) {
        if (relation.has_unknown_columns || relation.name == name) absorb(unresolved, relation.whole);
        continue;
      }
      Term term{found->second};
      if (level == &scope) {
        term.relations = {i};
        term.last_column = name;
      }
      if (term.same_as) facts.columns.insert(*term.same_as);
      return term;
    }
    if (const auto alias = level->aliases.find(name); alias != level->aliases.end() && level == &scope)
      return alias->second;
  }
  unresolved.reads_rows |=
      !qualifier.empty() && unresolved.constants.empty() && scope.reads_rows();  // A field of a structure.
  return unresolved;
}

Term Walk::call(const Json& node, Scope& scope, Stance stance) {
  std::string name = base::lower(text_of(node, "function_name"));
  if (name == "count_star") name = "count";
  facts.functions.insert(name);
  const Json& children = part(node, "children");
  if (name.contains("~~") && children.size() == 2) {
    const Term subject = expression(children[0], scope);
    const bool negated = name.starts_with('!');
    Term term = compare(subject, children[1], scope,
                        {.test = name.ends_with('*') ? "ilike" : "like",
                         .negated = stance.negated != negated,
                         .is_alternative = stance.is_alternative});
    term.words = subject.words + (negated ? " is not like " : " is like ") + term.words;
    return term;
  }

  Term term;
  std::vector<Term> arguments;
  const bool names_a_part_first = name.starts_with("date") || name == "strftime";
  for (const Json& child : children) {
    const Term& argument = arguments.emplace_back(expression(child, scope));
    const bool flows = passes_all_arguments(name) || (arguments.size() == 1 && name != "count" && !names_a_part_first);
    flows ? absorb(term, argument) : absorb_test(term, argument);
    if (argument.same_as) {
      term.argument = argument.same_as;
      term.function = name;
    }
  }
  if (name == "date_part" && !arguments.empty()) term.function = base::lower(arguments[0].words);
  // The width of a bin is as much a boundary as one that is compared with.
  if (is_one_of(name, {"/", "//", "%"}) && arguments.size() == 2) facts.tested.insert_range(arguments[1].constants);
  fold(name, children, arguments, term);
  term.unit = unit_of_call(name, arguments);
  term.words = words_of_call(name, node, arguments);

  const bool is_window = text_of(node, "class") == "WINDOW";
  const Json& filter = part(node, is_window ? "filter_expr" : "filter");
  if (aggregate_words.contains(name) && !is_window) {
    scope.aggregates = true;
    const bool is_distinct = part(node, "distinct") == true;
    facts.aggregates.push_back({name, is_distinct, term.columns});
    const bool can_inflate = name == "count" || (is_one_of(name, {"sum", "avg", "mean"}) && term.relations.size() == 1);
    if (const auto span = span_of(node, name); span && can_inflate && !is_distinct && filter.is_null())
      scope.sums.emplace_back(span->at, term).second.function = name;
    if (is_one_of(name, {"min", "max", "any_value", "first", "last", "mode", "arg_max", "arg_min"}) &&
        !arguments.empty())
      term.same_as = arguments[0].same_as;
  }
  if (!filter.is_null()) {
    const Term test = expression(filter, scope);
    absorb_test(term, test);
    term.words += " where " + test.words;
  }
  for (const char* key : {"partitions", "orders", "order_bys", "start_expr", "end_expr", "offset_expr"}) {
    absorb_test(term, everything_in(part(node, key), scope));
  }
  const bool counts_rows = name == "count" || name == "sum" || (is_window && arguments.empty());
  term.reads_rows |= counts_rows && scope.reads_rows();
  return term;
}

Term Walk::choice(const Json& node, Scope& scope) {
  Term term;
  std::vector<std::string> words;
  const Json& checks = part(node, "case_checks");
  for (const Json& check : checks) {
    const Term test = expression(part(check, "when_expr"), scope, {.is_alternative = checks.size() > 1});
    const Term value = expression(part(check, "then_expr"), scope);
    absorb_test(term, test);
    absorb(term, value);
    term.unit = value.unit;
    if (checks.size() == 1 && part(part(part(node, "else_expr"), "value"), "is_null") == true) term.fixed = value.fixed;
    words.push_back(value.words + " if " + test.words);
  }
  absorb(term, expression(part(node, "else_expr"), scope));
  term.words = "(" + base::join(words, ", ") + ")";
  return term;
}

Term Walk::subquery(const Json& node, Scope& scope) {
  const Relation result = query(part(part(node, "subquery"), "node"), &scope);
  if (text_of(node, "subquery_type") == "SCALAR" && !result.columns.empty()) return {result.columns[0].second};
  Term term = everything_in(part(node, "child"), scope);
  term.constants.clear();
  term.same_as.reset();
  term.reads_rows |= result.whole.reads_rows;
  term.words = term.words.empty() ? "matching rows exist" : term.words + " is among matching rows";
  return term;
}

}  // namespace sleuth::engine::outlining
