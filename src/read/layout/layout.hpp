// Where the table is among a source's rows, and what its columns are called.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "read/layout/row.hpp"
#include "read/options.hpp"
#include "read/source.hpp"
#include "table/table.hpp"

namespace sleuth::read::layout {

struct Heading {
  std::string name;    // Unique in its source, unless the source names its own cells.
  std::string header;  // As written.
};

struct Layout {
  std::size_t first_block = 0;
  std::size_t first_row = 0;  // Of data, in that block.
  std::size_t last_block = 0;
  std::size_t end_row = ~0UZ;  // In that block, if another table follows.
  bool may_hold_more = false;  // Its blocks have yet to be searched for other tables.
  std::size_t first_column = 0;
  std::size_t width = 0;  // A row with a value beyond this many cells is too wide.

  std::vector<Heading> headings;
  Profile profile;
  std::vector<std::vector<std::string>> page_tops;  // The header's and titles' rows, which a report may repeat.
  bool has_header = false;
  bool has_comments = false;  // Lines that start with #.
  bool is_double_spaced = false;
  bool keeps_all_rows = false;  // But for blank ones, as the user asked.
  std::vector<table::Note> notes;

  [[nodiscard]] Heading heading(std::size_t column) const;
};

/// The layout of the table that `rows`, which are not none, begin. The caller says which blocks it is in.
[[nodiscard]] Layout layout_of(const Source& source, Rows rows, const Options& options);

}  // namespace sleuth::read::layout
