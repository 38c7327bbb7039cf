// What a statement reads and does, as typed facts from its parse tree.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.hpp"
#include "table/table.hpp"

namespace sleuth::engine {

using table::ColumnId;

/// Bytes of the statement's text.
struct Span {
  std::size_t at = 0;
  std::size_t size = 0;
};

/// What an expression is made of, followed through subqueries and CTEs.
struct Lineage {
  std::optional<ColumnId> same_as;  // The column, if every value is one of its own.
  std::set<ColumnId> columns;       // Every column that it depends on.
  bool reads_rows = false;          // Other rows could give another value.
  std::set<std::string> constants;  // Those that can flow into the value, unlike one that is only tested.
  std::string unit;                 // Of the column that it totals, averages or scales.
  std::string words;                // In English: "the total of revenue".
  std::optional<double> fixed;      // The number that it is whatever the rows hold; NaN if that was not worked out.
};

/// A column compared with a constant. A list or a range gives one for each of its constants.
struct Condition {
  ColumnId column;
  std::string function;  // What is applied to the column first, if anything: "lower", "year".
  std::string test;      // "=", "<", ">", "like" or "ilike". "<" and ">" cover their inclusive forms.
  bool negated = false;
  bool says_not_equal = false;  // Its own operator is `<>`; `negated` also counts a NOT around it.
  bool is_on_left = false;
  bool in_list = false;
  bool is_alternative = false;  // Rows can pass without it: it stands under an OR, or in a list with others.
  bool is_text = false;
  std::string constant;
  std::optional<Span> span;  // Of a text constant.
};

/// A sum or an average of one relation's columns, or a count of its rows, in a SELECT that joins others to it.
struct JoinedSum {
  std::size_t at = 0;                // Where the call starts.
  std::string relation;              // Its name in that SELECT.
  std::optional<std::size_t> table;  // Whose rows are summed, if a table's.
  std::string one_column;            // The last of its columns that the sum reads, as the relation calls it.
  std::set<ColumnId> columns;
  /// For each relation that might match a row more than once, the columns that it is joined on; none if unknown.
  std::vector<std::vector<ColumnId>> partners;

  /// Where the join is inside `relation`, a subquery or CTE: the table's name in there, and the end of its select list.
  struct Inner {
    std::string name;
    std::size_t list_end = 0;
  };
  std::optional<Inner> inner;
  std::vector<std::string> row_columns;  // The named ones of the summed table or relation.
  std::set<std::string> merged_columns;  // By USING, after which Trino allows them no qualifier.
  std::string function;
};

struct Limit {
  std::uint64_t count = 0;
  Span span;
  bool is_outermost = false;
  std::vector<std::optional<std::size_t>> sort_keys;  // Each as a position in the result, where it is there.
};

struct TableUse {
  std::size_t table = 0;
  std::optional<Span> span;
  bool has_alias = false;
};

struct Aggregate {
  std::string function;  // `count(*)` is "count", with no columns.
  bool is_distinct = false;
  std::set<ColumnId> columns;
};

struct Outline {
  std::vector<TableUse> tables;
  std::set<ColumnId> columns;    // Named anywhere; a star names none.
  std::vector<Lineage> outputs;  // One for each column of the result, or none if the tree does not tell.
  Lineage any_output;            // All of them together.
  std::vector<Condition> conditions;
  std::set<std::string> constants;  // All of them, as text.
  std::set<std::string> tested;     // Those that something read from rows is compared with, or divided by.
  std::set<std::string> operands;   // Those that it is added to, multiplied by, and so on.
  std::set<std::string> functions;  // Operators too: "/", "<" and ">" (with their inclusive forms), "not", "is_null".
  std::vector<Aggregate> aggregates;
  std::set<ColumnId> grouped_by;
  std::vector<JoinedSum> joined_sums;
  std::vector<Limit> limits;
  std::size_t selects = 0;
  std::optional<bool> descends;  // Of the first sort key, if there is one.
  bool has_offset = false;
  bool filters_groups = false;  // By HAVING or QUALIFY.
  bool is_bare_total = false;   // One SELECT of aggregates, with no CTE, grouping, order or limit.

  /// The clauses in English.
  std::vector<std::string> filter_words;
  std::vector<std::string> group_words;
  std::vector<std::string> order_words;

  [[nodiscard]] const Lineage& output(std::size_t position, std::size_t result_width) const {
    return outputs.size() == result_width ? outputs[position] : any_output;
  }
};

/// `tree` is what `Engine::parse` gave for `sql`. What the tree does not settle is left out, never guessed.
[[nodiscard]] Outline outline(const std::string& sql, const base::Json& tree, const std::vector<table::Table>& tables);

/// Where `keyword` starts, if nothing but spaces stands between it and `at`.
[[nodiscard]] std::optional<std::size_t> keyword_before(const std::string& sql, std::size_t at,
                                                        std::string_view keyword);

struct Edit {
  Span span;
  std::string text;
};

/// `sql` with each span replaced. The spans must not overlap.
[[nodiscard]] std::string edited(std::string sql, std::vector<Edit> edits);

}  // namespace sleuth::engine
