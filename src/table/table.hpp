// What is known of a table once it has been read.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace sleuth::table {

class Blocks;

enum class Kind { text, boolean, integer, decimal, real, date, timestamp, time, list, other };

struct Type {
  Kind kind = Kind::text;
  int scale = 0;              // Digits after the point of a decimal, which has at most 18 in all.
  Kind element = Kind::text;  // What a list holds.
  std::string spelled;        // The engine's own name, for a column that the engine reads itself.

  [[nodiscard]] bool is_number() const { return kind == Kind::integer || kind == Kind::decimal || kind == Kind::real; }
  [[nodiscard]] bool is_dated() const { return kind == Kind::date || kind == Kind::timestamp; }
};

/// As DuckDB names it: BIGINT, DECIMAL(18,2), VARCHAR[].
[[nodiscard]] std::string type_name(const Type& type);
/// The type that DuckDB calls `name`.
[[nodiscard]] Type type_named(const std::string& name);

struct ValueCount {
  std::string value;
  std::uint64_t count = 0;
};

/// A column with up to this many distinct values has them all in its statistics.
inline constexpr std::size_t most_listed_values = 256;

/// Values are spelled as the engine prints them: 12.50, true, 2024-03-01, 2024-03-01 08:00:00.
struct Stats {
  std::uint64_t null_count = 0;
  std::uint64_t distinct_count = 0;
  bool distinct_is_exact = true;
  std::optional<std::string> min;  // Of numbers, dates and times, as is `max`.
  std::optional<std::string> max;
  std::optional<double> mean;        // Of numbers.
  std::vector<ValueCount> values;    // All of them, commonest first and ties by value; or none, if too many.
  std::vector<std::string> samples;  // The first few distinct values, up to 8.
  /// Only a table's first rows were seen, so all of the above are estimates: the column may also hold other values,
  /// repeats and missing ones. See `card::Dataset::measure`.
  bool from_sample = false;
};

struct Column {
  std::string name;    // Lower snake case, unique in its table.
  std::string header;  // As written in the file.
  Type type;
  std::string unit;  // What stood beside the numbers: "$", "₹", "%" (12.5 is 12.5%), or "fraction" (0.125 is).
  Stats stats;
};

/// A reading decision that changed what the table holds, in one line, with the option that overrides it.
struct Note {
  std::string text;      // For the user alone: it may quote cells.
  std::string column;    // The column that it concerns, if just one.
  bool assumed = false;  // The file did not settle it, so answers that use the column repeat it.
};

enum class Count { exact, estimate, at_least };

struct Table {
  std::string name;                          // Lower snake case, unique among the tables that were loaded together.
  std::string path;                          // As the user gave it.
  std::string sheet;                         // As written, for a workbook.
  std::string format;                        // csv, tsv, xlsx, json, jsonl, parquet or trino.
  std::vector<std::filesystem::path> files;  // Canonical. Empty for standard input.
  std::uint64_t size_bytes = 0;
  std::uint64_t row_count = 0;
  Count row_count_is = Count::exact;
  std::vector<Column> columns;
  std::vector<Column> unread;  // The names and headers of those that the caller did not want. See `read::Wanted`.
  std::vector<Note> notes;

  /// The values. Null for Parquet: the engine reads `files` itself, and fills in `columns` and `row_count`.
  std::shared_ptr<const Blocks> blocks;
  bool wants_source_column = false;   // Parquet only: the engine adds `source_file`.
  std::shared_ptr<const void> spool;  // Parquet only: keeps `files` alive when they are a copy of a pipe.
};

/// Positions among the tables that were loaded together, and in that table's columns.
struct ColumnId {
  std::size_t table = 0;
  std::size_t column = 0;

  auto operator<=>(const ColumnId&) const = default;
};

/// "12 rows", "about 3,000,000 rows" or "over 20,000 rows".
[[nodiscard]] std::string size_in_words(const Table& table);

/// Column names for `headers`: lower snake case, `column_N` for a blank one, `_2` after a repeat.
[[nodiscard]] std::vector<std::string> column_names(const std::vector<std::string>& headers);

/// The column called `name`, or with that header as written. Throws an Error that offers the nearest name.
[[nodiscard]] const Column& column_named(const Table& table, const std::string& name);

}  // namespace sleuth::table
