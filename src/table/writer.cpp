#include "table/writer.hpp"

#include "table/format.hpp"
#include "table/packer.hpp"

namespace sleuth::table {
namespace {

template <class Item>
std::string_view bytes_of(const Item* items, std::size_t count = 1) {
  return {reinterpret_cast<const char*>(items), count * sizeof(Item)};
}

}  // namespace

Writer::Writer(std::uint64_t expected_size, const std::filesystem::path& folder) : file_(expected_size, folder) {
  Packer all_missing;
  all_missing.pack({});
  file_.append(all_missing.bytes());
}

std::shared_ptr<const Blocks> Writer::finish(std::span<const BlockPlaces> blocks, std::span<const std::size_t> columns,
                                             base::Fd source) {
  format::Trailer trailer{.column_count = columns.size()};
  std::vector<std::uint64_t> directory;
  for (const BlockPlaces& block : blocks) {
    if (block.rows == 0) continue;
    ++trailer.block_count;
    directory.push_back(block.rows);
    for (const std::size_t column : columns) {
      directory.push_back(column < block.offsets.size() ? block.offsets[column] : 0);
    }
  }
  const std::string_view listing = bytes_of(directory.data(), directory.size());
  trailer.checksum = format::checksum(listing);
  file_.append(listing);
  file_.append(bytes_of(&trailer));
  return std::make_shared<const Blocks>(file_.release(), std::move(source));
}

}  // namespace sleuth::table
