#include "ask/checks/mends.hpp"

#include <algorithm>
#include <cctype>
#include <format>

#include "engine/sql.hpp"

namespace sleuth::ask {
namespace {

using engine::Clauses;
using engine::Piece;

std::vector<Piece*> pieces_of(Clauses& clauses) {
  std::vector<Piece*> pieces;
  for (auto* clause : {&clauses.select, &clauses.where, &clauses.having}) {
    for (Piece& piece : *clause) pieces.push_back(&piece);
  }
  if (clauses.order) pieces.push_back(&*clauses.order);
  return pieces;
}

bool join_in(Clauses& clauses, std::size_t table, const card::Dataset& dataset) {
  const auto has = [&](std::size_t one) { return std::ranges::contains(clauses.from, one, &Clauses::Source::table); };
  if (has(table)) return true;
  for (const card::Join& join : dataset.joins()) {
    if (!(join.to.table == table && has(join.from.table)) && !(join.from.table == table && has(join.to.table)))
      continue;
    clauses.from.push_back({table, engine::column_text(dataset.tables(), join.from) + " = " +
                                       engine::column_text(dataset.tables(), join.to)});
    return true;
  }
  return false;
}

}  // namespace

bool replace_whole(std::string& sql, const std::string& from, const std::string& to) {
  const auto goes_on = [](char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '.'; };
  bool has_replaced = false;
  for (auto at = sql.find(from); at != std::string::npos; at = sql.find(from, at + 1)) {
    const bool is_quoted = std::ranges::count(std::string_view(sql).substr(0, at), '\'') % 2 == 1;
    if (is_quoted || (at > 0 && goes_on(sql[at - 1])) || (goes_on(from.back()) && goes_on(sql[at + from.size()])))
      continue;
    sql.replace(at, from.size(), to);
    at += std::max(to.size(), 1UZ) - 1;
    has_replaced = true;
  }
  return has_replaced;
}

Mend without_filter(card::ColumnId column) {
  return [=](Clauses& clauses) {
    std::erase_if(clauses.where, [&](const Piece& test) { return test.columns.contains(column); });
    return true;
  };
}

Mend with_filter(Piece test) {
  return [test = std::move(test)](Clauses& clauses) {
    std::erase_if(clauses.where, [&](const Piece& other) { return other.columns == test.columns; });
    clauses.where.push_back(test);
    return true;
  };
}

Mend with_measure(Piece measure) {
  return [measure = std::move(measure)](Clauses& clauses) {
    if (!clauses.having.empty()) return false;
    const auto is_replaced = [&](const Piece& piece) {
      return piece.aggregates || piece.sql == "*" || (!piece.columns.empty() && piece.columns == measure.columns);
    };
    if (std::ranges::count_if(clauses.select, &Piece::aggregates) > 1) return false;
    std::erase_if(clauses.select, is_replaced);
    clauses.select.push_back(measure);
    clauses.is_distinct = false;
    if (clauses.order &&
        (is_replaced(*clauses.order) || !std::ranges::contains(clauses.select, clauses.order->sql, &Piece::sql)))
      clauses.order = measure;
    return true;
  };
}

Mend with_text(std::string from, std::string to) {
  return [from = std::move(from), to = std::move(to)](Clauses& clauses) {
    for (Piece* piece : pieces_of(clauses)) {
      if (replace_whole(piece->sql, from, to)) piece->alias.clear();
    }
    return true;
  };
}

Mend with_group(std::optional<Piece> group) {
  return [group = std::move(group)](Clauses& clauses) {
    if (!clauses.aggregates() || !clauses.having.empty()) return false;
    if (std::ranges::none_of(clauses.select, &Piece::aggregates)) clauses.select.push_back(*clauses.order);
    std::erase_if(clauses.select, [](const Piece& piece) { return !piece.aggregates; });
    if (group) clauses.select.insert(clauses.select.begin(), *group);
    if (!group) clauses.limit.reset();
    if (!group || (clauses.order && !clauses.order->aggregates)) clauses.order = group;
    return true;
  };
}

Mend with_order(bool descends) {
  return [=](Clauses& clauses) {
    const auto figure = std::ranges::find_if(clauses.select, &Piece::aggregates);
    if (figure != clauses.select.end()) clauses.order = *figure;
    clauses.descends = descends;
    return clauses.order && (!clauses.aggregates() || !std::ranges::all_of(clauses.select, &Piece::aggregates));
  };
}

Mend with_limit(std::optional<std::uint64_t> limit, std::uint64_t offset) {
  return [=](Clauses& clauses) {
    clauses.limit = limit;
    clauses.offset = offset;
    return !limit || clauses.order;
  };
}

Mend as_whole_row() {
  return [](Clauses& clauses) {
    const Piece extreme = clauses.select[0];
    const bool is_one_call = extreme.sql.find('(') == 3 && extreme.sql.find(')') == extreme.sql.size() - 1;
    if (clauses.select.size() > 1 || !is_one_call) return false;
    clauses.order = {extreme.sql.substr(4, extreme.sql.size() - 5), extreme.columns};
    clauses.descends = extreme.sql.starts_with("MAX");
    clauses.select = {{.sql = "*"}};
    clauses.limit = 1;
    return true;
  };
}

Mend with_name(Piece name) {
  return [name = std::move(name)](Clauses& clauses) {
    clauses.select.insert(clauses.select.begin(), name);
    return true;
  };
}

Mend as_it_is() {
  return [](const Clauses&) { return true; };
}

Mend without_repeats(std::size_t table, const card::Dataset& dataset) {
  return [table, &dataset](Clauses& clauses) {
    if (clauses.from.size() != 2 || clauses.from[1].is_outer) return false;
    const std::size_t other = clauses.from[clauses.from[0].table == table ? 1 : 0].table;
    const auto reads_other = [&](const Piece& piece) {
      return std::ranges::contains(piece.columns, other, &card::ColumnId::table);
    };
    std::string tests = clauses.from[1].on;
    for (const Piece& test : clauses.where) tests += reads_other(test) ? " AND " + test.sql : "";
    std::erase_if(clauses.where, reads_other);
    // Another figure, such as a count of the joined rows, would change its meaning.
    std::set<std::string> figures;
    for (const Piece* piece : pieces_of(clauses)) {
      if (reads_other(*piece) || piece->sql.contains("(*)") != (piece->sql == "COUNT(*)")) return false;
      if (piece->aggregates) figures.insert(piece->sql);
    }
    clauses.from = {{.table = table}};
    clauses.where.push_back(
        {std::format("EXISTS (SELECT 1 FROM {} WHERE {})", engine::identifier(dataset.tables()[other].name), tests)});
    return figures.size() == 1;
  };
}

Mend both(Mend first, Mend second) {
  return [first = std::move(first), second = std::move(second)](Clauses& clauses) {
    return first(clauses) && second(clauses);
  };
}

std::string mended(Clauses clauses, const Mend& mend, const card::Dataset& dataset) {
  if (!mend || !mend(clauses)) return {};
  for (const Piece* piece : pieces_of(clauses)) {
    for (const card::ColumnId column : piece->columns) {
      if (!join_in(clauses, column.table, dataset)) return {};
    }
  }
  return engine::to_sql(clauses, dataset.tables());
}

}  // namespace sleuth::ask
