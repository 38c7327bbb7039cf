// The other things that people ask of a file that sleuth has seen, as each program is asked them.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "peers.hpp"

namespace sleuth::speed {

struct Errand {
  std::string work;
  Command sleuth;                 // Its arguments, with an empty one for the file.
  std::string sql;                // Over `file`.
  std::string polars;             // Over `frame`.
  Reader figures;                 // Of what any of them prints. None where that may differ.
  std::filesystem::path removed;  // As in a race.
};

/// Those that suit the shape's columns. Exports go to `folder`.
[[nodiscard]] std::vector<Errand> errands_for(const Shape& shape, const std::filesystem::path& folder);

}  // namespace sleuth::speed
