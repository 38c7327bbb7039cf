// Which parts of a glob or folder make one table, and what tables are called.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "read/part.hpp"

namespace sleuth::read {

/// Parts of different files go together if they have the same columns, in any order, or nearly the same and their files
/// are a series. The groups are in the order of their first parts.
[[nodiscard]] std::vector<std::vector<Part>> group_by_shape(std::vector<Part> parts);

/// For the table of these files, as the user would write them: "sales" for sales_2023.csv and sales_2024.csv.gz.
[[nodiscard]] std::string name_for_files(std::span<const std::string> paths);

/// `path` without its digits and names of months, which is all that the files of a series have in common.
[[nodiscard]] std::string series_of(const std::string& path);

}  // namespace sleuth::read
