// Zip, gzip and zstd files, byte for byte.
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "loading.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {  // NOLINT(*-identifier-naming)
  using namespace sleuth;
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  if (!input.starts_with("PK") && !input.starts_with('\x1F') && !input.starts_with("\x28\xB5")) return -1;
  test::check_loading(input);
  return 0;
}
