#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <span>
#include <string>

namespace sleuth::read {

/// Two changes of a file this close together may get the same time stamp, on a disk that keeps fractions of a second.
inline constexpr std::chrono::milliseconds clock_resolution{20};

/// Changes whenever one of the files does. Nothing if one is gone, or was changed so lately that another change could
/// get the same time stamp.
[[nodiscard]] std::optional<std::string> fingerprint(std::span<const std::filesystem::path> files);

}  // namespace sleuth::read
