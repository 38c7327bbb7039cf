#include "engine/trino/spool.hpp"

#include <format>
#include <numeric>

#include "base/text.hpp"
#include "engine/embedded.hpp"
#include "engine/sql.hpp"
#include "engine/trino/cells.hpp"

namespace sleuth::engine::trino {
namespace {

using table::Kind;

constexpr std::size_t block_rows = 16'384;
constexpr std::size_t block_bytes = 8 << 20;

std::string embedded_type(const table::Type& type) {
  if (type.kind == Kind::list) {
    const std::string element = type.spelled.substr(6, type.spelled.size() - 7);  // Of ARRAY(…).
    const std::string inner = embedded_type(type_from(base::lower(element)));
    return inner == "JSON" ? inner : inner + "[]";
  }
  if (is_nested(type)) return "JSON";
  if (type.is_number()) return type.spelled;
  const bool has_nanoseconds = type.spelled.starts_with("TIMESTAMP(9)");
  return has_nanoseconds ? "TIMESTAMP_NS" : table::type_name({.kind = type.kind});
}

}  // namespace

void Spool::add(Row row) {
  ++rows_;
  for (const Cell& cell : row) bytes_ += 1 + (cell ? cell->size() : 0);
  waiting_.push_back(std::move(row));
  if (waiting_.size() == block_rows || bytes_ - packed_bytes_ > block_bytes) pack();
}

void Spool::pack() {
  if (waiting_.empty()) return;
  table::BlockPlaces& block = blocks_.emplace_back(waiting_.size());
  table::Packer packer;
  std::string text;
  for (std::size_t column = 0; column < waiting_[0].size(); ++column) {
    table::Values values{.rows = block.rows, .validity = std::vector<std::uint64_t>((block.rows + 63) / 64)};
    text.clear();
    for (const Row& row : waiting_) text += row[column].value_or("");
    text.append(table::text_padding, '\0');
    std::size_t at = 0;
    for (std::size_t i = 0; i < block.rows; ++i) {
      const Cell& cell = waiting_[i][column];
      if (!cell) continue;
      values.validity[i / 64] |= 1ULL << (i % 64);
      values.texts.push_back(std::string_view(text).substr(std::exchange(at, at + cell->size()), cell->size()));
    }
    values.present = values.texts.size();
    packer.clear();
    packer.pack(values);
    block.offsets.push_back(values.present == 0 ? 0 : writer_.append(packer.bytes()));
  }
  waiting_.clear();
  packed_bytes_ = bytes_;
}

Result Spool::write(const std::vector<Field>& schema, ExportFormat format, int descriptor, const Limits& limits) {
  pack();
  std::vector<std::size_t> positions(schema.size());
  std::ranges::iota(positions, 0);
  std::vector<table::Table> tables{{.name = "spool", .row_count = rows_, .blocks = writer_.finish(blocks_, positions)}};
  std::vector<std::string> selection;
  for (const Field& field : schema) {
    const std::string name = std::format("c{}", selection.size());
    tables[0].columns.push_back({.name = name});
    selection.push_back(std::format("spool.{}{}::{} AS {}", name, is_nested(field.type) ? "::JSON" : "",
                                    embedded_type(field.type), identifier(field.name)));
  }
  Embedded embedded;
  embedded.attach(tables, limits.stop);
  Result result =
      embedded.write(std::format("SELECT {} FROM spool", base::join(selection, ", ")), format, descriptor, limits);
  result.schema = schema;
  return result;
}

}  // namespace sleuth::engine::trino
