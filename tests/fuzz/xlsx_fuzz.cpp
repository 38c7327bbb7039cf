// A workbook's XML, put in a sound zip: its styles, a line of shared strings, and then the sheet.
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "archives.hpp"
#include "base/text.hpp"
#include "loading.hpp"
#include "read/xlsx/workbook.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {  // NOLINT(*-identifier-naming)
  using namespace sleuth;
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  const auto lines = base::split(input, '\n');
  if (lines.size() < 3) return -1;
  const std::string book = test::workbook(input.substr(lines[0].size() + lines[1].size() + 2), lines[1], lines[0]);
  try {
    [[maybe_unused]] const auto cells =
        test::cells_of(*read::xlsx::open(read::Zip(test::bytes_of(book)), "data", {}, 64 + size % 200)[0]);
  } catch (const base::Error&) {
    return 0;
  }
  test::check_loading(book);
  return 0;
}
