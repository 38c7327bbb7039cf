// Delimited text in any encoding: the scanner against the plain one, small blocks against one, and the whole load.
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "loading.hpp"
#include "read/csv/source.hpp"
#include "reference_scanner.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {  // NOLINT(*-identifier-naming)
  using namespace sleuth;
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  const read::csv::Dialect dialect{.backslash_escapes = size % 3 == 0, .cr_ends_lines = size % 5 == 0};
  test::require(test::scan_quickly(input, size, dialect) == test::scan_plainly(input, size, dialect),
                "the scanners differ");

  const read::Bytes bytes = test::bytes_of(input);
  test::require(
      test::cells_of(*read::csv::open(bytes, ',', 16 + size % 100)) == test::cells_of(*read::csv::open(bytes, ',')),
      "small blocks read otherwise");
  test::check_loading(input);
  return 0;
}
