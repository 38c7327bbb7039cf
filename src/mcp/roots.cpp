#include "mcp/roots.hpp"

#include <algorithm>
#include <format>

#include "base/environment.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "engine/trino/address.hpp"
#include "read/load.hpp"

namespace sleuth::mcp {
namespace {

namespace fs = std::filesystem;

bool is_within(const fs::path& path, const fs::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

bool has_hidden_part(const fs::path& relative) {
  return std::ranges::any_of(relative,
                             [](const fs::path& part) { return part != "." && part.string().starts_with('.'); });
}

fs::path resolved(const fs::path& path) {
  std::error_code unreadable;
  return fs::weakly_canonical(path, unreadable);
}

}  // namespace

Roots::Roots(const std::vector<std::string>& folders) {
  for (const std::string& folder : folders) {
    if (engine::trino::is_address(folder)) {
      static_cast<void>(engine::trino::parse_address(folder));
      addresses_.push_back(folder);
      continue;
    }
    if (!fs::is_directory(folder))
      throw base::Error(base::Fault::usage, folder + " is not a folder", "give --root a folder that exists");
    folders_.push_back(fs::canonical(folder));
  }
  if (!folders.empty()) return;
  folders_.push_back(fs::current_path());
  if (is_within(resolved(base::home_folder()), folders_[0])) {
    throw base::Error(
        base::Fault::usage,
        std::format("{} holds your whole home folder, which is too much to serve unasked", folders_[0].string()),
        "name the folder with the data: sleuth mcp --root DIR");
  }
}

std::vector<std::string> Roots::names() const {
  std::vector<std::string> names(folders_.begin(), folders_.end());
  for (const std::string& address : addresses_) names.push_back(address);
  return names;
}

bool Roots::covers(const fs::path& path) const {
  return std::ranges::any_of(folders_, [&](const fs::path& root) {
    return is_within(path, root) && !has_hidden_part(path.lexically_relative(root));
  });
}

bool Roots::admits(const fs::path& file) const {
  std::error_code unreadable;
  return covers(file) && fs::is_regular_file(file, unreadable);
}

std::string Roots::locate(const std::string& input) const {
  if (engine::trino::is_address(input)) {
    const auto wanted = engine::trino::parse_address(input);
    const auto allows_it = [&](const std::string& root) {
      const auto served = engine::trino::parse_address(root);
      return served == wanted || (served.table.empty() && served.shares_schema_with(wanted));
    };
    if (std::ranges::any_of(addresses_, allows_it)) return input;
    throw base::Error("that Trino address is not served", "the server was started for " + base::join(names(), ", "));
  }
  std::vector<std::string> places;
  for (const fs::path& root : folders_) {
    const fs::path path = (root / input).lexically_normal();
    // A hidden link to a visible file is hidden all the same.
    const bool is_plain = !input.contains('\0') && (covers(path) || !is_within(path, root));
    if (is_plain && covers(resolved(path))) places.push_back(path);
  }
  if (places.empty()) {
    throw base::Error(std::format("{} is hidden or outside the served folders", base::clip(input, 200)),
                      "files are read only under " + base::join(names(), ", "));
  }
  for (const std::string& place : places) {
    try {
      if (places.size() == 1 ||
          !read::expand(place, {.may_read = [this](const fs::path& file) { return admits(file); }}).empty())
        return place;
    } catch (const base::Error&) {
      continue;  // The next root may have it; if none does, reading the first says what is wrong.
    }
  }
  return places.front();
}

}  // namespace sleuth::mcp
