#pragma once

#include <duckdb.h>

#include <span>
#include <string>
#include <vector>

#include "engine/engine.hpp"

namespace sleuth::engine::worker {

/// A result's rows as lines of CSV or of JSON. Safe to use from many threads.
class Lines {
 public:
  Lines(std::span<const Field> schema, ExportFormat format);

  /// What to select from the columns `c0`, `c1`… for `append`.
  [[nodiscard]] std::string selection() const;
  [[nodiscard]] const std::string& header() const { return header_; }
  /// About how much memory they take.
  [[nodiscard]] std::size_t size_of(duckdb_data_chunk rows) const;
  void append(duckdb_data_chunk rows, std::string& text) const;

 private:
  enum class Form { stored, text, printed, json };  // As a value arrives. A printed one is a number or a moment.

  struct Column {
    table::Type type;
    Form form = Form::text;
    std::string lead;  // What stands before its value.
  };

  struct Cells;

  [[nodiscard]] std::vector<Cells> cells_of(duckdb_data_chunk rows) const;
  [[nodiscard]] char* put_line(char* out, std::span<const Cells> all, std::size_t row) const;
  [[nodiscard]] char* put_stored(char* out, std::int64_t stored, const table::Type& type) const;
  [[nodiscard]] char* put_text(char* out, std::string_view text, const Column& column) const;

  bool is_json_;
  std::vector<Column> columns_;
  std::string header_;
};

}  // namespace sleuth::engine::worker
