#include "plan/know/reliance.hpp"

namespace sleuth::plan {

std::set<ColumnId> columns_relied_on(const Exprs& exprs, const Catalog& catalog) {
  std::set<ColumnId> columns;
  std::set<std::size_t> tables;
  for (const Expr& expr : exprs) {
    for (const Expr& node : nodes_of(expr, true)) {
      if (node->op != Op::column && node->op != Op::rows) continue;
      const TableFacts& table = catalog.table(node->column.table);
      tables.insert(node->column.table);
      if (node->op == Op::column) columns.insert(node->column);
      // A balance adds up only if there is one date, and rows stand for things only if nothing repeats.
      if (node->op == Op::column && catalog.additivity(node) == Additivity::snapshot) columns.insert_range(table.times);
      for (const ColumnFacts& column : table.columns) {
        if (node->op == Op::rows && column.unique && (column.is_id() || column.is_text())) columns.insert(column.id);
      }
    }
  }
  for (const std::size_t from : tables) {
    for (const std::size_t to : tables) {
      for (const card::Join& join : catalog.paths().between(from, to).value_or(Path())) columns.insert(join.to);
    }
  }
  return columns;
}

}  // namespace sleuth::plan
