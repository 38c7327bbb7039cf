// Numbers, dates and booleans, one on each line: the quick conversions must agree with the general ones, and a
// column that is typed cell by cell with one that is typed from all of them.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

#include "base/text.hpp"
#include "infer/column.hpp"
#include "infer/convert.hpp"
#include "loading.hpp"

namespace {

using namespace sleuth;

/// `storage` holds the texts, each with `before` in front and padding behind.
std::vector<infer::Cell> cells_of(const std::vector<std::string>& lines, const std::string& before,
                                  std::vector<std::string>& storage) {
  std::vector<infer::Cell> cells;
  storage.reserve(lines.size());
  for (const std::string& line : lines) {
    const std::string text = line.empty() ? "" : before + line;
    cells.push_back({storage.emplace_back(text + std::string(table::text_padding, '7')).data(),
                     static_cast<std::uint32_t>(text.size())});
  }
  return cells;
}

std::vector<std::int64_t> numbers_of(std::span<const infer::Cell> cells, const infer::Evidence& evidence) {
  table::Values values;
  test::require(infer::convert(cells, infer::decide(evidence, {}), evidence, values).done == cells.size(),
                "a cell does not fit its own reading");
  values.numbers.resize(values.holds_text() ? 0 : values.present);
  return values.numbers;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {  // NOLINT(*-identifier-naming)
  const auto lines =
      base::split(base::utf8(base::code_points({reinterpret_cast<const char*>(data), std::min(size, 200UZ)})), '\n');
  std::vector<std::string> plain_storage;
  std::vector<std::string> spaced_storage;
  const auto cells = cells_of(lines, "", plain_storage);
  infer::Evidence evidence = infer::Context().first_evidence();
  evidence.survey(cells);
  // A space in front keeps a cell from the quick conversions.
  test::require(numbers_of(cells, evidence) == numbers_of(cells_of(lines, " ", spaced_storage), evidence),
                "the conversions differ");

  infer::ColumnTyper typer({}, 16);
  infer::Workspace workspace;
  for (std::uint32_t version = 0; std::exchange(version, typer.version()) != typer.version();) {
    for (const infer::Cell& cell : cells) typer.add({&cell, 1}, workspace);
  }
  test::require(
      table::type_name(typer.column(cells.size()).type) == table::type_name(infer::decide(evidence, {}).type()),
      "the order of cells matters");
  return 0;
}
