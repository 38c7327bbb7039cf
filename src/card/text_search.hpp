// Finding typed words among a column's texts, where they lie.
#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <stop_token>
#include <string>
#include <string_view>

#include "table/blocks.hpp"

namespace sleuth::card {

class TextSearch {
 public:
  /// For texts of up to `longest` bytes that `base::fold` turns into one of `folded`.
  TextSearch(std::set<std::string> folded, std::size_t longest);

  /// Each such text of the column, and how many rows have it.
  [[nodiscard]] std::map<std::string, std::uint64_t> in(const table::Blocks& blocks, std::size_t column,
                                                        const std::stop_token& stop) const;

 private:
  [[nodiscard]] bool is_sought(std::string_view text) const;

  std::set<std::string> folded_;
  std::size_t longest_;
  std::bitset<1 << 16> prints_;  // They rule out nearly every ASCII text without folding it.
};

}  // namespace sleuth::card
