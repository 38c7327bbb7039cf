#include "read/conversion.hpp"

#include <algorithm>
#include <format>
#include <numeric>
#include <set>
#include <utility>

#include "base/names.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "infer/spellings.hpp"
#include "infer/strays.hpp"

namespace sleuth::read {
namespace {

/// A row's label is among its first few cells of text.
constexpr std::size_t columns_searched_for_labels = 8;

std::uint64_t size_of(std::span<const Job> jobs) {
  std::uint64_t size = 0;
  for (const Job& job : jobs) size += job.part->source->size / job.part->source->block_count();
  return size;
}

std::vector<layout::Heading> headings_of(const Part& part, const Batch& batch, std::size_t width) {
  std::vector<layout::Heading> headings;
  for (const std::string& name : batch.names()) headings.push_back({.header = name});
  width = std::max(width, part.layout.first_column + part.layout.headings.size());
  while (headings.size() < width) headings.push_back(part.layout.heading(headings.size()));
  return headings;
}

/// Where a chunk's few distinct values are listed, they are quicker to look through than its cells.
bool may_hold_label(const table::Digest& digest) {
  std::vector<Cell> distinct;
  distinct.reserve(digest.entries.size());
  for (const auto& entry : digest.entries)
    distinct.push_back({entry.text.begin(), static_cast<std::uint32_t>(entry.text.size())});
  std::vector<layout::LabelledRow> found;
  layout::find_labels(distinct, found);
  return distinct.empty() || !found.empty();
}

/// Whether a read of every column could find a label. That looks only at text, which any cell may make of its column.
bool may_have_labels(std::span<Columns::Column* const> columns, Batch& batch, std::span<const std::uint32_t> rows,
                     std::span<Cell> cells) {
  std::vector<layout::LabelledRow> found;
  std::uint64_t worded = 0;
  for (std::size_t slot = 0, texts = 0; slot < columns.size() && texts < columns_searched_for_labels; ++slot) {
    worded = slot % 64 == 0 ? batch.worded_columns(slot) : worded >> 1;
    if ((worded & 1) == 0) continue;
    batch.gather_short(slot, rows, cells, layout::longest_label);
    layout::find_labels(cells, found);
    const auto first = std::ranges::find_if_not(cells, &Cell::empty);
    if (first != cells.end() && infer::makes_text(*first, columns[slot]->typer.context())) ++texts;
  }
  return !found.empty();
}

/// The paths of the objects that have keys in `columns`.
std::set<std::string_view> parents_of(std::span<const Columns::Column* const> columns) {
  std::set<std::string_view> parents;
  for (const Columns::Column* column : columns) {
    const std::string_view path = column->heading.header;
    for (auto dot = path.find('.'); dot != std::string_view::npos; dot = path.find('.', dot + 1))
      parents.insert(path.substr(0, dot));
  }
  return parents;
}

}  // namespace

struct Conversion::Worker {
  const Part* part = nullptr;
  std::shared_ptr<Batch> batch;
  layout::Selection selection;
  std::vector<Columns::Column*> columns;  // Of its latest block, if that was from `part`.
  std::vector<Cell> cells;
  infer::Workspace workspace;
};

Conversion::Conversion(std::span<Job> jobs, const Settings& settings, const Wanted& wanted, const Watch& watch)
    : jobs_(jobs),
      settings_(settings),
      watch_(watch),
      size_(size_of(jobs)),
      columns_(settings, wanted, *jobs[0].part->source, size_),
      source_column_(settings.options.source_column ? &columns_.add_last("source_file") : nullptr),
      writer_(size_, settings.column_folder),
      places_(jobs.size()),
      versions_(jobs.size()) {}

table::Table Conversion::run() {
  std::vector<std::size_t> all(jobs_.size());
  std::ranges::iota(all, 0UZ);
  for (std::vector<std::size_t> jobs = all; !jobs.empty(); jobs = stale_jobs()) {
    pass(jobs);
    if (columns_.lacks_neighbours()) {
      columns_.want_all();
      pass(all);
    }
    columns_.share_conventions();
  }
  return finish();
}

void Conversion::pass(std::span<const std::size_t> jobs) {
  std::vector<Worker> workers(base::workers_for(jobs.size()));
  workers[0].part = jobs_[0].part->first_batch ? jobs_[0].part : nullptr;
  workers[0].batch = jobs_[0].part->first_batch;
  std::mutex progress_mutex;
  std::size_t done = 0;
  base::in_parallel(jobs.size(), watch_.stop, [&](std::size_t index, std::size_t worker) {
    convert(jobs[index], workers[worker]);
    if (!watch_.progress) return;
    const std::scoped_lock lock(progress_mutex);
    watch_.progress(jobs_[jobs[index]].part->source->name, size_ * ++done / jobs.size(), size_);
  });
}

void Conversion::select(Job& job, Worker& worker) const {
  const Part& part = *job.part;
  if (std::exchange(worker.part, &part) != &part) {
    worker.batch = part.source->batch();
    worker.columns.clear();
  }
  worker.batch->load(job.block);
  layout::select_rows(*part.source, part.layout, *worker.batch, job.block, job.is_last, worker.selection);
  job.findings = worker.selection.findings;
  auto& rows = worker.selection.rows;
  for (const std::uint32_t total : job.left_out) {
    if (total < rows.size()) rows[total] = ~0U;
  }
  if (!job.left_out.empty()) std::erase(rows, ~0U);
}

void Conversion::match_columns(std::size_t index, Worker& worker) {
  const Part& part = *jobs_[index].part;
  if (part.source->names_cells || worker.columns.empty() || worker.columns.size() < worker.selection.width)
    worker.columns = columns_.match(headings_of(part, *worker.batch, worker.selection.width), index);
}

void Conversion::convert(std::size_t index, Worker& worker) {
  Job& job = jobs_[index];
  select(job, worker);
  const Source& source = *job.part->source;
  const auto& rows = worker.selection.rows;
  match_columns(index, worker);
  const auto columns = std::span(worker.columns).first(worker.selection.width);
  auto& [row_count, offsets] = places_[index];
  auto& versions = versions_[index];
  const bool is_first_time = versions.empty();
  row_count = rows.size();
  if (rows.empty()) return;

  const auto cells = table::room_for(worker.cells, rows.size());
  const bool seeks_labels = is_first_time && !source.names_cells && !settings_.options.keep_totals;
  const bool is_whole = std::ranges::all_of(columns, &Columns::Column::is_wanted);
  if (seeks_labels && !is_whole && may_have_labels(columns, *worker.batch, rows, cells)) throw NeedsAllColumns();

  table::Packer& packer = worker.workspace.packer;
  packer.clear();
  std::vector<std::size_t> packed;
  const auto add = [&](Columns::Column& column, const auto& fill_cells) {
    versions.resize(std::max(versions.size(), column.id + 1));
    offsets.resize(versions.size());
    if (!column.is_wanted || versions[column.id] == column.typer.version()) return;
    fill_cells();
    const bool may_excerpt = settings_.excerpted && &column != source_column_;
    worker.workspace.values.passage = may_excerpt ? worker.batch->passage() : table::Passage{};
    offsets[column.id] = packer.bytes().size();
    versions[column.id] = column.typer.add(cells, worker.workspace);
    packed.push_back(column.id);
  };
  for (std::size_t slot = 0, searched = 0; slot < columns.size(); ++slot) {
    add(*columns[slot], [&] { worker.batch->gather(slot, rows, cells); });
    const table::Values& values = worker.workspace.values;
    if (seeks_labels && is_whole && values.holds_text() && values.present > 0 &&
        searched++ < columns_searched_for_labels && may_hold_label(worker.workspace.digest)) {
      layout::find_labels(cells, job.labelled);
    }
  }
  if (source_column_ != nullptr) {
    const std::string name = base::utf8(base::code_points(source.name));
    const std::string padded = name + std::string(table::text_padding, '\0');
    add(*source_column_,
        [&] { std::ranges::fill(cells, Cell{padded.data(), static_cast<std::uint32_t>(name.size())}); });
  }
  const std::uint64_t start = writer_.append(packer.bytes());
  for (const std::size_t id : packed) offsets[id] += start;
}

std::vector<std::size_t> Conversion::stale_jobs() const {
  std::vector<std::size_t> stale;
  for (std::size_t job = 0; job < versions_.size(); ++job) {
    const auto& versions = versions_[job];
    std::size_t id = 0;
    while (id < versions.size() && (versions[id] == 0 || versions[id] == columns_[id].typer.version())) ++id;
    if (id < versions.size()) stale.push_back(job);
  }
  return stale;
}

table::Table Conversion::finish() {
  table::Table table;
  for (const table::BlockPlaces& block : places_) table.row_count += block.rows;
  const auto ordered = columns_.in_order();
  const auto parents = jobs_[0].part->source->names_cells ? parents_of(ordered) : std::set<std::string_view>();
  std::vector<std::size_t> ids;
  std::vector<std::string> names;
  for (const Columns::Column* column : ordered) {
    if (!column->is_wanted) {
      table.unread.push_back({.name = column->heading.name, .header = column->heading.header});
      continue;
    }
    table::Column typed = column->typer.column(table.row_count);
    typed.header = column->heading.header;
    const bool is_empty = typed.stats.null_count == table.row_count;
    if (is_empty && (typed.header.empty() || parents.contains(typed.header))) continue;
    ids.push_back(column->id);
    names.push_back(column->heading.name.empty() ? std::format("column_{}", ids.size()) : column->heading.name);
    table.columns.push_back(std::move(typed));
  }
  names = base::made_unique(std::move(names));
  table.blocks = writer_.finish(places_, ids, settings_.excerpted ? settings_.excerpted->reopened() : base::Fd());
  for (std::size_t i = 0; i < ids.size(); ++i) {
    table::Column& column = table.columns[i];
    const infer::ColumnTyper& typer = columns_[ids[i]].typer;
    column.name = names[i];
    column.stats.samples = table::first_values(*table.blocks, i, column);
    for (table::Note& note : typer.notes(column.name)) table.notes.push_back(std::move(note));
    if (column.type.kind != table::Kind::text) continue;
    if (auto note = infer::explain_text(table, i, typer.context())) table.notes.push_back(std::move(*note));
    if (auto note = infer::note_spellings(column)) table.notes.push_back(std::move(*note));
  }
  return table;
}

}  // namespace sleuth::read
