#include "engine/worker/sieve.hpp"

#include <mutex>

namespace sleuth::engine::worker {
namespace {

using duckdb::TableFilter;
using duckdb::TableFilterType;

/// What a row must beat to be among the top few, if that is the filter. It tightens as the query runs.
duckdb::DynamicFilterData* threshold_of(const TableFilter& filter) {
  if (filter.filter_type != TableFilterType::OPTIONAL_FILTER) return nullptr;
  const TableFilter& test = *filter.Cast<duckdb::OptionalFilter>().child_filter;
  if (test.filter_type != TableFilterType::DYNAMIC_FILTER) return nullptr;
  return test.Cast<duckdb::DynamicFilter>().filter_data.get();
}

}  // namespace

Sieve::Sieve(duckdb::ClientContext& context, const TableFilter& filter)
    : filter_(&filter), state_(duckdb::TableFilterState::Initialize(context, filter)) {}

std::vector<Sieve> Sieve::all_of(duckdb::ClientContext& context, const TableFilter& filter) {
  std::vector<Sieve> sieves;
  if (filter.filter_type == TableFilterType::CONJUNCTION_AND) {
    for (const auto& part : filter.Cast<duckdb::ConjunctionAndFilter>().child_filters)
      sieves.append_range(all_of(context, *part) | std::views::as_rvalue);
  } else {
    sieves.push_back({context, filter});
  }
  return sieves;
}

void Sieve::test_each(duckdb::Vector& values, std::size_t count, Kept& kept) const {
  duckdb::unique_ptr<TableFilter> for_now;
  if (auto* threshold = threshold_of(*filter_); threshold != nullptr && threshold->initialized) {
    const std::scoped_lock lock(threshold->lock);
    for_now = threshold->filter->Copy();
  }
  duckdb::UnifiedVectorFormat format;
  values.ToUnifiedFormat(count, format);
  duckdb::ColumnSegment::FilterSelection(kept.rows, values, format, for_now ? *for_now : *filter_, *state_, count,
                                         kept.count);
}

void Sieve::sift(duckdb::Vector& values, std::size_t count, Kept& kept) {
  using duckdb::DictionaryVector;
  if (values.GetVectorType() != duckdb::VectorType::DICTIONARY_VECTOR) return test_each(values, count, kept);
  if (DictionaryVector::DictionaryId(values) != list_id_) {
    list_id_ = DictionaryVector::DictionaryId(values);
    passes_.assign(DictionaryVector::DictionarySize(values).GetIndex(), 0);
    Kept texts{.count = passes_.size()};
    test_each(DictionaryVector::Child(values), passes_.size(), texts);
    for (std::size_t i = 0; i < texts.count; ++i) passes_[texts.rows.get_index(i)] = 1;
  }
  const duckdb::sel_t* picks = DictionaryVector::SelVector(values).data();
  const std::uint8_t* passes = passes_.data();
  duckdb::SelectionVector passed(kept.count);
  duckdb::sel_t* out = passed.data();
  for (std::size_t i = 0, end = kept.count; i < end; ++i) {
    const auto row = static_cast<duckdb::sel_t>(kept.rows.get_index(i));
    *out = row;
    out += passes[picks[row]];
  }
  kept.count = static_cast<duckdb::idx_t>(out - passed.data());
  kept.rows.Initialize(passed);
}

}  // namespace sleuth::engine::worker
