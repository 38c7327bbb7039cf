// The rules of read/csv/scan.hpp, a character at a time.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "read/csv/dialect.hpp"
#include "read/csv/scan.hpp"

namespace sleuth::test {

struct Scanned {
  std::vector<std::vector<std::string>> rows;  // Cells as they are written.
  read::csv::ScanEnd::Cause cause{};

  bool operator==(const Scanned&) const = default;
};

/// The rows that start before `stop`.
[[nodiscard]] Scanned scan_plainly(std::string_view text, std::size_t stop, const read::csv::Dialect& dialect);
/// The same, by the scanner that sleuth uses.
[[nodiscard]] Scanned scan_quickly(std::string_view text, std::size_t stop, const read::csv::Dialect& dialect);

}  // namespace sleuth::test
