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

namespace sleuth::table {

class TextSearch {
 public:
  /// For texts that `base::fold` turns into one of `folded`.
  explicit TextSearch(std::set<std::string> folded);
  bool operator==(const TextSearch&) const = default;

  [[nodiscard]] bool finds(std::string_view text) const;
  /// Each such text of the column, and how many rows have it.
  [[nodiscard]] std::map<std::string, std::uint64_t> in(const Blocks& blocks, std::size_t column,
                                                        const std::stop_token& stop) const;

 private:
  std::set<std::string> folded_;
  std::size_t longest_ = 0;      // Of a text that is worth folding, in bytes.
  std::bitset<1 << 16> prints_;  // They rule out nearly every ASCII text without folding it.
};

}  // namespace sleuth::table
