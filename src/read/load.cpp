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

struct File {
  FileName name;
  std::uint64_t size = 0;  // As it is stored.
  Bytes content;
  bool is_copy = false;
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

/// The files of one path, glob or folder, and the tables that they make.
class Input {
 public:
  Input(std::string given, std::span<const FileName> listing, const Settings& settings, const Watch& watch)
      : given_(std::move(given)), settings_(settings), watch_(watch) {
    if (listing.size() > 100) allow_many_open_files();
    for (const FileName& name : listing) {
      base::throw_if_cancelled(watch.stop);
      const Bytes stored = open_file(name, watch);
      const Bytes content = unpacked(stored, watch);
      (is_parquet(content) ? parquet_files_ : files_)
          .push_back({name, stored.size(), content, name.canonical.empty() || content.size() != stored.size()});
    }
  }

  std::vector<Table> tables() {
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
      Table table = assemble(group, settings_, watch_);
      if (table.columns.empty()) continue;
      const Source& first = *group[0].source;
      std::vector<const File*> files;
      files.reserve(group.size());
      for (const Part& part : group) files.push_back(&files_[part.file]);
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
        table.files.push_back(file->is_copy ? copy_into(*folder, *file, table.files.size()) : file->name.canonical);
    }
  }

  void label(Table& table, std::span<const File* const> files, const std::string& format) const {
    std::vector<std::string> paths;
    for (const File* file : files) {
      paths.push_back(file->name.shown);
      table.size_bytes += file->size;
      if (!file->name.canonical.empty()) table.files.push_back(file->name.canonical);
    }
    table.name = name_for_files(paths);
    table.path = paths.size() == 1 && files_.size() + parquet_files_.size() > 1 ? paths[0] : given_;
    table.format = format;
  }

  std::string given_;
  const Settings& settings_;
  const Watch& watch_;
  std::vector<File> files_;
  std::vector<File> parquet_files_;
};

std::vector<Table> tables_of(const std::string& input, const Settings& settings, const Watch& watch, Caching caching) {
  const std::vector<FileName> listing = list_files(input, watch);
  if (const auto slot = caching == Caching::on ? cache::Slot::of(input, listing, settings.options) : std::nullopt) {
    if (auto tables = slot->find()) return std::move(*tables);
    try {
      Settings caching_settings = settings;
      caching_settings.column_folder = cache::made_folder();
      std::vector<Table> tables = Input(input, listing, caching_settings, watch).tables();
      slot->keep(tables);
      return tables;
    } catch (const table::CannotWrite&) {
      return Input(input, listing, settings, watch).tables();
    }
  }
  return Input(input, listing, settings, watch).tables();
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
                        Caching caching) {
  const Settings settings(options);
  if (caching == Caching::on) cache::sweep();
  std::vector<Table> tables;
  std::vector<std::string> names;
  for (const std::string& input : inputs) {
    for (Table& table : tables_of(input, settings, watch, caching)) {
      names.push_back(table.name);
      tables.push_back(std::move(table));
    }
  }
  names = base::made_unique(std::move(names));
  for (std::size_t i = 0; i < tables.size(); ++i) tables[i].name = names[i];
  settings.check_types_were_used(tables);
  return tables;
}

}  // namespace sleuth::read
