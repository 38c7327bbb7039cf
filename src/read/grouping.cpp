#include "read/grouping.hpp"

#include <algorithm>
#include <filesystem>
#include <iterator>

#include "base/text.hpp"
#include "infer/moment.hpp"
#include "infer/words.hpp"

namespace sleuth::read {
namespace {

std::string stem_of(std::filesystem::path path) {
  if (path.extension() == ".gz" || path.extension() == ".zst" || path.extension() == ".zip") path.replace_extension();
  if (path.stem().extension() == ".snappy") path.replace_extension();
  return base::snake_case(path.stem().string());
}

bool belong_together(const Part& first, const Part& other) {
  const Source& left = *first.source;
  const Source& right = *other.source;
  if (left.names_cells != right.names_cells || first.layout.has_header != other.layout.has_header) return false;
  if (first.names == other.names) return true;
  std::vector<std::string> shared;
  std::ranges::set_intersection(first.names, other.names, std::back_inserter(shared));
  const std::size_t all = first.names.size() + other.names.size() - shared.size();
  const bool is_series = series_of(left.name) == series_of(right.name);
  return (first.layout.has_header || left.names_cells) &&
         (is_series ? 2 * shared.size() >= all : 5 * shared.size() >= 4 * all);
}

}  // namespace

std::string series_of(const std::string& path) {
  std::string stem = stem_of(path);
  std::ranges::replace_if(stem, infer::is_digit, '_');
  std::vector<std::string> words = base::split(stem, '_');
  std::erase_if(words,
                [](const std::string& word) { return word.empty() || infer::parse_moment("1 " + word + " 2000"); });
  return base::join(words, "_");
}

std::vector<std::vector<Part>> group_by_shape(std::vector<Part> parts) {
  std::vector<std::vector<Part>> groups;
  for (Part& part : parts) {
    const auto takes = [&](const std::vector<Part>& group) {
      return group.back().file != part.file && belong_together(group[0], part);
    };
    auto group = std::ranges::find_if(
        groups, [&](const auto& held) { return held[0].source->sheet == part.source->sheet && takes(held); });
    if (group == groups.end()) group = std::ranges::find_if(groups, takes);
    (group == groups.end() ? groups.emplace_back() : *group).push_back(std::move(part));
  }
  return groups;
}

std::string name_for_files(std::span<const std::string> paths) {
  const std::filesystem::path first = paths[0];
  if (first == "-" || first == "/dev/stdin" || first.parent_path() == "/dev/fd") return "stdin";
  std::vector<std::string> words = base::split(stem_of(first), '_');
  std::filesystem::path folder = std::filesystem::absolute(first).lexically_normal().parent_path();
  bool is_one_series = true;
  for (const std::string& path : paths.subspan(1)) {
    words.erase(std::ranges::mismatch(words, base::split(stem_of(path), '_')).in1, words.end());
    while (!std::filesystem::absolute(path).lexically_normal().string().starts_with((folder / "").string()))
      folder = folder.parent_path();
    is_one_series = is_one_series && series_of(path) == series_of(first);
  }
  std::string name = words.empty() && is_one_series ? series_of(first) : base::join(words, "_");
  const bool says_little = name.size() < 2 || name.starts_with("part") || name == "data" || infer::is_digit(name[0]);
  if (paths.size() > 1 && says_little) name = base::snake_case(folder.filename().string());
  return name.empty() ? "data" : name;
}

}  // namespace sleuth::read
