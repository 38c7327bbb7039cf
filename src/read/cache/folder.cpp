#include "read/cache/folder.hpp"

#include <algorithm>
#include <cstdlib>
#include <optional>

#include "base/environment.hpp"
#include "base/error.hpp"
#include "base/file.hpp"
#include "base/text.hpp"
#include "read/input/fingerprint.hpp"

namespace sleuth::read::cache {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_entries = 100;
constexpr std::string_view draft_prefix = "draft-";

// SLEUTH_CACHE may name a folder in which others keep things too.
bool is_named_as_entry(const std::string& name) {
  return name.size() == 16 && name.find_first_not_of("0123456789abcdef") == std::string::npos;
}

std::optional<Entry> current_entry(const fs::path& place) try {
  std::vector<std::string> fields = base::split(base::read_file(place / "sources"), '\0');
  if (fields.size() < 2) return std::nullopt;
  Entry entry{place, {fields.begin() + 1, fields.end()}, 0, fs::last_write_time(place)};
  if (fingerprint(entry.sources) != fields[0]) return std::nullopt;
  for (const fs::directory_entry& file : fs::directory_iterator(place)) entry.size += file.file_size();
  return entry;
} catch (const std::runtime_error&) {
  return std::nullopt;
}

}  // namespace

std::uint64_t most_cached_bytes() {
  return std::strtoull(base::environment_variable("SLEUTH_CACHE_MB").value_or("8000").c_str(), nullptr, 10) * 1'000'000;
}

fs::path folder() { return base::cache_folder() / "columns"; }

fs::path made_folder() {
  base::make_private_folder(folder());
  return folder();
}

fs::path draft_entry(std::span<const fs::path> sources, const std::string& print) {
  std::string draft = made_folder() / (std::string(draft_prefix) + "XXXXXX");
  if (::mkdtemp(draft.data()) == nullptr) throw base::system_error("cannot write to " + folder().string());
  std::string listing = print;
  for (const fs::path& source : sources) listing += '\0' + source.string();
  base::write_new_file(fs::path(draft) / "sources", listing);
  return draft;
}

void drop(const fs::path& entry) {
  std::error_code read_only;
  fs::remove_all(entry, read_only);
}

std::vector<Entry> sweep() {
  using namespace std::chrono_literals;
  std::vector<Entry> entries;
  std::error_code absent;
  for (fs::directory_iterator place(folder(), absent), end; place != end; place.increment(absent)) {
    const std::string name = place->path().filename();
    if (name.starts_with(draft_prefix)) {
      if (place->last_write_time(absent) < fs::file_time_type::clock::now() - 1min) drop(*place);
    } else if (is_named_as_entry(name)) {
      if (auto entry = current_entry(*place)) {
        entries.push_back(std::move(*entry));
      } else {
        drop(*place);
      }
    }
  }
  std::ranges::sort(entries, std::greater(), &Entry::used);
  std::vector<Entry> kept;
  std::uint64_t room = most_cached_bytes();
  for (Entry& entry : entries) {
    if (entry.size > room || kept.size() == most_entries) {
      drop(entry.folder);
      continue;
    }
    room -= entry.size;
    kept.push_back(std::move(entry));
  }
  return kept;
}

}  // namespace sleuth::read::cache
