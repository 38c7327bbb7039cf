#include "read/load.hpp"

#include <fcntl.h>
#include <sys/resource.h>

#include <algorithm>
#include <format>
#include <map>

#include "base/error.hpp"
#include "base/names.hpp"
#include "base/text.hpp"
#include "read/assemble.hpp"
#include "read/cache/folder.hpp"
#include "read/cache/slot.hpp"
#include "read/formats.hpp"
#include "read/grouping.hpp"
#include "read/input/open.hpp"
#include "read/layout/tables.hpp"

namespace sleuth::read {
namespace {

using table::Table;

constexpr std::uint64_t least_excerpted = 32'000'000;

struct File {
  FileName name;
  std::uint64_t size = 0;  // As it is stored.
  Bytes content;

  [[nodiscard]] bool is_copy() const { return content.is_copy(); }
};

/// Every file of an input stays open until it has been read, as its bytes may be needed twice.
void allow_many_open_files() {
  rlimit limit{};
  if (::getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  ::setrlimit(RLIMIT_NOFILE, &limit);
}

std::filesystem::path copy_into(const base::TempFolder& folder, const File& file, std::size_t number) {
  constexpr std::size_t step = 1 << 20;
  const std::filesystem::path path = folder.path() / std::format("{}.parquet", number);
  base::AtomicFile copy(path, 0600);
  for (std::uint64_t at = 0; at < file.content.size(); at += step) copy.write(file.content.read(at, step));
  copy.commit();
  return path;
}

std::vector<std::string> shape_of(const layout::Layout& layout, std::span<const std::string> keys) {
  std::vector<std::string> names(keys.begin(), keys.end());
  for (const layout::Heading& heading : layout.headings) {
    if (!heading.header.empty() || !layout.has_header) names.push_back(heading.name);
  }
  std::ranges::sort(names);
  return names;
}

std::vector<Part> split_parts(std::span<const Part> parts, const StackedTables& stacked) {
  std::vector<Part> split;
  for (const Part& part : parts) {
    const auto found = stacked.layouts.find(part.source.get());
    if (found == stacked.layouts.end()) {
      split.push_back(part);
      continue;
    }
    for (const layout::Layout& layout : found->second)
      split.push_back({part.source, layout, part.file, shape_of(layout, {})});
  }
  return split;
}

std::string name_for(std::span<const File* const> files) {
  std::vector<std::string> paths;
  paths.reserve(files.size());
  for (const File* file : files) paths.push_back(file->name.shown);
  return name_for_files(paths);
}

/// The files of one path, glob or folder, and the tables that they make.
class Input {
 public:
  Input(std::string given, std::span<const FileName> listing, Settings settings, const Watch& watch)
      : given_(std::move(given)), settings_(std::move(settings)), watch_(watch) {
    if (listing.size() > 100) allow_many_open_files();
    for (const FileName& name : listing) {
      base::throw_if_cancelled(watch.stop);
      const Bytes stored = open_file(name, watch);
      const Bytes content = unpacked(stored, watch);
      (is_parquet(content) ? parquet_files_ : files_).push_back({name, stored.size(), content});
    }
    if (listing.size() == 1 && !files_.empty() && !files_[0].is_copy() && files_[0].size >= least_excerpted)
      settings_.excerpted = files_[0].content;
  }

  /// Their values are written in `folder`, if one is given.
  std::vector<Table> tables(const Wanted& wanted, std::filesystem::path folder = {}) {
    // What had to be unpacked would have to be so again for the other columns.
    wanted_ = std::ranges::any_of(files_, &File::is_copy) ? Wanted() : wanted;
    settings_.column_folder = std::move(folder);
    std::vector<Table> tables;
    try {
      tables = read_tables(Look::at_start);
    } catch (const NotUtf8&) {
      tables = read_tables(Look::at_all);
    }
    for (const File& file : files_) file.content.check_unchanged();
    add_parquet_tables(tables);
    if (!tables.empty()) return tables;
    throw base::Error(std::format("{} {}", given_ == "-" ? "standard input" : given_,
                                  files_[0].size == 0 ? "is empty" : "holds no data"),
                      "give a file that has a table in it");
  }

 private:
  std::vector<Part> find_parts(Look look) {
    std::vector<Part> parts;
    for (std::size_t file = 0; file < files_.size(); ++file) {
      base::throw_if_cancelled(watch_.stop);
      for (const auto& source : open_sources(files_[file].content, settings_, look, watch_)) {
        const std::shared_ptr<Batch> batch = source->batch();
        for (layout::Layout& layout : layout::find_layouts(*source, *batch, settings_.options)) {
          std::vector<std::string> names = shape_of(layout, batch->names());
          parts.push_back({source, std::move(layout), file, std::move(names), parts.empty() ? batch : nullptr});
        }
      }
    }
    return parts;
  }

  std::vector<Table> read_tables(Look look) {
    for (std::vector<Part> parts = find_parts(look);;) {
      try {
        return tables_of(parts);
      } catch (const StackedTables& stacked) {
        parts = split_parts(parts, stacked);
      }
    }
  }

  std::vector<Table> tables_of(std::vector<Part> parts) {
    std::map<std::size_t, std::size_t> parts_in_file;
    for (const Part& part : parts) ++parts_in_file[part.file];
    std::vector<Table> tables;
    for (const std::vector<Part>& group : group_by_shape(std::move(parts))) {
      const Source& first = *group[0].source;
      std::vector<const File*> files;
      files.reserve(group.size());
      for (const Part& part : group) files.push_back(&files_[part.file]);
      Table table = assemble(group, settings_, wanted_.of_table(name_for(files)), watch_);
      if (table.columns.empty()) continue;
      label(table, files, first.format);
      table.sheet = first.sheet;
      const std::string sheet_name = base::snake_case(first.sheet);
      if (parts_in_file[group[0].file] > 1 && !sheet_name.empty()) table.name = sheet_name;
      const auto differs = std::ranges::find_if(group, [&](const Part& part) { return part.names != group[0].names; });
      if (differs != group.end() && !first.names_cells) {
        table.notes.push_back(
            {std::format("{} and {} differ in some columns; a file's rows have missing values in those it lacks",
                         first.name, differs->source->name)});
      }
      tables.push_back(std::move(table));
    }
    return tables;
  }

  /// Only the engine knows their columns, so Parquet files go together unless their names say that they are unrelated.
  void add_parquet_tables(std::vector<Table>& tables) const {
    const bool is_glob = given_.find_first_of("*?[{") != std::string::npos;
    std::map<std::string, std::vector<const File*>> series;
    for (const File& file : parquet_files_) {
      const std::string& path = file.name.shown;
      const bool is_partition = path.contains('=') || series_of(path).starts_with("part");
      series[is_glob || is_partition ? "" : series_of(path)].push_back(&file);
    }
    for (const auto& [name, files] : series) {
      Table& table = tables.emplace_back(Table{.wants_source_column = settings_.options.source_column});
      label(table, files, "parquet");
      if (std::ranges::none_of(files, &File::is_copy)) continue;
      const auto folder = std::make_shared<base::TempFolder>();
      table.spool = folder;
      table.files.clear();
      for (const File* file : files)
        table.files.push_back(file->is_copy() ? copy_into(*folder, *file, table.files.size()) : file->name.canonical);
    }
  }

  void label(Table& table, std::span<const File* const> files, const std::string& format) const {
    for (const File* file : files) {
      table.size_bytes += file->size;
      if (!file->name.canonical.empty()) table.files.push_back(file->name.canonical);
    }
    table.name = name_for(files);
    table.path = files.size() == 1 && files_.size() + parquet_files_.size() > 1 ? files[0]->name.shown : given_;
    table.format = format;
  }

  std::string given_;
  Settings settings_;
  Wanted wanted_;
  const Watch& watch_;
  std::vector<File> files_;
  std::vector<File> parquet_files_;
};

bool has_all(std::span<const Table> tables, const Wanted& wanted) {
  return std::ranges::all_of(tables, [&](const Table& table) {
    const Wanted own = wanted.of_table(table.name);
    return std::ranges::none_of(table.unread,
                                [&](const table::Column& column) { return own.includes(column.name, column.header); });
  });
}

/// So that a call says the same whether or not the other columns have been read.
void drop_unwanted_notes(Table& table, const Wanted& wanted) {
  std::erase_if(table.notes, [&](const table::Note& note) {
    const auto column = std::ranges::find(table.columns, note.column, &table::Column::name);
    return column != table.columns.end() && !wanted.includes(column->name, column->header);
  });
}

/// What to read when the cache lacks some wanted column. All of them, so that no call need read again, unless that is
/// many more than are needed.
Wanted widened(Wanted wanted, std::span<const Table> cached) {
  constexpr std::size_t many_unread = 16;
  for (const Table& table : cached) {
    if (table.unread.size() < std::max(many_unread, table.columns.size())) return {};
    for (const table::Column& column : table.columns) wanted = wanted.with(column.name);
  }
  return wanted;
}

std::vector<Table> large_tables(const std::string& given, std::span<const FileName> listing, const Settings& settings,
                                const Watch& watch, Caching caching, Wanted wanted) {
  const auto slot = cache::Slot::of(given, listing, settings.options, caching);
  if (auto cached = slot ? slot->find() : std::nullopt) {
    if (has_all(*cached, wanted)) return std::move(*cached);
    wanted = widened(wanted, *cached);
  }
  Input input(given, listing, settings, watch);
  if (!slot || caching != Caching::on) return input.tables(wanted);
  try {
    std::vector<Table> tables = input.tables(wanted, cache::made_folder());
    slot->keep(tables);
    return tables;
  } catch (const table::CannotWrite&) {
    return input.tables(wanted);
  }
}

std::vector<Table> tables_of(const std::string& input, const Settings& settings, const Watch& watch, Caching caching,
                             const Wanted& wanted) {
  const std::vector<FileName> listing = list_files(input, watch);
  if (!cache::is_large(listing)) return Input(input, listing, settings, watch).tables({});
  std::vector<Table> tables = large_tables(input, listing, settings, watch, caching, wanted);
  for (Table& table : tables) drop_unwanted_notes(table, wanted.of_table(table.name));
  return tables;
}

}  // namespace

std::vector<std::filesystem::path> expand(const std::string& input, const Watch& watch) {
  std::vector<std::filesystem::path> paths;
  for (const FileName& file : list_files(input, watch)) {
    if (!file.canonical.empty()) paths.push_back(file.canonical);
  }
  return paths;
}

std::vector<Table> load(const std::vector<std::string>& inputs, const Options& options, const Watch& watch,
                        Caching caching, const Wanted& wanted) {
  const Settings settings(options);
  if (caching == Caching::on) cache::sweep();
  std::vector<Table> tables;
  std::vector<std::string> names;
  for (const std::string& input : inputs) {
    for (Table& table : tables_of(input, settings, watch, caching, wanted)) {
      names.push_back(table.name);
      tables.push_back(std::move(table));
    }
  }
  names = base::made_unique(std::move(names));
  for (std::size_t i = 0; i < tables.size(); ++i) tables[i].name = names[i];
  settings.check_types_were_used(tables);
  return tables;
}

void complete_cached(const std::string& input, const Options& options, const std::stop_token& stop) {
  const std::vector<FileName> listing = list_files(input, {.stop = stop});
  const auto slot = cache::is_large(listing) ? cache::Slot::of(input, listing, options, Caching::on) : std::nullopt;
  const base::Fd entry = slot ? slot->claim() : base::Fd();
  const auto cached = slot && entry ? slot->find() : std::nullopt;
  // A table that outgrew the cache would be read in vain, and take its entry with it.
  if (!slot || !cached || has_all(*cached, {}) || cached->front().size_bytes > cache::most_cached_bytes()) return;

  std::stop_source cancel;
  const Watch watch{.stop = cancel.get_token(), .progress = [&](auto&&...) {
                      if (stop.stop_requested() || cache::is_gone(entry)) cancel.request_stop();
                    }};
  const std::vector<Table> tables = Input(input, listing, Settings(options), watch).tables({}, cache::folder());
  if (!cache::is_gone(entry)) slot->keep(tables);
}

}  // namespace sleuth::read
