#include "engine/clauses.hpp"

#include <algorithm>
#include <format>

#include "base/text.hpp"
#include "engine/outline/speller.hpp"
#include "engine/outline/walk.hpp"
#include "engine/sql.hpp"

namespace sleuth::engine {
namespace {

using outlining::NotPlain;
using outlining::part;
using outlining::text_of;

class ClauseReader {
 public:
  explicit ClauseReader(const std::vector<table::Table>& tables) : tables_(tables), speller_(tables) {}

  Clauses read(const base::Json& node) {
    if (text_of(node, "type") != "SELECT_NODE" || !part(part(node, "cte_map"), "map").empty() ||
        !part(node, "qualify").is_null() || !part(node, "sample").is_null() || part(node, "group_sets").size() > 1)
      throw NotPlain();
    from(part(node, "from_table"));
    for (const base::Json& item : part(node, "select_list")) select(item);
    add_conjuncts(part(node, "where_clause"), clauses_.where);
    add_conjuncts(part(node, "having"), clauses_.having);
    for (const base::Json& modifier : part(node, "modifiers")) modify(modifier);
    for (const base::Json& entry : part(node, "group_expressions")) {
      const Piece group = meant_by(entry);
      if (!std::ranges::contains(clauses_.select, group.sql, &Piece::sql))
        clauses_.select.insert(clauses_.select.begin(), group);
      clauses_.is_distinct |= !clauses_.aggregates();
    }
    return clauses_;
  }

 private:
  void from(const base::Json& node) {
    if (text_of(node, "type") != "JOIN") return source(node);
    const std::string kind = text_of(node, "join_type");
    if ((kind != "INNER" && kind != "LEFT") || part(node, "condition").is_null() ||
        text_of(node, "ref_type") != "REGULAR")
      throw NotPlain();
    from(part(node, "left"));
    source(part(node, "right"));
    clauses_.from.back().on = speller_.conjunct(part(node, "condition")).sql;
    clauses_.from.back().is_outer = kind == "LEFT";
  }

  void source(const base::Json& node) {
    const std::string name = base::lower(text_of(node, "table_name"));
    const auto index =
        static_cast<std::size_t>(std::ranges::find(tables_, name, &table::Table::name) - tables_.begin());
    if (index == tables_.size() || std::ranges::contains(clauses_.from, index, &Clauses::Source::table) ||
        !part(node, "sample").is_null() || !part(node, "column_name_alias").empty())
      throw NotPlain();
    const std::string alias = base::lower(text_of(node, "alias"));
    speller_.relations.emplace_back(alias.empty() ? name : alias, index);
    clauses_.from.push_back({.table = index});
  }

  void select(const base::Json& item) {
    const bool is_bare_star = text_of(item, "class") == "STAR" && part(item, "columns") != true &&
                              text_of(item, "relation_name").empty() && part(item, "exclude_list").empty() &&
                              part(item, "replace_list").empty();
    const Piece& piece = clauses_.select.emplace_back(is_bare_star ? Piece{.sql = "*"} : speller_.piece(item));
    if (!piece.alias.empty()) speller_.aliases.emplace(base::lower(piece.alias), piece);
  }

  void add_conjuncts(const base::Json& node, std::vector<Piece>& pieces) const {
    if (text_of(node, "type") == "CONJUNCTION_AND") {
      for (const base::Json& child : part(node, "children")) add_conjuncts(child, pieces);
    } else if (!node.is_null()) {
      pieces.push_back(speller_.conjunct(node));
    }
  }

  // An entry of GROUP BY or ORDER BY can give a result column's number or name.
  [[nodiscard]] Piece meant_by(const base::Json& entry) const {
    if (text_of(entry, "class") == "CONSTANT") {
      const std::uint64_t position = whole_number(entry) - 1;
      if (position >= clauses_.select.size() || std::ranges::contains(clauses_.select, "*", &Piece::sql))
        throw NotPlain();
      return clauses_.select[position];
    }
    const base::Json& names = part(entry, "column_names");
    const auto alias = speller_.aliases.find(names.size() == 1 ? base::lower(names[0].get<std::string>()) : "");
    return alias == speller_.aliases.end() ? speller_.piece(entry) : alias->second;
  }

  static std::uint64_t whole_number(const base::Json& node) {
    const base::Json& value = part(part(node, "value"), "value");
    if (!value.is_number_integer()) throw NotPlain();
    return value.get<std::uint64_t>();
  }

  void modify(const base::Json& modifier) {
    const std::string type = text_of(modifier, "type");
    if (const base::Json& orders = part(modifier, "orders"); orders.size() == 1) {
      clauses_.order = meant_by(part(orders[0], "expression"));
      clauses_.descends = text_of(orders[0], "type") == "DESCENDING";
    } else if (type == "LIMIT_MODIFIER") {
      clauses_.limit = whole_number(part(modifier, "limit"));
      if (!part(modifier, "offset").is_null()) clauses_.offset = whole_number(part(modifier, "offset"));
    } else if (type == "DISTINCT_MODIFIER" && part(modifier, "distinct_on_targets").empty()) {
      clauses_.is_distinct = true;
    } else {
      throw NotPlain();
    }
  }

  const std::vector<table::Table>& tables_;
  outlining::Speller speller_;
  Clauses clauses_;
};

std::string clause(std::string_view keyword, const std::vector<Piece>& pieces, std::string_view between) {
  std::vector<std::string> texts;
  texts.reserve(pieces.size());
  for (const Piece& piece : pieces) texts.push_back(piece.sql);
  return texts.empty() ? "" : std::format(" {} {}", keyword, base::join(texts, between));
}

}  // namespace

bool Clauses::aggregates() const {
  return std::ranges::any_of(select, &Piece::aggregates) || !having.empty() || (order && order->aggregates);
}

std::string column_text(const std::vector<table::Table>& tables, table::ColumnId column) {
  const table::Table& table = tables[column.table];
  return (tables.size() > 1 ? identifier(table.name) + "." : "") + identifier(table.columns[column.column].name);
}

std::optional<Clauses> clauses_of(const base::Json& tree, const std::vector<table::Table>& tables) try {
  return ClauseReader(tables).read(part(tree, "node"));
} catch (const NotPlain&) {
  return std::nullopt;
}

std::string to_sql(const Clauses& clauses, const std::vector<table::Table>& tables) {
  std::vector<std::string> items;
  std::vector<Piece> groups;
  for (const Piece& piece : clauses.select) {
    items.push_back(piece.alias.empty() ? piece.sql : piece.sql + " AS " + identifier(piece.alias));
    if (clauses.aggregates() && !piece.aggregates && !piece.columns.empty()) groups.push_back(piece);
  }
  std::string sql = std::format("SELECT {}{}", clauses.is_distinct ? "DISTINCT " : "", base::join(items, ", "));
  for (const Clauses::Source& source : clauses.from) {
    const std::string name = identifier(tables[source.table].name);
    sql += source.on.empty() ? " FROM " + name
                             : std::format(" {}JOIN {} ON {}", source.is_outer ? "LEFT " : "", name, source.on);
  }
  sql += clause("WHERE", clauses.where, " AND ") + clause("GROUP BY", groups, ", ") +
         clause("HAVING", clauses.having, " AND ");
  if (clauses.order) sql += std::format(" ORDER BY {}{}", clauses.order->sql, clauses.descends ? " DESC" : "");
  if (clauses.offset > 0) sql += std::format(" OFFSET {}", clauses.offset);
  if (clauses.limit) sql += std::format(" LIMIT {}", *clauses.limit);
  return sql;
}

}  // namespace sleuth::engine
