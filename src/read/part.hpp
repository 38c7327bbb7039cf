#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "read/layout/layout.hpp"
#include "read/source.hpp"

namespace sleuth::read {

/// The rows that one source gives to a table.
struct Part {
  std::shared_ptr<Source> source;
  layout::Layout layout;
  std::size_t file = 0;                // Which of the input's files it is from.
  std::vector<std::string> names;      // Of its columns, sorted: its shape.
  std::shared_ptr<Batch> first_batch;  // Already loaded, if it was kept.
};

}  // namespace sleuth::read
