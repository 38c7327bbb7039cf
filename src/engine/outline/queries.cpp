#include <algorithm>
#include <ranges>

#include "base/text.hpp"
#include "engine/outline/walk.hpp"

namespace sleuth::engine::outlining {
namespace {

// The result column that an ORDER BY or GROUP BY entry means: by number, by name, or by being the same expression.
std::optional<std::size_t> position_in(const Relation& result, const Json& entry, const Json& select_list) {
  if (result.has_unknown_columns) return std::nullopt;
  if (const Json& number = part(part(entry, "value"), "value"); number.is_number_integer()) {
    const auto position = number.get<std::size_t>() - 1;
    return position < result.columns.size() ? std::optional(position) : std::nullopt;
  }
  const Json& names = part(entry, "column_names");
  for (std::size_t i = 0; i < result.columns.size(); ++i) {
    if (names.size() == 1 && base::lower(names[0].get<std::string>()) == result.columns[i].first) return i;
  }
  if (select_list.size() != result.columns.size()) return std::nullopt;
  for (std::size_t i = 0; i < select_list.size(); ++i) {
    if (without_places(select_list[i]) == without_places(entry)) return i;
  }
  return std::nullopt;
}

void rename_columns(Relation& relation, const Json& names) {
  for (std::size_t i = 0; i < std::min(names.size(), relation.columns.size()); ++i) {
    relation.columns[i].first = base::lower(names[i].get<std::string>());
  }
}

// Goes outward from the summed relation, so that each other one is judged by the key that it is reached through.
std::vector<std::vector<ColumnId>> partners_of(std::size_t summed, const Scope& scope) {
  std::vector<std::vector<ColumnId>> partners;
  std::set<std::size_t> reached{summed};
  const auto keys_of = [&](std::size_t relation) {
    std::vector<const Term*> keys;
    for (const Link& link : scope.links) {
      for (const auto& [near, far] : {std::pair(&link.left, &link.right), std::pair(&link.right, &link.left)}) {
        if (reached.contains(*near->relations.begin()) && far->relations.contains(relation)) keys.push_back(far);
      }
    }
    return keys;
  };
  while (reached.size() < scope.relations.size()) {
    std::optional<std::size_t> next;
    for (std::size_t i = 0; i < scope.relations.size(); ++i) {
      if (!reached.contains(i) && (!next || keys_of(*next).empty())) next = i;
    }
    const auto keys = keys_of(*next);
    reached.insert(*next);
    const Relation& relation = scope.relations[*next];
    if (relation.only_filters || (relation.grain && keys.size() >= *relation.grain)) continue;
    auto& columns = partners.emplace_back();
    for (const Term* key : keys) {
      if (key->same_as) columns.push_back(*key->same_as);
    }
  }
  return partners;
}

std::vector<std::string> named_columns(const Relation& relation) {
  std::vector<std::string> names;
  for (const auto& [name, lineage] : relation.columns) {
    if (!name.empty()) names.push_back(name);
  }
  return names;
}

void add_joined_sum(const Scope& scope, std::size_t summed, JoinedSum sum, std::vector<JoinedSum>& sums) {
  const Relation& relation = scope.relations[summed];
  sum.relation = relation.name;
  for (const JoinedSum& joined : relation.joined) {
    if (!std::ranges::all_of(sum.columns, [&](ColumnId column) { return column.table == joined.table; })) continue;
    JoinedSum& inner = sums.emplace_back(sum);
    inner.table = joined.table;
    inner.partners = joined.partners;
    inner.inner = joined.inner;
    inner.row_columns = joined.row_columns;
    inner.merged_columns = joined.merged_columns;
  }
  sum.table = relation.table;
  sum.row_columns = named_columns(relation);
  sum.merged_columns = scope.merged_columns;
  sum.partners = partners_of(summed, scope);
  if (!sum.partners.empty() && !relation.name.empty()) sums.push_back(std::move(sum));
}

void add_joined_sums(const Scope& scope, std::vector<JoinedSum>& sums) {
  for (const auto& [at, term] : scope.sums) {
    JoinedSum sum{.at = at, .one_column = term.last_column, .function = term.function};
    if (term.function != "count") {
      sum.columns = term.columns;
      add_joined_sum(scope, *term.relations.begin(), sum, sums);
      continue;
    }
    // A count could be meant as that of any relation's rows.
    for (std::size_t i = 0; i < scope.relations.size(); ++i) {
      if (scope.relations[i].columns.empty()) continue;
      sum.one_column = scope.relations[i].columns[0].first;
      add_joined_sum(scope, i, sum, sums);
    }
  }
}

}  // namespace

const Json& part(const Json& node, const char* key) {
  static const Json none;
  const auto found = node.find(key);
  return found == node.end() ? none : *found;
}

std::string text_of(const Json& node, const char* key) {
  const Json& value = part(node, key);
  return value.is_string() ? value.get<std::string>() : std::string();
}

Json without_places(Json node) {
  if (node.is_object()) {
    node.erase("query_location");
    node.erase("alias");
  }
  if (node.is_structured()) {
    for (Json& child : node) child = without_places(std::move(child));
  }
  return node;
}

bool Scope::reads_rows() const {
  return std::ranges::any_of(relations, [](const Relation& relation) { return relation.whole.reads_rows; });
}

std::optional<Span> Walk::span_of(const Json& node, const std::string& spelling) const {
  const Json& location = part(node, "query_location");
  if (!location.is_number_integer() || location.get<std::size_t>() >= sql_.size()) return std::nullopt;
  const Span span{location.get<std::size_t>(), spelling.size()};
  return base::lower(sql_.substr(span.at, span.size)) == base::lower(spelling) ? std::optional(span) : std::nullopt;
}

Relation Walk::query(const Json& node, const Scope* outer) {
  ++depth_;
  Scope scope{.outer = outer};
  for (const Json& cte : part(part(node, "cte_map"), "map")) {
    const Json& definition = part(cte, "value");
    Relation relation = query(part(part(definition, "query"), "node"), &scope);
    rename_columns(relation, part(definition, "aliases"));
    scope.ctes[base::lower(text_of(cte, "key"))] = std::move(relation);
  }
  Relation result = text_of(node, "type") == "SELECT_NODE" ? select(node, scope) : combination(node, scope);
  modifiers(node, scope, result);
  add_joined_sums(scope, facts.joined_sums);
  --depth_;
  return result;
}

Relation Walk::select(const Json& node, Scope& scope) {
  ++facts.selects;
  from(part(node, "from_table"), scope);
  Relation result;
  const Json& items = part(node, "select_list");
  const bool groups_by_all = text_of(node, "aggregate_handling") == "FORCE_AGGREGATES";
  std::vector<Lineage> groups;
  for (const Json& item : items) {
    const std::size_t aggregates_before = facts.aggregates.size();
    select_item(item, scope, result);
    const bool is_key = facts.aggregates.size() == aggregates_before && !result.columns.empty();
    if (groups_by_all && is_key) groups.push_back(result.columns.back().second);
  }
  for (const Json& entry : part(node, "group_expressions")) {
    const auto position = position_in(result, entry, items);
    groups.push_back(position ? result.columns[*position].second : expression(entry, scope));
  }
  for (const Lineage& group : groups) {
    facts.grouped_by.insert(group.columns.begin(), group.columns.end());
    facts.group_words.push_back(group.words);
  }
  for (const char* clause : {"where_clause", "having", "qualify"}) {
    if (!part(node, clause).is_null()) facts.filter_words.push_back(expression(part(node, clause), scope).words);
  }
  facts.filters_groups |= !part(node, "having").is_null() || !part(node, "qualify").is_null();
  if (scope.aggregates || !groups.empty()) result.grain = groups.size();
  if (!result.grain) note_joined_tables(node, scope, result);
  result.whole.reads_rows = scope.reads_rows();
  facts.is_bare_total = depth_ == 1 && result.grain == 0 && !groups_by_all && scope.ctes.empty() &&
                        part(node, "modifiers").empty() && part(node, "having").is_null();
  return result;
}

void Walk::note_joined_tables(const Json& node, const Scope& scope, Relation& result) const {
  const auto is_distinct = [](const Json& modifier) { return text_of(modifier, "type") == "DISTINCT_MODIFIER"; };
  if (std::ranges::any_of(part(node, "modifiers"), is_distinct)) return;
  const Json* first = &part(node, "from_table");
  while (text_of(*first, "type") == "JOIN") first = &part(*first, "left");
  const auto start = span_of(*first, "");
  const auto list_end = start ? keyword_before(sql_, start->at, "from") : std::nullopt;
  for (std::size_t i = 0; list_end && i < scope.relations.size(); ++i) {
    const Relation& relation = scope.relations[i];
    auto partners = partners_of(i, scope);
    if (relation.table && !partners.empty())
      result.joined.push_back({.table = relation.table,
                               .partners = std::move(partners),
                               .inner = {{relation.name, *list_end}},
                               .row_columns = named_columns(relation),
                               .merged_columns = scope.merged_columns});
  }
}

void Walk::select_item(const Json& item, Scope& scope, Relation& result) {
  if (text_of(item, "class") != "STAR") {
    const Term term = expression(item, scope);
    std::string name = base::lower(text_of(item, "alias"));
    if (!name.empty()) scope.aliases.emplace(name, term);
    const Json& names = part(item, "column_names");
    if (name.empty() && !names.empty()) name = base::lower(names.back().get<std::string>());
    result.columns.emplace_back(name, term);
    return;
  }
  const std::string only = base::lower(text_of(item, "relation_name"));
  const bool is_plain = part(item, "columns") != true && part(item, "exclude_list").empty() &&
                        part(item, "replace_list").empty() && scope.merged_columns.empty();
  absorb(result.whole, everything_in(part(item, "replace_list"), scope));
  for (const Relation& relation : scope.relations) {
    if (!only.empty() && relation.name != only) continue;
    result.columns.append_range(relation.columns);
    result.has_unknown_columns |= relation.has_unknown_columns || !is_plain;
    absorb(result.whole, relation.whole);
  }
}

// UNION and its kin, and a recursive CTE.
Relation Walk::combination(const Json& node, Scope& scope) {
  std::vector<const Json*> branches;
  for (const char* key : {"left", "right", "query", "child"}) {
    if (!part(node, key).is_null()) branches.push_back(&part(node, key));
  }
  for (const Json& child : part(node, "children")) branches.push_back(&child);

  Relation result;
  for (const Json* branch : branches) {
    const Relation other = query(*branch, &scope);
    if (branch == branches.front()) result = other;
    absorb(result.whole, other.whole);
    result.has_unknown_columns |= other.has_unknown_columns || other.columns.size() != result.columns.size();
    for (std::size_t i = 0; i < other.columns.size(); ++i) {
      const Lineage& added = other.columns[i].second;
      Lineage& column = result.has_unknown_columns ? result.whole : result.columns[i].second;
      absorb(column, added);
      if (column.same_as != added.same_as) column.same_as.reset();
      if (!added.fixed) column.fixed.reset();
      if (column.unit != added.unit) column.unit.clear();
    }
  }
  result.grain.reset();
  result.joined.clear();
  return result;
}

void Walk::modifiers(const Json& node, Scope& scope, const Relation& result) {
  std::vector<std::optional<std::size_t>> sort_keys;
  for (const Json& modifier : part(node, "modifiers")) {
    for (const Json& order : part(modifier, "orders")) {
      const Json& entry = part(order, "expression");
      const auto position = position_in(result, entry, part(node, "select_list"));
      const std::string words = position ? result.columns[*position].second.words : expression(entry, scope).words;
      const bool descends = text_of(order, "type") == "DESCENDING";
      if (sort_keys.empty()) facts.descends = descends;
      sort_keys.push_back(position);
      if (depth_ == 1) facts.order_words.push_back(words + (descends ? ", highest first" : ""));
    }
    facts.has_offset |= !part(modifier, "offset").is_null();
    const Json& limit = part(modifier, "limit");
    const Json& count = part(part(limit, "value"), "value");
    if (text_of(modifier, "type") != "LIMIT_MODIFIER" || !count.is_number_integer()) continue;
    facts.constants.insert(count.dump());
    if (const auto span = span_of(limit, count.dump())) {
      facts.limits.push_back({count.get<std::uint64_t>(), *span, depth_ == 1, sort_keys});
    }
  }
}

void Walk::from(const Json& node, Scope& scope) {
  const std::string type = text_of(node, "type");
  if (type == "EMPTY" || node.is_null()) return;
  if (type == "JOIN") return join(node, scope);
  Relation relation{.has_unknown_columns = true};
  if (type == "BASE_TABLE") {
    relation = named_relation(node, scope);
  } else if (type == "SUBQUERY") {
    relation = query(part(part(node, "subquery"), "node"), &scope);
    relation.name = "unnamed_subquery";
    relation.table.reset();
  } else if (type == "EXPRESSION_LIST") {
    relation.has_unknown_columns = false;
    for (const Json& row : part(node, "values")) {
      relation.columns.resize(row.size());
      for (std::size_t i = 0; i < row.size(); ++i) absorb(relation.columns[i].second, expression(row[i], scope));
    }
    for (std::size_t i = 0; i < relation.columns.size(); ++i) relation.columns[i].first = "col" + std::to_string(i);
  } else {  // A table function, a PIVOT or a SUMMARIZE.
    Scope inner{.outer = &scope};
    from(part(node, "source"), inner);
    if (!part(node, "query").is_null()) inner.relations.push_back(query(part(node, "query"), &scope));
    for (const char* key : {"function", "aggregates"}) absorb(relation.whole, everything_in(part(node, key), inner));
    for (const Relation& source : inner.relations) absorb(relation.whole, source.whole);
  }
  if (const std::string alias = text_of(node, "alias"); !alias.empty()) relation.name = base::lower(alias);
  rename_columns(relation, part(node, "column_name_alias"));
  scope.relations.push_back(std::move(relation));
}

void Walk::join(const Json& node, Scope& scope) {
  from(part(node, "left"), scope);
  const std::size_t first_right = scope.relations.size();
  from(part(node, "right"), scope);
  if (scope.relations.size() == first_right) return;
  for (const std::string& kind : {text_of(node, "join_type"), text_of(node, "ref_type")}) {
    if (kind == "SEMI" || kind == "ANTI" || kind == "ASOF" || kind == "POSITIONAL") {
      scope.relations.back().only_filters = true;
    }
  }
  if (!part(node, "condition").is_null()) expression(part(node, "condition"), scope);
  for (const Json& name : part(node, "using_columns")) {
    scope.merged_columns.insert(name.get<std::string>());
    const Term left = column({{"column_names", Json::array({name})}}, scope);
    const Term right = column({{"column_names", Json::array({scope.relations[first_right].name, name})}}, scope);
    if (left.relations.size() == 1 && right.relations.size() == 1) scope.links.push_back({left, right});
  }
}

Relation Walk::named_relation(const Json& node, const Scope& scope) {
  const std::string name = base::lower(text_of(node, "table_name"));
  for (const Scope* level = &scope; level != nullptr; level = level->outer) {
    if (const auto cte = level->ctes.find(name); cte != level->ctes.end()) {
      Relation relation = cte->second;
      relation.name = name;
      return relation;
    }
  }
  const auto table = std::ranges::find(tables_, name, &table::Table::name);
  if (table == tables_.end()) return {.name = name, .has_unknown_columns = true};

  const auto index = static_cast<std::size_t>(table - tables_.begin());
  Relation relation{.name = name, .table = index, .whole = {.reads_rows = true}};
  for (std::size_t i = 0; i < table->columns.size(); ++i) {
    const table::Column& own = table->columns[i];
    const ColumnId origin{index, i};
    relation.columns.emplace_back(own.name,
                                  Lineage{origin, {origin}, true, {}, own.unit, base::replace_all(own.name, "_", " ")});
  }
  const auto span = span_of(node, name).or_else([&] { return span_of(node, '"' + name + '"'); });
  facts.tables.push_back({index, span, !text_of(node, "alias").empty()});
  return relation;
}

}  // namespace sleuth::engine::outlining
