#include "table/blocks.hpp"

#include <sys/mman.h>
#include <sys/stat.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <type_traits>

#include "base/error.hpp"
#include "table/excerpts.hpp"

namespace sleuth::table {
namespace {

using format::Packing;

template <class Value>
Value from_bits(std::uint64_t bits) {
  if constexpr (std::is_same_v<Value, double>) {
    return std::bit_cast<double>(bits);
  } else {
    return static_cast<Value>(bits);
  }
}

std::size_t present_before(const std::uint64_t* validity, std::size_t row) {
  std::size_t count = 0;
  for (std::size_t word = 0; word < row / 64; ++word) count += std::popcount(validity[word]);
  return row % 64 == 0 ? count : count + std::popcount(validity[row / 64] << (64 - row % 64));
}

std::string_view text_among(const char* texts, std::size_t count, std::size_t position) {
  const auto* offsets = reinterpret_cast<const std::uint32_t*>(texts);
  return {reinterpret_cast<const char*>(offsets + count + 1) + offsets[position],
          offsets[position + 1] - offsets[position]};
}

base::Error damaged() { return base::Error("a cached table is damaged", "run `sleuth cache clear`"); }

}  // namespace

Chunk::Chunk(const char* bytes, std::size_t rows, int source)
    : header_(reinterpret_cast<const format::ChunkHeader*>(bytes)),
      validity_(reinterpret_cast<const std::uint64_t*>(header_ + 1)),
      values_(reinterpret_cast<const char*>(validity_)),
      rows_(rows),
      source_(source) {
  if (has_nulls() && header_->packing != Packing::missing) values_ += 8 * format::validity_words(rows);
}

bool Chunk::has_nulls() const { return header_->present < rows_; }

Chunk Chunk::without_nulls() const {
  Chunk present = *this;
  present.rows_ = header_->present;
  return present;
}

void Chunk::read_validity(std::size_t first, std::span<std::uint64_t> out) const {
  std::ranges::fill(out, has_nulls() ? 0 : ~0ULL);
  if (!has_nulls() || header_->packing == Packing::missing) return;
  std::copy_n(validity_ + first / 64, std::min(out.size(), format::validity_words(rows_) - first / 64), out.begin());
}

/// Only the values that are present are stored; `fetch` gives the one at an index among those.
template <class Value, class Fetch>
void Chunk::spread(std::size_t first, std::span<Value> out, Fetch fetch) const {
  if (!has_nulls()) {
    for (std::size_t i = 0; i < out.size(); ++i) out[i] = fetch(first + i);
  } else if (header_->packing == Packing::missing) {
    std::ranges::fill(out, Value{});
  } else {
    std::size_t next = present_before(validity_, first);
    for (std::size_t i = 0, row = first; i < out.size(); ++i, ++row) {
      out[i] = (validity_[row / 64] >> (row % 64) & 1) != 0 ? fetch(next++) : Value{};
    }
  }
}

template <class Value>
void Chunk::read_numbers(std::size_t first, std::span<Value> out) const {
  const auto base = static_cast<std::uint64_t>(header_->base);
  const auto unpack = [&]<class Packed>(Packed) {
    const auto* packed = reinterpret_cast<const Packed*>(values_);
    spread(first, out, [=](std::size_t i) { return from_bits<Value>(base + packed[i]); });
  };
  switch (header_->width) {
    case 1:
      return unpack(std::uint8_t{});
    case 2:
      return unpack(std::uint16_t{});
    case 4:
      return unpack(std::uint32_t{});
    default:
      return unpack(std::uint64_t{});
  }
}

void Chunk::read(std::size_t first, std::span<std::int64_t> out) const { read_numbers(first, out); }
void Chunk::read(std::size_t first, std::span<std::int32_t> out) const { read_numbers(first, out); }
void Chunk::read(std::size_t first, std::span<double> out) const { read_numbers(first, out); }
void Chunk::read(std::size_t first, std::span<bool> out) const { read_numbers(first, out); }

void Chunk::read_excerpts(std::size_t first, std::span<std::string_view> out) const {
  const auto* all = reinterpret_cast<const format::Excerpts*>(values_);
  const std::span excerpts(reinterpret_cast<const format::Excerpt*>(all + 1), header_->present);
  if (!passage_) passage_ = read_passage(source_, header_->base, *all, excerpts);
  spread(first, out,
         [&](std::size_t i) { return std::string_view(passage_.get() + excerpts[i].start, excerpts[i].size); });
}

void Chunk::read(std::size_t first, std::span<std::string_view> out) const {
  if (is_left_in_source()) return read_excerpts(first, out);
  const auto* codes = reinterpret_cast<const std::uint8_t*>(values_);
  if (header_->packing == Packing::dictionary)
    return spread(first, out, [&](std::size_t i) { return listed(codes[i]); });
  spread(first, out, [at = values_, count = header_->present](std::size_t i) { return text_among(at, count, i); });
}

std::string_view Chunk::listed(std::size_t position) const {
  return text_among(values_ + format::aligned(header_->present), header_->entries, position);
}

void Chunk::read_positions(std::size_t first, std::span<std::uint32_t> out) const {
  spread(first, out, [codes = reinterpret_cast<const std::uint8_t*>(values_)](std::size_t i) { return codes[i] + 1U; });
}

Blocks::Blocks(base::Fd file, base::Fd source) : file_(std::move(file)), source_(std::move(source)) {
  struct stat status{};
  if (::fstat(file_.get(), &status) != 0) throw base::system_error("cannot open a table's columns");
  const auto size = static_cast<std::size_t>(status.st_size);
  void* start = ::mmap(nullptr, size, PROT_READ, MAP_SHARED, file_.get(), 0);
  if (start == MAP_FAILED) throw base::system_error("cannot map a table's columns");
  mapping_ = {static_cast<const char*>(start), [start, size](const char*) { ::munmap(start, size); }};

  const std::size_t before_trailer = size - std::min(size, sizeof trailer_);
  std::memcpy(&trailer_, mapping_.get() + before_trailer, size - before_trailer);
  const std::size_t directory_size = 8 * trailer_.block_count * (trailer_.column_count + 1);
  if (trailer_.magic != format::Trailer::expected_magic || before_trailer == 0 || directory_size > before_trailer ||
      trailer_.checksum != format::checksum({mapping_.get() + before_trailer - directory_size, directory_size})) {
    throw damaged();
  }
  directory_ = reinterpret_cast<const std::uint64_t*>(mapping_.get() + before_trailer - directory_size);
}

int Blocks::descriptor() const { return file_.get(); }

std::size_t Blocks::block_count() const { return trailer_.block_count; }

std::size_t Blocks::rows_in(std::size_t block) const { return directory_[block * (trailer_.column_count + 1)]; }

const char* Blocks::seal_of(std::size_t block, std::size_t column) const {
  return mapping_.get() + directory_[block * (trailer_.column_count + 1) + 1 + column];
}

Chunk Blocks::chunk(std::size_t block, std::size_t column) const {
  return {seal_of(block, column) + sizeof(format::Seal), rows_in(block), source_.get()};
}

Chunk Blocks::checked_chunk(std::size_t block, std::size_t column) const {
  const auto* seal = reinterpret_cast<const format::Seal*>(seal_of(block, column));
  const std::string_view rest(reinterpret_cast<const char*>(seal + 1), reinterpret_cast<const char*>(directory_));
  if (seal->size == 0 || format::checksum(rest.substr(0, seal->size)) != seal->checksum) throw damaged();
  return chunk(block, column);
}

}  // namespace sleuth::table
