#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "table/blocks.hpp"
#include "table/scratch_file.hpp"

namespace sleuth::table {

/// Where the chunks of one block were written. A column with no offset, or a zero one, has no values in the block.
struct BlockPlaces {
  std::size_t rows = 0;
  std::vector<std::uint64_t> offsets;
};

/// Writes a block file. Chunks may be appended from many threads, in any order, and need not all be used.
class Writer {
 public:
  /// As `ScratchFile`.
  Writer(std::uint64_t expected_size, const std::filesystem::path& folder);

  /// Returns the offset of the first of `chunks`, which a Packer made.
  std::uint64_t append(std::string_view chunks) { return file_.append(chunks); }

  /// Ends the file with those of `blocks` that have rows. `columns` picks and orders their offsets. `source` is
  /// as for `Blocks`.
  [[nodiscard]] std::shared_ptr<const Blocks> finish(std::span<const BlockPlaces> blocks,
                                                     std::span<const std::size_t> columns, base::Fd source = {});

 private:
  ScratchFile file_;
};

}  // namespace sleuth::table
