// What the planner knows of the tables before it reads a question.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "card/dataset.hpp"
#include "card/roles.hpp"
#include "plan/know/names.hpp"
#include "plan/know/paths.hpp"
#include "plan/tree/expr.hpp"
#include "plan/words/vocabulary.hpp"

namespace sleuth::plan {

using card::Additivity;
using card::Role;

struct ColumnFacts {
  ColumnId id;
  const table::Column* source = nullptr;
  card::Meaning meaning;
  std::vector<Name> names;
  std::string words;  // The header, for prose: "order date".
  bool unique = false;
  bool is_money = false;
  bool is_month_text = false;  // Dates written as "2025-01".
  bool holds_places = false;
  bool holds_lists = false;    // Several values to a cell: "Wifi; Parking".
  bool holds_figures = false;  // Text that starts with a number: "590 (180)".
  std::optional<Unit> unit;
  double least = 0;  // Of numbers, as is `most`.
  double most = 0;

  [[nodiscard]] bool is(Role role) const { return meaning.role == role; }
  [[nodiscard]] bool is_time() const { return is(Role::date) || meaning.is_year; }
  [[nodiscard]] bool is_id() const { return is(Role::key) || is(Role::reference); }
  [[nodiscard]] bool is_number() const { return source->type.is_number(); }
  [[nodiscard]] bool is_text() const { return source->type.kind == table::Kind::text; }
  [[nodiscard]] std::uint64_t distinct() const { return source->stats.distinct_count; }
  /// A measure with so few whole values that it can group rows too: cylinders, stars.
  [[nodiscard]] bool has_classes() const;
  /// A count that is always small, and so as likely an axis as an amount: engines, bedrooms.
  [[nodiscard]] bool is_small_count() const;
  /// Whether its name says that a total of it makes sense, and does not merely fail to deny that.
  [[nodiscard]] bool accrues() const;
  /// Whether its values are people, orders or products, and not kinds of them.
  [[nodiscard]] bool names_individuals() const { return is_individual(head()); }
  [[nodiscard]] bool names_doer() const { return is_doer(head()) && !is_a(head(), Cue::no_doer); }
  /// Whether it holds 1, 2, 3… once each, which are not how many there are of anything.
  [[nodiscard]] bool numbers_rows() const;
  [[nodiscard]] bool has_word(std::string_view lemma) const;
  /// How many rows have the value; 0 if its statistics do not list it.
  [[nodiscard]] std::uint64_t rows_with(std::string_view value) const;
  [[nodiscard]] bool lists_value(std::string_view value) const { return rows_with(value) > 0; }
  /// Whether a word of its name is of one of these kinds.
  [[nodiscard]] bool has_word_of(Cues kinds) const;
  [[nodiscard]] std::string_view head() const;
};

struct TableFacts {
  const table::Table* source = nullptr;
  std::vector<ColumnFacts> columns;
  std::vector<Name> names;  // Of the table, and of what its key identifies.
  std::string noun;         // One row, for prose: "order".
  std::optional<ColumnId> key;
  std::optional<ColumnId> owner;  // An id that repeats, though the table is named for it: order lines in "orders".
  std::vector<ColumnId> label;    // What people call a row by: a name, or a first and a last name.
  std::optional<ColumnId> main_measure;
  std::optional<ColumnId> price;      // What a bare sum of money is compared with: the main measure, or the only price.
  std::vector<ColumnId> times;        // What a bare date may refer to. Several, if none stands out.
  std::optional<ColumnId> beginning;  // The date on which each row joined or was opened.
  std::optional<ColumnId> stock;      // How many of each there are on hand.
  bool holds_people = false;

  /// The first column that passes the test, or null.
  [[nodiscard]] const ColumnFacts* find(const std::function<bool(const ColumnFacts&)>& test) const;
  /// Null unless exactly one column passes.
  [[nodiscard]] const ColumnFacts* sole(const std::function<bool(const ColumnFacts&)>& test) const;
  /// The column whose header is these words, or null.
  [[nodiscard]] const ColumnFacts* called(std::string_view words) const;
  [[nodiscard]] std::size_t count(Role role) const;
  /// People or animals.
  [[nodiscard]] bool holds_beings() const;
};

struct ListedValue {
  ColumnId column;
  const std::string* text = nullptr;
};

class Catalog {
 public:
  Catalog(const card::Dataset& dataset, const std::stop_token& stop);

  [[nodiscard]] const card::Dataset& dataset() const { return dataset_; }
  [[nodiscard]] const std::vector<TableFacts>& tables() const { return tables_; }
  [[nodiscard]] const TableFacts& table(std::size_t index) const { return tables_[index]; }
  [[nodiscard]] const ColumnFacts& operator[](ColumnId id) const { return tables_[id.table].columns[id.column]; }
  /// The facts of an expression that is a plain column, or null.
  [[nodiscard]] const ColumnFacts* column(const Expr& expr) const;
  [[nodiscard]] const Paths& paths() const { return paths_; }
  /// The values that the statistics list, in the order of their `phrase_key`.
  [[nodiscard]] const std::vector<std::pair<std::string, ListedValue>>& values() const { return values_; }

  /// Whether it is a number of each row that can be added up or averaged.
  [[nodiscard]] bool is_measure(const Expr& expr) const;
  [[nodiscard]] bool is_flag(const Expr& expr) const { return column(expr) != nullptr && column(expr)->is(Role::flag); }
  /// Whether it is one of the columns that name its table's rows.
  [[nodiscard]] bool is_label(ColumnId id) const { return std::ranges::contains(tables_[id.table].label, id); }
  [[nodiscard]] Additivity additivity(const Expr& measure) const;
  [[nodiscard]] bool is_time(const Expr& expr) const;
  /// The id that stands beside a name: customer_id for customer_name.
  [[nodiscard]] std::optional<ColumnId> id_beside(ColumnId name) const;

 private:
  const card::Dataset& dataset_;
  std::vector<TableFacts> tables_;
  Paths paths_;
  std::vector<std::pair<std::string, ListedValue>> values_;
};

}  // namespace sleuth::plan
