#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "read/input/inflate.hpp"
#include "read/source.hpp"
#include "read/xlsx/number_format.hpp"

namespace sleuth::read::xlsx {

/// What the sheets of a workbook share.
struct Book {
  std::string strings;  // One after another, and then padding.
  std::vector<std::uint32_t> string_starts{0};
  std::vector<NumberFormat> formats;  // Of each style.
  bool counts_from_1904 = false;
};

struct SheetPart {
  std::string file;
  std::string name;
  std::unique_ptr<Inflater> xml;
};

/// Unpacks a sheet into blocks of about `block_size`, calling `on_progress` with the size of each.
/// `book` need not be filled in until the first batch is asked for.
[[nodiscard]] std::shared_ptr<Source> unpack_sheet(const SheetPart& part, std::shared_ptr<const Book> book,
                                                   std::size_t block_size,
                                                   const std::function<void(std::size_t)>& on_progress);

}  // namespace sleuth::read::xlsx
