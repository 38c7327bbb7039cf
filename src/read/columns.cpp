#include "read/columns.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "read/limits.hpp"

namespace sleuth::read {
namespace {

/// Exact counts cost little in a small table. In a large one the counters must stay small enough for the cache.
std::size_t exact_distinct_up_to(std::uint64_t size, std::size_t columns) {
  constexpr std::uint64_t small_table = 16 << 20;
  if (size <= small_table) return 1 << 18;
  return columns <= 1024 ? 1 << 12 : 1 << 10;
}

}  // namespace

Columns::Columns(const Settings& settings, const Source& first, std::uint64_t size)
    : settings_(settings), first_(first), size_(size) {}

std::vector<Columns::Column*> Columns::match(std::span<const layout::Heading> headings, std::size_t block) {
  std::vector<Column*> matched;
  matched.reserve(headings.size());
  const std::scoped_lock lock(mutex_);
  for (const layout::Heading& heading : headings) {
    Column*& column = by_key_[heading.name.empty() ? "." + heading.header : heading.name];
    if (column == nullptr) {
      if (by_key_.size() > limits::columns) throw limits::too_many_columns(first_.name);
      const layout::Heading named{heading.name.empty() ? base::snake_case(heading.header) : heading.name,
                                  heading.header};
      infer::Context context = settings_.context_for(named);
      context.has_semicolons = first_.delimiter == ';';
      context.has_commas = first_.delimiter == ',';
      column = &columns_.emplace_back(columns_.size(), named, context,
                                      exact_distinct_up_to(size_, first_.names_cells ? 0 : headings.size()));
    }
    if (const std::pair seen(block, matched.size()); seen < column->first_seen) {
      column->first_seen = seen;
      column->heading.header = heading.header;
    }
    matched.push_back(column);
  }
  return matched;
}

Columns::Column& Columns::add_last(const std::string& name) {
  return columns_.emplace_back(columns_.size(), layout::Heading{name, name},
                               infer::Context{.forced = infer::Forced::text}, exact_distinct_up_to(0, 1));
}

void Columns::share_conventions() {
  std::vector<infer::Evidence> evidence;
  evidence.reserve(columns_.size());
  for (const Column& column : columns_) evidence.push_back(column.typer.evidence());
  infer::Context shared;
  shared.learn_from(evidence);
  for (Column& column : columns_) column.typer.learn_from(shared);
}

std::vector<const Columns::Column*> Columns::in_order() const {
  std::vector<const Column*> ordered;
  ordered.reserve(columns_.size());
  for (const Column& column : columns_) ordered.push_back(&column);
  std::ranges::sort(ordered, {}, &Column::first_seen);
  return ordered;
}

}  // namespace sleuth::read
