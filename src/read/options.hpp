#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

namespace sleuth::read {

/// The user's overrides, spelled as on the command line. `load` checks them; empty means "work it out".
struct Options {
  std::string delimiter;                  // One character, or "tab".
  std::string encoding;                   // Any name that iconv knows.
  std::optional<std::size_t> header_row;  // From 1.
  bool no_header = false;
  std::string date_order;          // dmy, mdy or ymd.
  std::string decimal;             // "." or ",".
  std::vector<std::string> types;  // COLUMN=TYPE.
  bool keep_totals = false;
  bool all_text = false;
  bool source_column = false;  // Adds `source_file`, the file that each row came from.

  bool operator==(const Options&) const = default;
};

enum class Caching { off, read_only, on };

/// How the caller follows and bounds a load.
struct Watch {
  std::stop_token stop;
  /// Called now and then, from any thread but never from two at once.
  std::function<void(std::string_view path, std::uint64_t done, std::uint64_t total)> progress;
  /// If set, a file is read only if this accepts its canonical path. Globs and folders pass over the others.
  std::function<bool(const std::filesystem::path&)> may_read;
};

}  // namespace sleuth::read
