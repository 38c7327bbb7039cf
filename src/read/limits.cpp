#include "read/limits.hpp"

#include <format>

#include "base/text.hpp"

namespace sleuth::read::limits {

base::Error too_many_columns(std::string_view place) {
  return base::Error(
      std::format("{}: more than {}, the most that sleuth reads", place, base::counted(columns, "column")),
      "save the data with one row for each value, or fewer columns");
}

base::Error row_too_long(std::string_view place) {
  return base::Error(std::format("{}: a row is longer than {} MiB, the most that sleuth reads", place, row_bytes >> 20),
                     "look there for a quote or bracket that is never closed");
}

void check_inflation(std::string_view name, std::uint64_t consumed, std::uint64_t produced) {
  if (produced <= inflated_bytes || (produced / inflation <= consumed && produced <= most_bytes)) return;
  throw base::Error(produced > most_bytes ? std::format("{} unpacks to more than {} GiB", name, most_bytes >> 30)
                                          : std::format("{} unpacks to more than {} times its size", name, inflation),
                    "if you trust the file, unpack it or save it as CSV, and give that");
}

}  // namespace sleuth::read::limits
