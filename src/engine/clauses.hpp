// A plain SELECT taken apart, so that one of its clauses can be changed and the whole written again.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/json.hpp"
#include "table/table.hpp"

namespace sleuth::engine {

/// An expression in one spelling: functions in capitals, and columns as `column_text` has them.
struct Piece {
  std::string sql;
  std::set<table::ColumnId> columns;
  bool aggregates = false;
  std::string alias;
};

struct Clauses {
  struct Source {
    std::size_t table = 0;
    std::string on;  // Empty for the first.
    bool is_outer = false;
  };

  std::vector<Piece> select;  // With all that it groups by: where any aggregates, the others are the groups.
  bool is_distinct = false;
  std::vector<Source> from;
  std::vector<Piece> where;  // All must hold.
  std::vector<Piece> having;
  std::optional<Piece> order;
  bool descends = false;
  std::optional<std::uint64_t> limit;
  std::uint64_t offset = 0;

  [[nodiscard]] bool aggregates() const;
};

/// `sales.region`, or `region` where there is one table.
[[nodiscard]] std::string column_text(const std::vector<table::Table>& tables, table::ColumnId column);

/// `tree` is what `Engine::parse` gave. Nothing for a statement that `Clauses` cannot hold, such as one with a
/// subquery, a window or a table joined to itself.
[[nodiscard]] std::optional<Clauses> clauses_of(const base::Json& tree, const std::vector<table::Table>& tables);

[[nodiscard]] std::string to_sql(const Clauses& clauses, const std::vector<table::Table>& tables);

}  // namespace sleuth::engine
