// JSON: small blocks against one, and the whole load.
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "loading.hpp"
#include "read/json/outline.hpp"
#include "read/json/source.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {  // NOLINT(*-identifier-naming)
  using namespace sleuth;
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  const read::Bytes bytes = test::bytes_of(input);
  if (!read::json::starts_as_json(bytes)) return -1;
  try {
    const auto whole = read::json::open(bytes, {});
    const auto cut = read::json::open(bytes, {}, 16 + size % 100);
    for (std::size_t i = 0; i < whole.size(); ++i)
      test::require(test::cells_of(*cut.at(i)) == test::cells_of(*whole[i]), "small blocks read otherwise");
  } catch (const base::Error&) {
    return 0;
  }
  test::check_loading(input);
  return 0;
}
