#include "engine/worker/lines.hpp"

#include <simdjson.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <format>

#include "base/names.hpp"
#include "base/text.hpp"
#include "engine/worker/duckdb_classes.hpp"
#include "engine/worker/stored.hpp"
#include "table/spell.hpp"

namespace sleuth::engine::worker {
namespace {

using table::Kind;

char* put(char* out, std::string_view text) { return std::ranges::copy(text, out).out; }

char* put_quoted(char* out, std::string_view text) {
  *out = '"';
  out = put(out + 1, text);
  *out = '"';
  return out + 1;
}

bool needs_quotes(std::string_view text) {
  static constexpr auto specials = [] {
    std::array<bool, 256> marks{};
    for (const unsigned char c : {'"', ',', '\n', '\r', '#'}) marks[c] = true;
    return marks;
  }();
  return std::ranges::any_of(text, [](unsigned char c) { return specials[c]; });
}

/// A spreadsheet would run it, unless an apostrophe comes first. A signed number is harmless.
bool starts_like_formula(std::string_view text) {
  if (text.empty() || static_cast<unsigned char>(text[0]) >= 'A') return false;
  const std::string_view rest = text.substr(std::min(text.find_first_not_of(" \t\n\f\r"), text.size()));
  const bool is_signed = rest.size() > 1 && (rest[0] == '+' || rest[0] == '-');
  if (is_signed) return rest.find_first_not_of("0123456789.,", 1) != std::string_view::npos;
  return text[0] == '\t' || text[0] == '\r' || (rest.size() > 1 && (rest[0] == '=' || rest[0] == '@'));
}

/// Empty text is quoted, to tell it from a missing value.
char* put_csv_cell(char* out, std::string_view text, bool is_formula) {
  const bool is_quoted = text.empty() || needs_quotes(text);
  if (is_quoted) *out++ = '"';
  if (is_formula) *out++ = '\'';
  if (!is_quoted) return put(out, text);
  for (std::size_t quote = text.find('"'); quote != std::string_view::npos; quote = text.find('"', 1)) {
    out = put(out, text.substr(0, quote + 1));
    text.remove_prefix(quote);
  }
  return put(put(out, text), "\"");
}

/// `table::spell` knows the years 1 to 9999, and JSON only finite numbers.
bool is_ordinary(std::int64_t stored, Kind kind) {
  constexpr std::int64_t first_day = -719'162;
  constexpr std::int64_t end_day = 2'932'897;
  if (kind == Kind::real) return std::isfinite(std::bit_cast<double>(stored));
  if (kind != Kind::date && kind != Kind::timestamp) return true;
  const std::int64_t day = kind == Kind::date ? 1 : table::microseconds_per_day;
  return stored >= first_day * day && stored < end_day * day;
}

}  // namespace

struct Lines::Cells {
  const Column& column;
  duckdb::UnifiedVectorFormat vector;

