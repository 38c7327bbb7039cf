#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/engine.hpp"

namespace duckdb {
class DataChunk;
}

namespace sleuth::engine::worker {

/// A result's rows as lines of CSV or of JSON. Safe to use from many threads.
class Lines {
 public:
  Lines(std::span<const Field> schema, ExportFormat format);

  /// What to select from the columns `c0`, `c1`… for `append`.
  [[nodiscard]] std::string selection() const;
  [[nodiscard]] const std::string& header() const { return header_; }
  /// Returns how many rows there were.
  std::size_t append(duckdb::DataChunk& rows, std::string& text) const;
  /// Up to `most` of the first rows, as a result holds them.
  [[nodiscard]] std::vector<Row> cells_in(duckdb::DataChunk& rows, std::size_t most) const;

 private:
  enum class Form { stored, text, printed, json };  // As a value arrives. A printed one is a number or a moment.

  struct Column {
    table::Type type;
    Form form = Form::text;
    std::string lead;  // What stands before its value.
  };

  struct Cells;

  [[nodiscard]] std::vector<Cells> cells_of(duckdb::DataChunk& rows) const;
  [[nodiscard]] char* put_line(char* out, std::span<const Cells> all, std::size_t row) const;
  [[nodiscard]] char* put_stored(char* out, std::int64_t stored, const table::Type& type) const;
  [[nodiscard]] char* put_text(char* out, std::string_view text, const Column& column) const;

  bool is_json_;
  std::vector<Column> columns_;
  std::string header_;
};

}  // namespace sleuth::engine::worker
