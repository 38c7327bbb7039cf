#include "engine/worker/column_reader.hpp"

#include <algorithm>
#include <span>

#include "engine/worker/stored.hpp"

namespace sleuth::engine::worker {
namespace {

template <class Value>
std::span<Value> values_of(const duckdb::Vector& vector, std::size_t count) {
  return {reinterpret_cast<Value*>(vector.GetData()), count};
}

/// The chunk's texts, after a missing one.
duckdb::buffer_ptr<duckdb::VectorChildBuffer> list_of(const table::Chunk& chunk) {
  const std::size_t size = chunk.listed_count() + 1;
  auto list = duckdb::DictionaryVector::CreateReusableDictionary(duckdb::LogicalType::VARCHAR, size);
  const auto strings = values_of<duckdb_string_t>(list->data, size);
  for (std::size_t i = 1; i < size; ++i) strings[i] = pointing_at(chunk.listed(i - 1));
  strings[0] = strings[1];  // An expression may be run on the whole list, so it holds only real values.
  if (chunk.has_nulls()) duckdb::FlatVector::SetNull(list->data, 0, true);
  return list;
}

}  // namespace

void ColumnReader::open(std::size_t block) {
  if (chunk_ && block == block_) return;
  chunk_ = blocks_.checked_chunk(block, column_);
  block_ = block;
  list_ = chunk_->listed_count() > 0 ? list_of(*chunk_) : nullptr;
}

void ColumnReader::read(const Batch& batch, duckdb::Vector& vector) {
  const auto [block, first, count] = batch;
  open(block);
  if (list_) {
    duckdb::SelectionVector picks(count);
    chunk_->read_positions(first, {picks.data(), count});
    return vector.Dictionary(list_, picks);
  }
  if (chunk_->has_nulls()) {
    duckdb::ValidityMask& validity = duckdb::FlatVector::Validity(vector);
    validity.EnsureWritable();
    chunk_->read_validity(first, {validity.GetData(), table::format::validity_words(count)});
  }
  switch (kind_) {
    using enum table::Kind;
    case boolean:
      return chunk_->read(first, values_of<bool>(vector, count));
    case date:
      return chunk_->read(first, values_of<std::int32_t>(vector, count));
    case real:
      return chunk_->read(first, values_of<double>(vector, count));
    case integer:
    case decimal:
    case timestamp:
    case time:
      return chunk_->read(first, values_of<std::int64_t>(vector, count));
    default:
      texts_.resize(count);
      chunk_->read(first, std::span(texts_));
      std::ranges::transform(texts_, values_of<duckdb_string_t>(vector, count).begin(), pointing_at);
  }
}

}  // namespace sleuth::engine::worker
