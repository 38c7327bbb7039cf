#include "engine/worker/export.hpp"

#include <algorithm>
#include <format>
#include <fstream>

#include "base/file.hpp"
#include "base/text.hpp"
#include "engine/sql.hpp"

namespace sleuth::engine::worker {
namespace {

// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. A signed number is harmless.
std::string kept_as_text(const std::string& text) {
  return std::format(
      "CASE WHEN ascii({0}) >= ascii('A') THEN {0} "  // Most text, which is spared the patterns.
      R"(WHEN regexp_matches({0}, '^(?s)([\t\r]|\s*[=+@-].)') AND NOT regexp_full_match({0}, '\s*[+-][0-9.,]+') )"
      "THEN '''' || {0} ELSE {0} END",
      text);
}

std::string csv_cell(const std::string& column, const table::Type& type) {
  if (is_nested(type)) return std::format("to_json({})", column);
  const bool is_text = type.kind == table::Kind::text || type.kind == table::Kind::other;
  return is_text ? kept_as_text(column + "::VARCHAR") : column;
}

std::string selection(const Database& database, const Statement& statement, ExportFormat format) {
  std::vector<std::string> columns;
  for (const Field& field : statement.schema) {
    std::string cell = std::format("c{}", columns.size());
    std::string name = field.name;
    if (format == ExportFormat::csv) {
      cell = csv_cell(cell, field.type);
      if (identifier(name) != name) name = database.value("SELECT " + kept_as_text(literal(name)));
    }
    columns.push_back(cell + " AS " + identifier(name));
  }
  return std::format("SELECT {} FROM {}", base::join(columns, ", "), statement.relation);
}

void for_each_piece(const std::filesystem::path& path, const std::function<void(std::string_view)>& use) {
  std::ifstream file(path, std::ios::binary);
  std::string piece(1 << 20, '\0');
  while (file.read(piece.data(), std::ssize(piece)).gcount() > 0)
    use({piece.data(), static_cast<std::size_t>(file.gcount())});
}

bool is_ascii_file(const std::filesystem::path& path) {
  char all_bits = 0;
  for_each_piece(
      path, [&](std::string_view piece) { all_bits = std::ranges::fold_left(piece, all_bits, std::bit_or<char>{}); });
  return (all_bits & 0x80) == 0;
}

}  // namespace

std::uint64_t write_result(const Database& database, const Statement& statement, ExportFormat format, int descriptor,
                           const std::filesystem::path& scratch) {
  const auto draft = scratch / "export";
  const char* kind = format == ExportFormat::csv ? "CSV" : format == ExportFormat::jsonl ? "JSON" : "PARQUET";
  const std::uint64_t rows =
      database.execute(std::format("COPY ({}) TO {} (FORMAT {}, USE_TMP_FILE false)",
                                   selection(database, statement, format), literal(draft.string()), kind));

  const auto write = [descriptor](std::string_view bytes) { base::write_all(descriptor, bytes, "the export"); };
  // Without a byte-order mark, Excel garbles every letter beyond ASCII.
  if (format == ExportFormat::csv && !is_ascii_file(draft)) write("\xEF\xBB\xBF");
  for_each_piece(draft, write);
  std::filesystem::remove(draft);
  return rows;
}

}  // namespace sleuth::engine::worker
