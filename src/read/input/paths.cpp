#include "read/input/paths.hpp"

#include <glob.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <format>
#include <set>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"

namespace sleuth::read {
namespace {

namespace fs = std::filesystem;

base::Error not_found(const std::string& input, std::error_code cause) {
  std::vector<std::string> neighbours;
  std::error_code ignored;
  const fs::path folder = fs::path(input).parent_path();
  for (fs::directory_iterator entry(folder.empty() ? "." : folder, ignored), end; entry != end;
       entry.increment(ignored)) {
    neighbours.push_back(entry->path().filename());
  }
  const auto near = base::nearest(fs::path(input).filename().string(), neighbours, 1);
  const bool has_near = !near.empty() && (folder / near[0]).string() != input;
  return base::Error(std::format("cannot read {}: {}", input, cause.message()),
                     has_near ? std::format("did you mean {}?", (folder / near[0]).string()) : "check the path");
}

/// Names with a leading dot or underscore are tools' own files, and those with "~$" are Excel's locks.
bool is_hidden(const fs::path& path) {
  const std::string name = path.filename();
  return name.starts_with('.') || name.starts_with("~$") || name == "_SUCCESS" || name.starts_with("_temporary");
}

bool is_named_as_data(fs::path path) {
  static constexpr auto extensions =
      std::to_array<std::string_view>({".csv", ".tsv", ".tab", ".psv", ".json", ".jsonl", ".ndjson", ".xlsx", ".xlsm",
                                       ".xls", ".ods", ".parquet", ".pq"});
  if (path.extension() == ".gz" || path.extension() == ".zst") path.replace_extension();
  return std::ranges::contains(extensions, base::lower(path.extension().string()));
}

std::vector<std::string> files_under(const fs::path& folder, const Watch& watch) {
  std::vector<std::string> data;
  std::vector<std::string> plain;
  std::error_code error;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
  for (; entry != fs::recursive_directory_iterator(); entry.increment(error)) {
    base::throw_if_cancelled(watch.stop);
    if (is_hidden(*entry)) {
      entry.disable_recursion_pending();
    } else if (is_named_as_data(*entry)) {
      data.push_back(entry->path());
    } else if (entry->path().extension() == ".txt") {
      plain.push_back(entry->path());
    }
  }
  return data.empty() ? plain : data;  // Beside data files, a .txt is a read-me.
}

std::vector<std::string> glob_matches(const std::string& pattern) {
  glob_t found{};
  ::glob(pattern.c_str(), GLOB_BRACE | GLOB_NOSORT, nullptr, &found);
  std::vector<std::string> matches(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  ::globfree(&found);
  std::erase_if(matches, [](const std::string& match) { return is_hidden(match); });
  return matches;
}

/// As a shell has it: "**/" stands for any number of folders.
std::vector<std::string> deep_glob_matches(const std::string& pattern, const Watch& watch) {
  constexpr int deepest = 16;
  const std::size_t stars = pattern.find("**/");
  if (stars == std::string::npos) return glob_matches(pattern);
  std::vector<std::string> matches;
  std::string folders = pattern.substr(0, stars);
  for (int depth = 0; depth <= deepest && (depth == 0 || !glob_matches(folders).empty()); ++depth, folders += "*/") {
    base::throw_if_cancelled(watch.stop);
    for (std::string& match : glob_matches(folders + pattern.substr(stars + 3))) matches.push_back(std::move(match));
  }
  return matches;
}

std::vector<FileName> collection_of(std::vector<std::string> paths, const Watch& watch) {
  std::ranges::sort(paths,
                    [](const auto& left, const auto& right) { return ::strverscmp(left.c_str(), right.c_str()) < 0; });
  std::vector<FileName> listing;
  std::set<fs::path> seen;
  for (std::string& path : paths) {
    std::error_code error;
    fs::path canonical = fs::canonical(path, error);
    if (!fs::is_regular_file(canonical, error) || (watch.may_read && !watch.may_read(canonical))) continue;
    if (seen.insert(canonical).second) listing.push_back({std::move(path), std::move(canonical)});
  }
  return listing;
}

}  // namespace

base::Error out_of_reach(const std::string& input) {
  return base::Error(std::format("there is no data file {} in the folders that may be read", input),
                     "give a path inside one of them");
}

std::vector<FileName> list_files(const std::string& input, const Watch& watch) {
  if (input.contains('\0') || (input == "-" && watch.may_read)) throw out_of_reach(base::printable(input));
  if (input == "-") return {{.shown = input}};
  std::error_code cause;
  const fs::file_status status = fs::status(input, cause);
  if (fs::exists(status) && !fs::is_directory(status) && !watch.may_read) {
    return {{input, fs::is_regular_file(status) ? fs::canonical(input, cause) : fs::path()}};
  }
  if (fs::is_regular_file(status)) {
    const fs::path canonical = fs::canonical(input, cause);
    if (!cause && watch.may_read(canonical)) return {{input, canonical}};
  }

  const bool is_folder = fs::is_directory(status);
  const bool is_glob = input.find_first_of("*?[{") != std::string::npos;
  std::vector<FileName> listing;
  if (is_folder || is_glob)
    listing = collection_of(is_folder ? files_under(input, watch) : deep_glob_matches(input, watch), watch);
  if (!listing.empty()) return listing;
  if (watch.may_read) throw out_of_reach(input);
  if (is_folder) throw base::Error("there are no data files in " + input, "name a CSV, Excel, JSON or Parquet file");
  throw is_glob ? base::Error("no file matches " + input, "check the pattern") : not_found(input, cause);
}

}  // namespace sleuth::read
