// From a column's evidence to the way that it is read.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "infer/evidence.hpp"
#include "table/table.hpp"

namespace sleuth::infer {

/// A type that the user asked for. Cells that are not of it become missing values.
enum class Forced { no, text, integer, number, real, boolean, date, timestamp, time };

/// Knows DuckDB's names and the everyday ones. Throws an Error for any other.
[[nodiscard]] Forced forced_type_named(std::string_view name);

/// What is known of a column besides its cells.
struct Context {
  Forced forced = Forced::no;
  char chosen_mark = 0;  // By the user, as is the order.
  std::optional<DateOrder> chosen_order;
  char neighbours_mark = 0;  // What the table's other columns have settled, as is the order.
  std::optional<DateOrder> neighbours_order;
  bool has_semicolons = false;  // Between cells, as where the comma is the decimal mark.
  bool has_commas = false;
  bool is_duration = false;      // By its name.
  unsigned named_notations = 0;  // As ways: those that the name of the column allows.

  /// The evidence of a column that has shown no cell yet.
  [[nodiscard]] Evidence first_evidence() const;
  /// Takes the mark and the order on which the columns that settle their own agree.
  void learn_from(std::span<const Evidence> columns);
};

/// For `Context::named_notations`.
[[nodiscard]] unsigned notations_named_by(std::string_view column_name);

/// For `Context::is_duration`.
[[nodiscard]] bool names_duration(std::string_view column_name);

/// All that the stored values of a column depend on.
struct Reading {
  table::Kind kind = table::Kind::text;
  table::Kind element = table::Kind::text;
  int scale = 0;
  char mark = '.';
  DateOrder order = DateOrder::dmy;
  Notation notation = Notation::written;
  bool is_forced = false;

  bool operator==(const Reading&) const = default;
  [[nodiscard]] table::Type type() const { return {.kind = kind, .scale = scale, .element = element}; }
};

[[nodiscard]] Reading decide(const Evidence& evidence, const Context& context);

/// Whether cells that fit the present reading could still change it, so that all of them must be surveyed.
[[nodiscard]] bool is_open(const Evidence& evidence, const Context& context);

/// Whether what the other columns settle could change the reading, or the notes on it.
[[nodiscard]] bool heeds_neighbours(const Evidence& evidence, const Context& context);

/// Whether `cell` makes its column text, whatever the others hold.
[[nodiscard]] bool makes_text(const Cell& cell, const Context& context);

/// As `table::Column::unit` has it.
[[nodiscard]] std::string unit_of(const Evidence& evidence, const Context& context);

/// What the user should know of how the column called `name` was read.
[[nodiscard]] std::vector<table::Note> notes_on(const std::string& name, const Evidence& evidence,
                                                const Context& context);

}  // namespace sleuth::infer
