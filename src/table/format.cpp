#include "table/format.hpp"

#include <zlib-ng.h>

namespace sleuth::table::format {

std::uint32_t checksum(std::string_view bytes) {
  return zng_crc32_z(0, reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
}

}  // namespace sleuth::table::format
