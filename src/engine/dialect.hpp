// Where the engines' SQL differs. Whoever writes a statement keeps to standard SQL and takes the rest from here; each
// pair of spellings gives the same values.
#pragma once

#include <cstddef>
#include <format>
#include <string>
#include <string_view>

#include "table/table.hpp"

namespace sleuth::engine {

/// Two format strings that take the same arguments.
struct Phrase {
  std::string_view duckdb;
  std::string_view trino;
};

namespace phrase {

inline constexpr Phrase name{"DuckDB", "Trino"};

// Numbers. A compound operand needs its own brackets.
inline constexpr Phrase quotient{"{0} / {1}", "CAST({0} AS DOUBLE) / nullif({1}, 0)"};
inline constexpr Phrase whole_quotient{"{0} // {1}", "CAST(floor({0} * 1e0 / {1}) AS BIGINT)"};

// Dates and timestamps.
inline constexpr Phrase start_of_year{"make_date(CAST({0} AS BIGINT), 1, 1)",
                                      "date_add('year', CAST({0} AS BIGINT) - 2000, DATE '2000-01-01')"};
inline constexpr Phrase year_and_month{"strftime({0}, '%Y-%m')", "date_format({0}, '%Y-%m')"};
inline constexpr Phrase month_name{"monthname({0})", "date_format({0}, '%M')"};
inline constexpr Phrase weekday_name{"dayname({0})", "date_format({0}, '%W')"};
inline constexpr Phrase weekday_number{"isodow({0})", "day_of_week({0})"};
inline constexpr Phrase as_timestamp{"{0}", "CAST({0} AS TIMESTAMP(6))"};
/// The midnights between two moments.
inline constexpr Phrase days_between{"date_diff('day', {0}, {1})",
                                     "date_diff('day', CAST({0} AS DATE), CAST({1} AS DATE))"};
inline constexpr Phrase seconds_between{
    "date_diff('second', {0}, {1})",
    "date_diff('second', date_trunc('second', CAST({0} AS TIMESTAMP(6))), date_trunc('second', CAST({1} AS "
    "TIMESTAMP(6))))"};

// Text.
inline constexpr Phrase number_as_text{"{0}", "CAST({0} AS VARCHAR)"};  // Beside `||`.
inline constexpr Phrase like_in_any_case{"{0} ILIKE {1}", "lower({0}) LIKE lower({1})"};
/// The nearest that an engine comes to `base::fold`.
inline constexpr Phrase folded{"lower(strip_accents(trim({0})))",
                               R"(lower(regexp_replace(normalize(trim({0}), NFD), '\p{{M}}')))"};
/// Whether a text folds to one in a list, given as "'a', 'b'". The length spares long prose from being folded.
inline constexpr Phrase folds_to{"folds_to({0}, [{1}])", "length({0}) <= {3} AND {2} IN ({1})"};
inline constexpr Phrase has_text{"contains({0}, {1})", "strpos({0}, {1}) > 0"};
inline constexpr Phrase likeness{"jaro_winkler_similarity({0}, {1})", "-levenshtein_distance({0}, {1})"};

/// All of a row as one value, from its relation's name or its listed columns.
inline constexpr Phrase whole_row{"{0}", "ROW({1})"};
inline constexpr Phrase distinct_estimate{"approx_count_distinct({0})", "approx_distinct({0}, 0.01)"};
/// Ends the query with an error that holds "Error: " and this text.
inline constexpr Phrase failure{"error({0})", "fail({0})"};

}  // namespace phrase

/// An aggregate, as DuckDB names it.
struct AggregateCall {
  std::string_view function;
  std::string value;
  table::Type type;    // Of `value`.
  std::string second;  // The other value of `corr`, or the fraction of `quantile_cont`.
  std::string tail;    // " FILTER (WHERE …)" or " OVER ()".
};

struct Dialect {
  bool is_trino = false;

  /// `dialect(phrase::weekday_name, "day")`.
  template <class... Parts>
  [[nodiscard]] std::string operator()(const Phrase& spellings, const Parts&... parts) const {
    return std::vformat(is_trino ? spellings.trino : spellings.duckdb, std::make_format_args(parts...));
  }

  /// An average keeps its digits, and a median or a quantile is exact.
  [[nodiscard]] std::string aggregate(const AggregateCall& call) const;
  /// A column's values with any time zone taken as UTC, which is how the embedded engine holds them.
  [[nodiscard]] std::string values_of(const std::string& column, const table::Type& type) const;
  /// One day, week, month, quarter or year.
  [[nodiscard]] std::string interval(std::string_view unit) const;
  [[nodiscard]] bool has_qualify() const { return !is_trino; }
};

}  // namespace sleuth::engine
