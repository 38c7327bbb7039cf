#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "read/input/zip.hpp"
#include "read/options.hpp"
#include "read/source.hpp"

namespace sleuth::read::xlsx {

/// Whether the archive is an Office document, of whatever kind.
[[nodiscard]] bool is_package(const Zip& zip);

/// The sheets, in tab order. `name` is the file's. Throws an Error if it is damaged, or is not an .xlsx workbook.
[[nodiscard]] std::vector<std::shared_ptr<Source>> open(const Zip& zip, const std::string& name, const Watch& watch,
                                                        std::size_t block_size = 1 << 20);

}  // namespace sleuth::read::xlsx