  [[nodiscard]] bool has(std::size_t row) const { return vector.validity.RowIsValid(vector.sel->get_index(row)); }
  [[nodiscard]] std::int64_t stored(std::size_t row) const {
    return stored_at(vector.data, vector.sel->get_index(row), column.type.kind);
  }
  [[nodiscard]] std::string_view text(std::size_t row) const {
    return text_of(reinterpret_cast<const duckdb_string_t*>(vector.data)[vector.sel->get_index(row)]);
  }
  [[nodiscard]] std::size_t text_size(std::size_t row) const { return has(row) ? text(row).size() : 0; }
};

Lines::Lines(std::span<const Field> schema, ExportFormat format) : is_json_(format == ExportFormat::jsonl) {
  for (const auto& [name, type] : schema) {
    Column column{.type = type, .lead = columns_.empty() ? "" : ","};
    if (is_nested(type) || (is_json_ && type.spelled == "JSON")) {
      column.form = Form::json;
      column.type.kind = Kind::list;
    } else if (type.kind != Kind::text && type.kind != Kind::other) {
      const bool is_stored = !stored_as(type).empty() && !base::is_one_of(type.spelled, {"FLOAT", "TIMESTAMP_NS"});
      column.form = is_stored ? Form::stored : Form::printed;
    }
    if (is_json_) {
      column.lead = std::format("{}{}:", columns_.empty() ? '{' : ',', base::dump(name));
    } else {
      std::string cell(2 * name.size() + 3, '\0');
      header_ += column.lead + std::string(cell.data(), put_csv_cell(cell.data(), name, starts_like_formula(name)));
    }
    columns_.push_back(std::move(column));
  }
  if (!is_json_) header_ += '\n';
}

std::string Lines::selection() const {
  std::vector<std::string> cells;
  for (const Column& column : columns_) {
    const std::string name = std::format("c{}", cells.size());
    cells.push_back(std::format("{}::{}", column.form == Form::json ? "to_json(" + name + ")" : name,
                                column.form == Form::stored ? stored_as(column.type) : "VARCHAR"));
  }
  return base::join(cells, ", ");
}

char* Lines::put_stored(char* out, std::int64_t stored, const table::Type& type) const {
  if (!is_ordinary(stored, type.kind)) [[unlikely]]
    return (is_json_ ? put_quoted : put)(out, spell_stored(stored, type));
  if (!is_json_ || type.is_number() || type.kind == Kind::boolean) return table::spell_into(out, stored, type);
  return put(table::spell_into(put(out, "\""), stored, type), "\"");
}

char* Lines::put_text(char* out, std::string_view text, const Column& column) const {
  if (!is_json_) return put_csv_cell(out, text, column.form == Form::text && starts_like_formula(text));
  if (column.form != Form::text) return put(out, base::dump(to_json(Cell(text), column.type)));
  thread_local simdjson::builder::string_builder escaped;
  escaped.clear();
  escaped.escape_and_append_with_quotes(text);
  return put(out, escaped);
}

char* Lines::put_line(char* out, std::span<const Cells> all, std::size_t row) const {
  for (const Cells& cells : all) {
    const Column& column = cells.column;
    for (const char c : column.lead) *out++ = c;
    if (!cells.has(row)) {
      if (is_json_) out = put(out, "null");
    } else if (column.form == Form::stored) {
      out = put_stored(out, cells.stored(row), column.type);
    } else {
      out = put_text(out, cells.text(row), column);
    }
  }
  if (is_json_) *out++ = '}';
  *out++ = '\n';
  return out;
}

std::vector<Lines::Cells> Lines::cells_of(duckdb::DataChunk& rows) const {
  std::vector<Cells> all;
  all.reserve(columns_.size());
  for (duckdb::Vector& vector : rows.data)
    vector.ToUnifiedFormat(rows.size(), all.emplace_back(columns_[all.size()]).vector);
  return all;
}

std::vector<Row> Lines::cells_in(duckdb::DataChunk& rows, std::size_t most) const {
  std::vector<Row> spelled(std::min<std::size_t>(most, rows.size()));
  for (const Cells& cells : cells_of(rows)) {
    for (std::size_t row = 0; row < spelled.size(); ++row) {
      Cell& cell = spelled[row].emplace_back();
      if (!cells.has(row)) continue;
      cell = cells.column.form == Form::stored ? spell_stored(cells.stored(row), cells.column.type)
                                               : std::string(cells.text(row));
    }
  }
  return spelled;
}

std::size_t Lines::append(duckdb::DataChunk& rows, std::string& text) const {
  constexpr std::size_t longest_escape = 6;
  const std::vector<Cells> all = cells_of(rows);
  std::vector<const Cells*> texts;
  std::size_t least_room = 2;
  for (const Cells& cells : all) {
    least_room += cells.column.lead.size() + table::longest_spelling;
    if (cells.column.form != Form::stored) texts.push_back(&cells);
  }
  for (std::size_t row = 0; row < rows.size(); ++row) {
    std::size_t room = least_room;
    for (const Cells* cells : texts) room += longest_escape * cells->text_size(row);
    const std::size_t used = text.size();
    text.resize_and_overwrite(used + room,
                              [&](char* start, std::size_t) { return put_line(start + used, all, row) - start; });
  }
  return rows.size();
}

}  // namespace sleuth::engine::worker
