#pragma once

#include <cstddef>
#include <memory>

#include "read/input/bytes.hpp"
#include "read/source.hpp"

namespace sleuth::read::csv {

/// Delimited text, which should be UTF-8: loading a block that is not throws `NotUtf8`.
/// `delimiter` is the user's, or zero; `block_size` is zero to suit the rows.
[[nodiscard]] std::unique_ptr<Source> open(const Bytes& text, char delimiter, std::size_t block_size = 0);

}  // namespace sleuth::read::csv
