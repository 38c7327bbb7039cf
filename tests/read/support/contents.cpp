#include "contents.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "table/blocks.hpp"
#include "table/spell.hpp"

namespace sleuth::test {
namespace {

Value value_at(const table::Chunk& chunk, std::size_t row, const table::Type& type) {
  std::uint64_t validity = 0;
  chunk.read_validity(row / 64 * 64, {&validity, 1});
  if ((validity >> (row % 64) & 1) == 0) return std::nullopt;
  if (type.kind == table::Kind::text || type.kind == table::Kind::list) {
    std::string_view text;
    chunk.read(row, {&text, 1});
    return std::string(text);
  }
  std::int64_t number = 0;
  chunk.read(row, {&number, 1});
  return table::spell(number, type);
}

bool is_utf8(const std::string& text) { return base::utf8(base::code_points(text)) == text; }

std::string broken_promise(const table::Column& column, const std::map<std::string, std::uint64_t>& counts,
                           std::uint64_t nulls) {
  const table::Stats& stats = column.stats;
  const auto is_counted = [&](const table::ValueCount& listed) {
    return counts.contains(listed.value) && counts.at(listed.value) == listed.count;
  };
  if (column.name.empty() || !is_utf8(column.name) || !is_utf8(column.header)) return "name";
  if (!std::ranges::all_of(counts, [](const auto& entry) { return is_utf8(entry.first); })) return "text";
  if (stats.null_count != nulls) return "null count";
  if (stats.distinct_is_exact && stats.distinct_count != counts.size()) return "distinct count";
  if (stats.values.size() != (counts.size() <= table::most_listed_values ? counts.size() : 0)) return "list of values";
  if (!std::ranges::all_of(stats.values, is_counted)) return "counts of values";
  if (stats.min && (!counts.contains(*stats.min) || !counts.contains(*stats.max))) return "range";
  return std::ranges::all_of(stats.samples, [&](const std::string& sample) { return counts.contains(sample); })
             ? ""
             : "samples";
}

}  // namespace

read::Bytes bytes_of(std::string_view content) {
  table::ScratchFile file(0);
  file.append(content);
  return {file, "data"};
}

Rows rows_of(const table::Table& table) {
  Rows rows;
  for (std::size_t block = 0; block < table.blocks->block_count(); ++block) {
    const std::size_t first = rows.size();
    rows.resize(first + table.blocks->rows_in(block));
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
      const table::Chunk chunk = table.blocks->chunk(block, column);
      for (std::size_t row = first; row < rows.size(); ++row)
        rows[row].push_back(value_at(chunk, row - first, table.columns[column].type));
    }
  }
  return rows;
}

std::vector<std::string> cells_of(read::Source& source) {
  std::vector<std::string> cells;
  try {
    const auto batch = source.batch();
    for (std::size_t block = 0; block < source.block_count(); ++block) {
      batch->load(block);
      for (std::size_t row = 0; row < batch->rows(); ++row) {
        for (std::size_t column = 0; column < batch->width(row); ++column) {
          const std::string name = source.names_cells ? batch->names()[column] : std::to_string(column);
          const read::Cell cell = batch->cell(row, column);
          if (!cell.empty()) cells.push_back(std::format("{} {}={}", batch->position(row), name, cell.text()));
        }
      }
    }
  } catch (const base::Error&) {
    return {"error"};
  }
  std::ranges::sort(cells);
  return cells;
}

std::string broken_promise(const table::Table& table) {
  const Rows rows = rows_of(table);
  if (rows.size() != table.row_count) return "row count";
  std::set<std::string> names;
  for (const table::Column& column : table.columns) {
    std::map<std::string, std::uint64_t> counts;
    std::uint64_t nulls = 0;
    for (const auto& row : rows) ++(row[names.size()] ? counts[*row[names.size()]] : nulls);
    if (!names.insert(column.name).second) return "repeated name";
    if (const std::string broken = broken_promise(column, counts, nulls); !broken.empty())
      return column.name + ": " + broken;
  }
  return {};
}

}  // namespace sleuth::test
