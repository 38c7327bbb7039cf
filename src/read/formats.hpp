// Tells formats by their content, whatever a file is called.
#pragma once

#include <memory>
#include <vector>

#include "read/input/bytes.hpp"
#include "read/input/encoding.hpp"
#include "read/settings.hpp"
#include "read/source.hpp"

namespace sleuth::read {

/// A copy of what a gzip or zstd file, or a zip of one file, holds; any other file as it is.
[[nodiscard]] Bytes unpacked(const Bytes& file, const Watch& watch);

/// Throws an Error if the file starts as Parquet but does not end so.
[[nodiscard]] bool is_parquet(const Bytes& file);

/// The sheets or the text of a file that is neither compressed nor Parquet.
/// Throws an Error that says how to save one that sleuth does not read.
[[nodiscard]] std::vector<std::shared_ptr<Source>> open_sources(const Bytes& file, const Settings& settings, Look look,
                                                                const Watch& watch);

}  // namespace sleuth::read
