#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "read/options.hpp"
#include "read/wanted.hpp"
#include "table/table.hpp"

namespace sleuth::read {

/// The canonical paths of the files that `input` names: a path, or a glob or folder, whose hidden files are left out.
/// Throws an Error if there are none.
[[nodiscard]] std::vector<std::filesystem::path> expand(const std::string& input, const Watch& watch = {});

/// Reads `inputs` (as for `expand`, or "-") into tables, in order: one for each file or sheet, and one for the
/// same-shaped files of a glob or folder. Throws an Error that names the file, the place and the remedy.
/// Of a large input, the columns that are not `wanted` have no notes, and may be left unread.
[[nodiscard]] std::vector<table::Table> load(const std::vector<std::string>& inputs, const Options& options = {},
                                             const Watch& watch = {}, Caching caching = Caching::off,
                                             const Wanted& wanted = {});

/// Reads all of `input` into the cache, if that has just some of its columns and no other process is doing so. It is
/// cancelled if the entry is removed meanwhile, or completed by another.
void complete_cached(const std::string& input, const Options& options, const std::stop_token& stop);

}  // namespace sleuth::read
