// JSON tables that are not lists of records.
#pragma once

#include <optional>
#include <string>

#include "read/input/bytes.hpp"

namespace sleuth::read::json {

struct Reshaped {
  Bytes records;  // A list of them.
  std::string note;
};

/// For a file of one valid object that holds columns, records under their keys, or "columns" and "data": a copy as
/// records. Nothing for any other object, or one larger than a record may be.
[[nodiscard]] std::optional<Reshaped> as_records(const Bytes& text);

}  // namespace sleuth::read::json
