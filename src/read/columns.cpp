#include "read/columns.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "read/limits.hpp"

namespace sleuth::read {
namespace {

constexpr std::uint64_t small_table = 16 << 20;

}  // namespace

Columns::Columns(const Settings& settings, Wanted wanted, const Source& first, std::uint64_t size)
    : settings_(settings), wanted_(std::move(wanted)), first_(first), size_(size) {}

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
      column = &columns_.emplace_back(
          columns_.size(), named, context,
          table::exact_distinct_up_to(size_ <= small_table, first_.names_cells ? 0 : headings.size()));
      column->is_wanted = wanted_.includes(named.name, named.header);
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
                               infer::Context{.forced = infer::Forced::text}, table::exact_distinct_up_to(true, 1));
}

bool Columns::lacks_neighbours() const {
  return !std::ranges::all_of(columns_, &Column::is_wanted) && std::ranges::any_of(columns_, [](const Column& column) {
    return column.is_wanted && infer::heeds_neighbours(column.typer.evidence(), column.typer.context());
  });
}

void Columns::want_all() {
  for (Column& column : columns_) column.is_wanted = true;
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
