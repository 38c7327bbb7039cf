#pragma once

#include <cstddef>
#include <memory>
#include <stop_token>
#include <vector>

#include "read/input/bytes.hpp"
#include "read/source.hpp"

namespace sleuth::read::json {

/// One source for each list of records in `text`, which should be UTF-8: loading a block that is not throws `NotUtf8`.
/// Nested objects are flattened, and lists are kept whole.
[[nodiscard]] std::vector<std::shared_ptr<Source>> open(const Bytes& text, const std::stop_token& stop,
                                                        std::size_t block_size = 256 << 10);

}  // namespace sleuth::read::json
