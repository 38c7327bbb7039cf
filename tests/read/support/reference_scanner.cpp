#include "reference_scanner.hpp"

#include <algorithm>
#include <utility>

#include "read/csv/records.hpp"

namespace sleuth::test {
namespace {

using read::csv::Dialect;
using Cause = read::csv::ScanEnd::Cause;

bool may_open_after(std::string_view cell, const Dialect& dialect) {
  if (cell.ends_with('=')) cell.remove_suffix(1);
  return std::ranges::all_of(cell, [&](char c) { return dialect.is_padding(c); });
}

bool closes_properly(std::string_view rest, const Dialect& dialect) {
  if (rest.starts_with(dialect.quote)) return true;
  while (!rest.empty() && dialect.is_padding(rest[0])) rest.remove_prefix(1);
  return rest.empty() || dialect.ends_cell(rest[0]);
}

bool ends_in_escape(std::string_view cell) { return (cell.size() - (cell.find_last_not_of('\\') + 1)) % 2 == 1; }

}  // namespace

Scanned scan_plainly(std::string_view text, std::size_t stop, const Dialect& dialect) {
  Scanned scanned;
  if (stop == 0) return scanned;
  std::vector<std::string> row;
  std::string cell;
  bool is_inside = false;
  bool has_just_closed = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    const bool follows_close = std::exchange(has_just_closed, false);
    if (!is_inside && dialect.ends_cell(c)) {
      row.push_back(std::exchange(cell, {}));
      if (dialect.ends_line(c)) scanned.rows.push_back(std::exchange(row, {}));
      if (dialect.ends_line(c) && at + 1 >= stop) return scanned;
      continue;
    }
    if (c == dialect.quote && !is_inside) {
      is_inside = follows_close || may_open_after(cell, dialect);
    } else if (c == dialect.quote && !(dialect.backslash_escapes && ends_in_escape(cell))) {
      const bool spans_lines = std::ranges::any_of(cell, [&](char held) { return dialect.ends_line(held); });
      if (spans_lines && !closes_properly(text.substr(at + 1), dialect)) return {scanned.rows, Cause::quote_is_broken};
      is_inside = false;
      has_just_closed = true;
    }
    cell += c;
  }
  return {scanned.rows, is_inside ? Cause::quote_is_open : Cause::text_ran_out};
}

Scanned scan_quickly(std::string_view text, std::size_t stop, const Dialect& dialect) {
  read::csv::Records records(dialect);
  const std::string padded = std::string(text) + std::string(read::csv::scan_padding, '\0');
  records.use({padded.data(), text.size()});
  records.start_at(0);
  Scanned scanned{.cause = records.scan(stop).cause};
  for (std::size_t row = 0; row < records.rows(); ++row) {
    auto& cells = scanned.rows.emplace_back();
    for (std::size_t column = 0; column < records.width(row); ++column)
      cells.emplace_back(records.written(row, column));
  }
  return scanned;
}

}  // namespace sleuth::test
